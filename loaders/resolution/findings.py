"""What merging did and nearly did, for the user to check."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .entries import OWN_IDS
from .merging import Merging, Pair
from .same_paper import Verdict

BY_USER = "your decision"
SAME_ID = "the same id"
REPEATED = "repeated with the same details"
FITS_TWO = "one of them also fits a different paper"


class MergedGroup(NamedTuple):
    entries: list[int]
    reasons: list[str]
    """The least sure first."""


class KeptApart(NamedTuple):
    pair: Pair
    reason: str


class Findings:
    """Lists of entries, which leave out the papers that the user removed."""

    def __init__(self, merging: Merging) -> None:
        self._merging, self._entries = merging, merging.entries
        entries, leaders = merging.entries, merging.leaders
        removed = entries.index.removed[entries.rows]
        self._shown = ~np.isin(leaders, leaders[entries.entry_of[removed]])
        self._leaders: list[int] = leaders.tolist()

    @cached_property
    def merged(self) -> list[MergedGroup]:
        """The papers that have several records, the least sure first."""
        merging, entries = self._merging, self._entries
        surest = max(Verdict) + 1
        reasons: dict[int, set[tuple[int, str]]] = defaultdict(set)
        members: dict[int, set[int]] = defaultdict(set)
        for a, b in [*merging.joined_by_rule, *merging.joined_by_user]:
            verdict, reason, _ = entries.judge(a, b)
            by_rule = verdict > Verdict.UNKNOWN
            reasons[self._leaders[a]].add((verdict, reason) if by_rule else (0, BY_USER))
            members[self._leaders[a]] |= {a, b}
        for entry in np.flatnonzero(np.bincount(entries.entry_of) > 1).tolist():
            record = entries.index.record(entries.rows_of(entry)[0])
            has_id = record.id or record.vendor_id or record.pmid
            reasons[self._leaders[entry]].add((surest, SAME_ID if has_id else REPEATED))
            members[self._leaders[entry]].add(entry)
        ranked = sorted((sorted(found), leader) for leader, found in reasons.items())
        return [
            MergedGroup(sorted(members[leader]), list(dict.fromkeys(text for _, text in found)))
            for found, leader in ranked
            if self._shown[leader]
        ]

    @cached_property
    def separated(self) -> list[KeptApart]:
        """The pairs of papers that the user keeps apart, the latest first."""
        return self._one_for_each_pair(
            KeptApart(pair, BY_USER) for pair in self._merging.separated_by_user
        )

    @cached_property
    def near_misses(self) -> list[KeptApart]:
        """The pairs of papers that may be one, the likeliest first."""
        decided = {self._papers(found.pair) for found in self.separated}
        ranked = []
        for pair in self._merging.compared:
            verdict, reason, near_miss = self._entries.judge(*pair)
            if verdict > Verdict.UNKNOWN:
                reason = FITS_TWO
            if (near_miss or reason == FITS_TWO) and self._papers(pair) not in decided:
                ranked.append((reason != OWN_IDS, -verdict, reason, pair))
        return self._one_for_each_pair(KeptApart(pair, why) for *_, why, pair in sorted(ranked))

    def _papers(self, pair: Pair) -> frozenset[int]:
        return frozenset(self._leaders[entry] for entry in pair)

    def _one_for_each_pair(self, found: Iterable[KeptApart]) -> list[KeptApart]:
        first: dict[frozenset[int], KeptApart] = {}
        for item in found:
            papers = self._papers(item.pair)
            if len(papers) == 2 and all(self._shown[paper] for paper in papers):
                first.setdefault(papers, item)
        return list(first.values())
