"""Deals a corpus's references into shards, so that only one shard need be in memory at a time.

Apart from their ids, references are only ever compared with others of the same first author. So
each author's references go to one shard, and the number of shards never changes a result.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from ....core.scratch import KeptList, Scratch
from ...storage.reference_entries import joined, whole_keys
from ..grouping import Papers

SHARD_ENTRIES = 300_000


class Shards:
    """Each shard is two tables of ENTRY: its references in words, and its cited ids."""

    def __init__(self, papers: Papers, blocks: Iterable[np.ndarray], total: int) -> None:
        """`total` is the number of entries in all blocks."""
        # Each shard is compared with all papers, so more papers must not mean more shards.
        count, scratch = total // max(SHARD_ENTRIES, papers.count) + 1, Scratch()
        self._shards = [KeptList[bytes](scratch) for _ in range(count)]
        with_id = []
        for entries in blocks:
            is_id = entries["place"] < 0
            # The ids of a record that has no paper are kept, so that they can be counted.
            counts = is_id | (papers.paper_of[entries["row"]] >= 0)
            shard_of = np.where(is_id, entries["other_id"], entries["author"]) % count
            order = np.flatnonzero(counts)
            order = order[np.argsort(shard_of[order].astype(np.int16), kind="stable")]
            ends = np.cumsum(np.bincount(shard_of[order], minlength=count))
            for shard, part in zip(self._shards, np.split(order, ends[:-1]), strict=True):
                shard.extend([entries.take(part).tobytes()])
            with_id.append(_distinct(entries[counts & ~is_id & (entries["other_id"] != 0)]))
        self.with_id = _distinct(joined(with_id))
        """One of each reference that has a database's id, which can join those of any authors."""

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for shard in self._shards:
            entries = joined([np.frombuffer(part, np.uint8) for part in shard])
            is_id = entries["place"] < 0
            yield entries.compress(~is_id), entries.compress(is_id)


def _distinct(entries: np.ndarray) -> np.ndarray:
    return entries[~pd.Index(whole_keys(entries)).duplicated()]
