"""The units that merging works on. An entry is all the records that have one name."""

from collections.abc import MutableMapping
from functools import lru_cache
from itertools import product

import numpy as np
import pandas as pd
from msgspec import structs

from ..storage.keys import mix
from ..storage.record_index import NONE, RecordIndex, runs_of
from .candidates import CROWD, candidate_pairs
from .likeness.agreement import Facts
from .same_paper import Judgement, Verdict, compare

KEPT_FACTS = 10_000
OWN_IDS = "different ids in a table"

Judgements = MutableMapping[tuple[int, int], Judgement]
"""By the hashes of all that the two entries' records say."""


class Entries:
    """Entries are numbered by their names' hashes, so ties fall the same way in any load order."""

    def __init__(self, index: RecordIndex, known: Judgements | None = None) -> None:
        """Pairs in `known` are not compared again. Every pair that is judged is set in it."""
        self.index, self._known = index, {} if known is None else known
        self.rows = np.flatnonzero(index.live & ~index.keys["list_only"])
        names, own_ids, digests = (index.keys[c][self.rows] for c in ("name", "own_id", "digest"))
        self.entry_of, self._names = pd.factorize(names, sort=True)
        self.count = len(self._names)
        self.rows_of = runs_of(self.rows, self.entry_of, self.count)
        self.has_own_id = np.bincount(self.entry_of, own_ids, self.count) > 0
        self.facts = lru_cache(maxsize=KEPT_FACTS)(self._read_facts)
        self._digests = np.zeros(self.count, np.int64)
        np.add.at(self._digests, self.entry_of, mix(digests))

    def candidates(self, others: np.ndarray | None = None) -> list[tuple[int, int]]:
        """The pairs that are worth comparing. `others` are more records' keys, numbered last."""
        keys, numbers = self.index.keys, np.full(len(self.index.keys), NONE)
        numbers[self.rows] = self.entry_of
        if others is not None:
            keys = np.concatenate([keys, others])
            numbers = np.append(numbers, self.count + np.arange(len(others)))
        return candidate_pairs(keys, numbers)

    def named(self, hashes: np.ndarray) -> list[int | None]:
        found = pd.Index(self._names).get_indexer(pd.Index(hashes))
        return [entry if entry >= 0 else None for entry in found.tolist()]

    def judge(self, a: int, b: int) -> Judgement:
        """What the rules say about two entries."""
        a, b = sorted((a, b))
        pair = self._digests.item(a), self._digests.item(b)
        self._known[pair] = judgement = self._known.get(pair) or self._compare(a, b)
        return judgement

    def _read_facts(self, entry: int) -> list[Facts]:
        """One for each of the entry's records that differ."""
        rows = {int(self.index.keys["digest"][row]): row for row in self.rows_of(entry)}
        records = (self.index.record(rows[digest]) for digest in sorted(rows)[:CROWD])
        return [Facts(structs.replace(record, references=[], cites=[])) for record in records]

    def _compare(self, a: int, b: int) -> Judgement:
        pairs = list(product(self.facts(a), self.facts(b)))
        judgements = [compare(*pair) for pair in pairs]
        best, worst = max(judgements), min(judgements)
        # Only a shared identifier outweighs a record that contradicts the others.
        if worst.verdict == Verdict.DIFFERENT and best.verdict < Verdict.SAME_IDENTIFIER:
            best = worst._replace(near_miss=worst.near_miss or best.verdict > Verdict.UNKNOWN)
        if not (self.has_own_id[a] and self.has_own_id[b]):
            return best
        # A table's author gave these rows two ids. Only one DOI and title overrule that.
        if best.verdict <= Verdict.UNKNOWN:
            return best._replace(verdict=Verdict.DIFFERENT)
        same_doi = any(x.doi and x.doi == y.doi for x, y in pairs)
        if same_doi and best.verdict == Verdict.SAME_IDENTIFIER_AND_TITLE:
            return best
        return Judgement(Verdict.DIFFERENT, OWN_IDS, near_miss=True)
