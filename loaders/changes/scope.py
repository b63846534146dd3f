"""Finds the papers and links that a change of the records can reach.

It gathers the references that are tied to the changed records by any chain of shared keys. No
other reference can affect those, so matching them alone gives what matching all would.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..resolution.citations.complete_tables import may_defer_to_tables
from ..resolution.citations.links import Links
from ..resolution.citations.reference_matching import match_references
from ..resolution.grouping import Papers
from ..storage.record_index import is_among
from ..storage.reference_entries import entries_by_page, joined
from .entry_files import EntryFile
from .search_keys import entry_keys, record_keys

MANY_PAPERS = 20_000
# Past both this many entries and this share of all, it is quicker to match every one.
MANY_ENTRIES, LARGE_SHARE = 300_000, 0.15


@dataclass(frozen=True)
class Scope:
    """The papers outside it keep their values and their links."""

    changed: np.ndarray
    """For each paper, whether it is new or has other records than before."""
    papers: np.ndarray
    """For each paper, whether it has changed or its links may have."""
    links: Links
    """They are complete for those papers, and for no others."""
    former_digests: np.ndarray
    """Of the papers that have changed or gone, as they were."""
    former_works: np.ndarray
    """The keys of the outside works that are no longer cited."""


def find_scope(
    before: Papers, after: Papers, files: Sequence[EntryFile], new_rows: np.ndarray
) -> Scope | None:
    """None if the change reaches too far. Both groupings are of the same rows.

    `new_rows` are the records that were just read. `links.waiting` is right for those.
    """
    former = ~is_among(before.whole_digests, after.whole_digests)
    changed = ~is_among(after.whole_digests, before.whole_digests)
    if former.sum() + changed.sum() > MANY_PAPERS or may_defer_to_tables(after.index):
        return None
    rows = _rows_of(before, former) | _rows_of(after, changed)
    lists = new_rows[after.index.keys["list_only"][new_rows]]
    nearby = _Nearby(files, before, after)
    if not nearby.add(cited=rows, citing=np.append(np.flatnonzero(rows), lists)):
        return None

    old, new = (match_references(papers, nearby.entries) for papers in (before, after))
    former_works = old.works[~is_among(old.works, new.works)]
    relinked = ~changed & ~is_among(_with_links(after, new), _with_links(before, old))
    if relinked.any():
        if not nearby.add(citing=np.flatnonzero(_rows_of(after, relinked))):
            return None
        new = match_references(after, nearby.entries)
    return Scope(changed, changed | relinked, new, before.digests[former], former_works)


def _rows_of(papers: Papers, chosen: np.ndarray) -> np.ndarray:
    """For each record, whether it belongs to one of the chosen papers."""
    return np.append(chosen, False)[np.maximum(papers.paper_of, -1)]


def _with_links(papers: Papers, links: Links) -> np.ndarray:
    """A number for each paper that changes with its records, its links or the papers it cites."""
    return papers.whole_digests + links.digests(papers, papers.whole_digests)


class _Nearby:
    """A growing set of entries, which holds every entry that shares a key with one of its own."""

    def __init__(self, files: Sequence[EntryFile], *groupings: Papers) -> None:
        self._groupings, self._keys = groupings, groupings[0].index.keys
        self._record_keys = record_keys(self._keys)
        self._found = {file: np.empty(0, np.int64) for file in files}
        self._sought = np.zeros(1, np.int64)  # 0 stands for a missing key.
        self._most = max(MANY_ENTRIES, LARGE_SHARE * entries_by_page(groupings[0].index).sum())
        self.entries = joined([])

    def add(self, *, citing: np.ndarray, cited: np.ndarray | None = None) -> bool:
        """Take in the entries of some records, and those that may cite some records.

        False if there would be too many.
        """
        if (self._keys["references"][citing] + self._keys["cites"][citing]).sum() > self._most:
            return False
        columns = [self._keys["digest"][citing]]
        columns += [] if cited is None else [column[cited] for column in self._record_keys]
        while len(keys := self._new_among(columns)):
            new = {
                file: np.setdiff1d(file.find(keys), found, assume_unique=True)
                for file, found in self._found.items()
            }
            self._found = {file: np.append(self._found[file], new[file]) for file in new}
            if sum(map(len, self._found.values())) > self._most:
                return False
            entries = joined([file.read(some) for file, some in new.items() if len(some)])
            self.entries = joined([self.entries, entries])
            columns = entry_keys(entries) + self._keys_of_papers_with(keys)
        return True

    def _new_among(self, columns: list[np.ndarray]) -> np.ndarray:
        """The keys that have not been sought yet, in ascending order. They now count as sought."""
        keys = pd.unique(np.concatenate(columns))
        keys = np.sort(keys[~is_among(keys, self._sought)])
        self._sought = np.append(self._sought, keys)
        return keys

    def _keys_of_papers_with(self, keys: np.ndarray) -> list[np.ndarray]:
        """Entries that cite one paper count together, even if they share no key of their own."""
        has_key = np.any([is_among(column, keys) for column in self._record_keys], axis=0)
        rows = np.zeros(len(has_key), bool)
        for papers in self._groupings:
            chosen = np.zeros(papers.count, bool)
            chosen[papers.papers[has_key[papers.rows]]] = True
            rows |= _rows_of(papers, chosen)
        return [column[rows] for column in self._record_keys]
