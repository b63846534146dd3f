"""Deals a corpus's references into shards, so that only one shard need be in memory at a time.

Apart from their ids, references are only ever compared with others of the same first author. So
each author's references go to one shard, and the number of shards never changes a result.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ....core.pipeline import by_weight
from ....core.scratch import KeptList, Scratch
from ...storage.keys import mix
from ...storage.pages import REFERENCE_KEYS
from ..grouping import Papers

SHARD_ENTRIES = 300_000

# An entry's keys, the row of the record that it is in, and its place in that record's list.
ENTRY = np.dtype([*REFERENCE_KEYS.descr, ("row", "<i4"), ("place", "<i4")])


class Shards:
    """The references of the records that belong to a paper, as tables of ENTRY."""

    def __init__(self, papers: Papers) -> None:
        index, scratch = papers.index, Scratch()
        count = int(index.keys["references"].sum()) // SHARD_ENTRIES + 1
        self._shards = [KeptList[np.ndarray](scratch) for _ in range(count)]
        with_id = [np.empty(0, ENTRY)]
        for entries in _in_blocks(papers):
            shard_of = entries["author"] % count
            ends = np.cumsum(np.bincount(shard_of, minlength=count))
            parts = np.split(entries[np.argsort(shard_of, kind="stable")], ends[:-1])
            for shard, part in zip(self._shards, parts, strict=True):
                shard.extend([part])
            with_id.append(_distinct(entries[entries["other_id"] != 0]))
        self.with_id = _distinct(np.concatenate(with_id))
        """One of each entry that has a database's id, which can join entries of any authors."""

    def __iter__(self) -> Iterator[np.ndarray]:
        return (np.concatenate([np.empty(0, ENTRY), *shard]) for shard in self._shards)


def positions(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For lists of these sizes laid end to end, each item's list and its place in it."""
    rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    starts = np.cumsum(sizes, dtype=np.int64) - sizes
    return rows, (np.arange(len(rows)) - starts[rows]).astype(np.int32)


def _in_blocks(papers: Papers) -> Iterator[np.ndarray]:
    index = papers.index
    sizes = index.keys["references"]
    in_page = np.bincount(index.page_of, sizes, len(index.pages))
    for pages in by_weight(np.arange(len(in_page)), in_page, SHARD_ENTRIES):
        first, end = pages[0], pages[-1] + 1
        keys = index.references(first, end)
        entries = np.empty(len(keys), ENTRY)
        entries[list(REFERENCE_KEYS.names or ())] = keys
        rows, entries["place"] = positions(sizes[index.first_row[first] : index.first_row[end]])
        entries["row"] = rows + index.first_row[first]
        yield entries[papers.paper_of[entries["row"]] >= 0]


def _distinct(entries: np.ndarray) -> np.ndarray:
    hashes = mix(*(entries[column] for column in REFERENCE_KEYS.names or ()))
    return entries[~pd.Index(hashes).duplicated()]
