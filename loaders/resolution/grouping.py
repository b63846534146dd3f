"""Groups records into papers. The result depends on the set of records, never on their order."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

import numpy as np
import pandas as pd

from ..storage.keys import mix
from ..storage.record_index import NONE, RecordIndex, group_sizes, look_up, runs_of
from .same_paper import Facts, Verdict, compare

CROWD = 30
"""From this many records with one key, only those that agree in all else are compared."""

Pair = tuple[int, int]


@dataclass(frozen=True)
class Papers:
    """The papers that a index's records make, numbered from 0."""

    index: RecordIndex
    count: int
    rows: np.ndarray
    """The records that describe a paper."""
    papers: np.ndarray
    """The paper of each of `rows`."""

    def named(self, hashes: np.ndarray) -> np.ndarray:
        """The paper that has a record of each name, or NONE."""
        return look_up(hashes, self.index.keys["name"][self.rows], self.papers)

    def identified(self, hashes: np.ndarray) -> np.ndarray:
        """The paper that has each id, DOI or PubMed id; negative unless there is exactly one."""
        found = self.named(hashes)
        keys, rest = self.index.keys, found < 0
        others = np.concatenate([keys["doi"][self.rows], keys["other_id"][self.rows]])
        found[rest] = look_up(hashes[rest], others, np.tile(self.papers, 2))
        return found

    @cached_property
    def paper_of(self) -> np.ndarray:
        """For every record its paper, or a negative number. Lists may be waiting for theirs."""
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
        """A number for each paper that changes when its records do."""
        parts, digests = self.parts, np.zeros(self.count, np.int64)
        hashes = mix(self.index.keys["digest"][parts], self.index.file_of[parts])
        np.add.at(digests, self.paper_of[parts], hashes)
        return digests


def merge_records(index: RecordIndex) -> Papers:
    rows = np.flatnonzero(index.live & ~index.keys["list_only"])
    keys = index.keys[rows]
    # Numbering the names by their hashes makes every later tie fall the same way.
    _, first, names = np.unique(keys["name"], return_index=True, return_inverse=True)
    rows_of = runs_of(rows, names, len(first))
    facts = cache(lambda name: [Facts(index.record(row)) for row in rows_of(name)])

    @cache
    def judge(a: int, b: int) -> Verdict:
        verdicts = [compare(*pair) for pair in product(facts(a), facts(b))]
        owned = all(any(fact.own_id for fact in facts(name)) for name in (a, b))
        if owned or (Verdict.DIFFERENT in verdicts and max(verdicts) < Verdict.SAME_IDENTIFIER):
            return Verdict.DIFFERENT
        return max(verdicts)

    leader = np.arange(len(first))
    for group in _join(set(_candidates(keys, names)), judge):
        leader[group] = min(group)
    leaders, papers = np.unique(leader[names], return_inverse=True)
    # Papers are numbered in the order of their rows, so that pages are read in turn.
    return Papers(index, len(leaders), rows, pd.factorize(papers)[0])


def _candidates(keys: np.ndarray, names: np.ndarray) -> Iterator[Pair]:
    """Pairs of names that share an identifier or a title, unless both are tables' own ids."""
    free = ~np.isin(names, names[keys["own_id"]])
    details = mix(*(keys[column] for column in ("title", "author", "year", "volume", "page")))
    for column in ("doi", "other_id", "title"):
        key = keys[column]
        rows = np.flatnonzero((key != 0) & np.isin(key, key[free]))
        # One row a name, chosen by content so that the order of the rows does not matter.
        rows = rows[np.argsort(details[rows], kind="stable")]
        rows = rows[np.unique(mix(key[rows], names[rows]), return_index=True)[1]]
        key = np.where(group_sizes(key[rows]) > CROWD, mix(key[rows], details[rows]), key[rows])
        shared = group_sizes(key) > 1
        buckets = defaultdict(list)
        for bucket, name in zip(key[shared].tolist(), names[rows[shared]].tolist(), strict=True):
            buckets[bucket].append(name)
        for members in buckets.values():
            yield from combinations(sorted(members)[:CROWD], 2)


def _join(pairs: set[Pair], judge: Callable[[int, int], Verdict]) -> Iterator[list[int]]:
    """Join the surest pairs first, and never two groups that hold different papers."""
    partners: dict[tuple[int, Verdict], list[int]] = defaultdict(list)
    same = sorted((-judge(a, b), a, b) for a, b in pairs if judge(a, b) > Verdict.UNKNOWN)
    for _, a, b in same:
        partners[a, judge(a, b)].append(b)
        partners[b, judge(a, b)].append(a)

    def in_doubt(name: int, other: int) -> bool:
        rivals = partners[name, judge(name, other)]
        return any(r != other and judge(r, other) == Verdict.DIFFERENT for r in rivals)

    groups: dict[int, list[int]] = {}
    for _, a, b in same:
        left, right = groups.setdefault(a, [a]), groups.setdefault(b, [b])
        if left is right or in_doubt(a, b) or in_doubt(b, a):
            continue
        if all(judge(*pair) != Verdict.DIFFERENT for pair in product(left, right)):
            left += right
            groups.update(dict.fromkeys(right, left))
    return (group for name, group in groups.items() if name == group[0])
