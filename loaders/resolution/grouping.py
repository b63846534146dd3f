"""Groups records into papers. The result depends on the set of records, never on their order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...core.advice import Step, advice
from ...core.plurals import count
from ..storage.keys import mix
from ..storage.record_index import NONE, RecordIndex, look_up, runs_of
from .decisions import Decision
from .entries import Entries, Judgements
from .merging import Merging


@dataclass(frozen=True)
class Papers:
    """The papers that an index's records make, numbered from 0."""

    index: RecordIndex
    count: int
    rows: np.ndarray
    """The records that describe a paper."""
    papers: np.ndarray
    """The paper of each of `rows`."""
    notes: Sequence[str] = ()
    """Lines for the load's report."""

    def named(self, hashes: np.ndarray) -> np.ndarray:
        """The paper that has a record of each name, or NONE."""
        return look_up(hashes, self.index.keys["name"][self.rows], self.papers)

    def identified(self, hashes: np.ndarray) -> np.ndarray:
        """The paper that has each id, DOI or PubMed id; negative unless there is exactly one."""
        found = self.named(hashes)
        keys, rest = self.index.keys, found < 0
        if rest.any():
            others = np.concatenate([keys["doi"][self.rows], keys["other_id"][self.rows]])
            found[rest] = look_up(hashes[rest], others, np.tile(self.papers, 2))
        return found

    @cached_property
    def paper_of(self) -> np.ndarray:
        """Each record's paper. Negative if it has none, as for a list whose paper is not loaded."""
        keys = self.index.keys
        paper_of = np.full(len(keys), NONE)
        paper_of[self.rows] = self.papers
        lists = self.index.live & keys["list_only"]
        paper_of[lists] = self.identified(keys["name"][lists])
        return paper_of

    @cached_property
    def parts(self) -> np.ndarray:
        """The records that give a paper its properties: all but the citation lists."""
        keys = self.index.keys
        return np.flatnonzero((self.paper_of >= 0) & ~(keys["list_only"] & (keys["cites"] > 0)))

    @cached_property
    def parts_of(self) -> Callable[[int], list[int]]:
        return runs_of(self.parts, self.paper_of[self.parts], self.count)

    @cached_property
    def digests(self) -> np.ndarray:
        """A number for each paper that changes when its `parts` do."""
        return self._digests_of(self.parts)

    @cached_property
    def whole_digests(self) -> np.ndarray:
        """The same, which also changes with its citation lists."""
        return self._digests_of(np.flatnonzero(self.paper_of >= 0))

    def _digests_of(self, rows: np.ndarray) -> np.ndarray:
        digests = np.zeros(self.count, np.int64)
        hashes = mix(self.index.keys["digest"][rows], self.index.file_name_of[rows])
        np.add.at(digests, self.paper_of[rows], hashes)
        return digests


def merge_records(
    index: RecordIndex, decisions: Sequence[Decision] = (), known: Judgements | None = None
) -> Papers:
    """`decisions` are the user's joins and separations, oldest first. See `Entries` for `known`."""
    return papers_from(Merging(Entries(index, known), decisions))


def papers_from(merging: Merging) -> Papers:
    entries = merging.entries
    # Papers are numbered in the order of their rows, so that pages are read in turn.
    papers, leaders = pd.factorize(merging.leaders[entries.entry_of])
    return Papers(entries.index, len(leaders), entries.rows, papers, _notes(merging))


def _notes(merging: Merging) -> list[str]:
    pairs = merging.kept_apart_by_ids()
    if not pairs:
        return []
    return [
        f"Likely duplicates that were not merged, because a table gives them different ids: "
        f"{count(pairs, 'pair')}. {advice(Step.REVIEW_DUPLICATES)}"
    ]
