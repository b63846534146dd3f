"""Deals mentions into shards that can each be resolved on their own."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..storage.keys import hashes_of


class Blocks(NamedTuple):
    """The blocks of some items, as hashes."""

    first: np.ndarray
    """One for each item."""
    pairs: np.ndarray
    """In two columns, an item's first block with each of its others."""

    @classmethod
    def of(cls, items: Sequence[Sequence[str]]) -> Self:
        pairs = (block for own in items for other in own[1:] for block in (own[0], other))
        return cls(hashes_of(own[0] for own in items), hashes_of(pairs).reshape(-1, 2))


def deal(items: Sequence[Blocks], size: int) -> list[np.ndarray]:
    """The items' rows, in shards of about `size`. Those that share any block stay together."""
    if not any(len(some.first) for some in items):
        return []
    first, pairs = (np.concatenate(column) for column in zip(*items, strict=True))
    blocks = np.union1d(first, pairs)
    one, other = np.searchsorted(blocks, pairs.T)
    joined = coo_array((np.ones(len(one), bool), (one, other)), shape=(len(blocks), len(blocks)))
    group = connected_components(joined, directed=False)[1][np.searchsorted(blocks, first)]
    shard = (np.cumsum(np.bincount(group)) // size)[group]
    rows = np.argsort(shard, kind="stable")
    return np.split(rows, np.flatnonzero(np.diff(shard[rows])) + 1)
