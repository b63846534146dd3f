"""The links of a corpus's papers, and how those that each shard finds are put together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from ....core.scratch import KeptList, Scratch
from ...storage.keys import mix
from ...storage.record_index import starts_of_runs
from ..grouping import Papers

BLOCK_LINKS = 1_000_000

# An entry that could show an outside work. The lowest `rank` does, then the lowest `digest`.
_SHOWING = np.dtype(
    [("key", "<i8"), ("rank", "<i8"), ("digest", "<i8"), ("place", "<i4"), ("row", "<i4")]
)


@dataclass(frozen=True)
class Links:
    """Distinct links, sorted by the citing paper."""

    citing: np.ndarray
    cited: np.ndarray
    """A paper's number, or the count of papers plus the number of an outside work."""
    works: np.ndarray
    """The hash that identifies each outside work."""
    shown_by: np.ndarray
    """For each work, the record whose entry describes it."""
    shown_entry: np.ndarray
    """That entry's `place`."""
    waiting: np.ndarray
    """For each record, how many of its `cites` lack a paper at either end."""
    notes: Sequence[str] = ()
    """Lines for the load's report."""

    def digests(self, papers: Papers, ids: np.ndarray) -> np.ndarray:
        """A number for each paper that changes when its links must be written again.

        That is when it links to other nodes, or when a reference of its own that gives a cited
        work its text has changed. `ids` has a hash that stands for each paper's node.
        """
        digests, targets = np.zeros(papers.count, np.int64), np.concatenate([ids, self.works])
        for start in range(0, len(self.citing), BLOCK_LINKS):
            some = slice(start, start + BLOCK_LINKS)
            np.add.at(digests, self.citing[some], mix(targets[self.cited[some]]))
            rows = self.shown_by[some]  # There are never more works than links.
            shown = mix(self.works[some], papers.index.keys["digest"][rows], self.shown_entry[some])
            np.add.at(digests, papers.paper_of[rows], shown)
        return digests


class Referrals:
    """Gathers the links to outside works. One work may be cited in several shards."""

    def __init__(self, papers: Papers) -> None:
        self._papers = papers
        scratch = Scratch()
        self._works = KeptList[np.ndarray](scratch)
        """For each shard, a table of _SHOWING: the best entry for each of its works."""
        self._links = KeptList[np.ndarray](scratch)
        """For each shard, a row of citing papers and a row of places among all shards' works."""
        self._work_count = self._link_count = 0

    def add(self, entries: np.ndarray, keys: np.ndarray, ranks: np.ndarray) -> None:
        """Each entry cites the work with its key."""
        rows = entries["row"]
        columns = keys, ranks, self._papers.index.keys["digest"][rows], entries["place"], rows
        numbers = pd.factorize(keys)[0]
        best = _best(numbers, *columns[1:4])
        self._works.extend([np.asarray(np.rec.fromarrays([c[best] for c in columns], _SHOWING))])
        citing = self._papers.paper_of[rows]
        self._links.extend([np.array([citing, self._work_count + numbers], np.int32)])
        self._work_count += len(best)
        self._link_count += len(rows)

    def with_citations(
        self, citations: np.ndarray, waiting: np.ndarray, notes: Sequence[str]
    ) -> Links:
        """`citations` has a row of citing and a row of cited papers."""
        count = self._papers.count
        numbers, works, shown_by, shown_entry = self._merge_works()
        width = max(count + len(works), 1)
        citations = citations[:, citations[0] != citations[1]]
        referrals = ((citing, count + numbers[places]) for citing, places in self._links)
        coded = (a.astype(np.int64) * width + b for a, b in chain([citations], referrals))
        pairs = _end_to_end(coded, np.empty(citations.shape[1] + self._link_count, np.int64))
        return Links(*_distinct(pairs, width), works, shown_by, shown_entry, waiting, notes)

    def _merge_works(self) -> tuple[np.ndarray, ...]:
        """The number of each shard's works among all, and `Links`' three columns for all."""
        showing = _end_to_end(self._works, np.empty(self._work_count, _SHOWING))
        keys = np.sort(showing["key"])
        works = keys[starts_of_runs(keys)]
        del keys
        numbers = np.empty(len(showing), np.int32)
        for start in range(0, len(showing), BLOCK_LINKS):
            some = showing["key"][start : start + BLOCK_LINKS]
            order = np.argsort(some)  # A search is several times as fast for sorted keys.
            numbers[start + order] = np.searchsorted(works, some[order])
        best = _best(numbers, showing["rank"], showing["digest"], showing["place"])
        return numbers, works, showing["row"][best], showing["place"][best]


def _end_to_end(parts: Iterable[np.ndarray], out: np.ndarray) -> np.ndarray:
    """np.concatenate, with one part in memory at a time."""
    end = 0
    for part in parts:
        out[end : end + len(part)] = part
        end += len(part)
    return out


def _best(groups: np.ndarray, *columns: np.ndarray) -> np.ndarray:
    """For each group from 0 up, a row that is lowest in the first column, then in the second…"""
    count = int(groups.max(initial=-1)) + 1
    best = np.empty(count, np.int32)
    best[groups] = np.arange(len(groups), dtype=np.int32)
    rivals = np.flatnonzero((np.bincount(groups, minlength=count) > 1)[groups])
    for column in columns:
        lowest = column[best]
        np.minimum.at(lowest, groups[rivals], column[rivals])
        rivals = rivals[column[rivals] == lowest[groups[rivals]]]
        best[groups[rivals]] = rivals
    return best


def _distinct(pairs: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """Both ends of the links, sorted and without repeats. np.unique is ten times slower."""
    pairs.sort()
    citing, cited = np.empty(len(pairs), np.int32), np.empty(len(pairs), np.int32)
    np.divmod(pairs, width, citing, cited, casting="unsafe")
    first = starts_of_runs(pairs)
    return citing[first], cited[first]
