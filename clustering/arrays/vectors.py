"""Dense vectors, one row a paper, and work on them that is spread over blocks of rows."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from ...core import workers
from ...core.pipeline import pipelined

Item = TypeVar("Item")
Result = TypeVar("Result")

BLOCK = 4096
TINY = 1e-6


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The result of `work` on each item, in order. The number of threads never changes one.

    `work` must return its result and write to nothing shared. It always runs in this process:
    work that is worth sending to Dask goes through `core.workers.in_threads`.
    """
    with ThreadPoolExecutor(workers.CORES) as pool:
        return list(pool.map(work, items))


def streamed(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """As `in_parallel`, for results that are too large to hold all at once."""
    return pipelined(work, items, workers.CORES)


def blocks(n: int, size: int = BLOCK) -> list[slice]:
    return [slice(start, min(start + size, n)) for start in range(0, n, size)]


def fill_rows(
    out: np.ndarray, work: Callable[[slice], np.ndarray], size: int = BLOCK
) -> np.ndarray:
    """Set each block of rows of `out` to `work(rows)`."""
    return stack_into(out, streamed(work, blocks(len(out), size)))


def stack_into(out: np.ndarray, results: Iterable[np.ndarray]) -> np.ndarray:
    """Write blocks of rows into `out` as they come, each under the one before."""
    start = 0
    for block in results:
        out[start : start + len(block)] = block
        start += len(block)
    return out


def spread(n: int, limit: int) -> np.ndarray:
    """At most `limit` evenly spaced rows: a fair sample, since `Evidence` shuffles the papers."""
    return np.arange(min(n, limit)) * n // max(min(n, limit), 1)


def inverse(values: np.ndarray) -> np.ndarray:
    """1 / values as float32, and 0 in place of 1 / 0."""
    return np.where(values > TINY, 1 / np.maximum(values, TINY), 0).astype(np.float32)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1. A row of zeros stays so."""
    return vectors * inverse(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]


def members(labels: np.ndarray, k: int) -> csr_array:
    """papers × k ones. A paper labelled -1 has an empty row."""
    placed = labels >= 0
    ones = np.ones(placed.sum(), dtype=np.float32)
    starts = np.append(0, np.cumsum(placed)).astype(np.int32)
    return csr_array((ones, labels[placed].astype(np.int32), starts), (len(labels), k))


def totals(vectors: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """(k, d): the sum of each cluster's vectors."""
    return members(labels, k).T @ vectors


def rows_by_label(labels: np.ndarray, k: int) -> list[np.ndarray]:
    """The rows of each cluster, ascending."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.searchsorted(labels[order], np.arange(k)))[1:]


def close_gaps(labels: np.ndarray) -> np.ndarray:
    """Renumber from 0, in the same order, leaving -1 alone."""
    return np.where(labels >= 0, np.searchsorted(np.unique(labels[labels >= 0]), labels), -1)


def by_size(labels: np.ndarray) -> np.ndarray:
    """Renumber so that cluster 0 is the largest."""
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def closest(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Each vector's most similar centre."""
    labels = np.empty(len(vectors), dtype=np.int64)
    return fill_rows(labels, partial(_closest_block, vectors, centres))


def _closest_block(vectors: np.ndarray, centres: np.ndarray, rows: slice) -> np.ndarray:
    return (vectors[rows] @ centres.T).argmax(axis=1)


def nearest(vectors: np.ndarray, among: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each vector's `count` most similar rows of `among`, in no order, and the similarities."""
    places = np.empty((len(vectors), count), dtype=np.int32)
    values = np.empty((len(vectors), count), dtype=np.float32)
    for rows in blocks(len(vectors), 256):
        similarity = vectors[rows] @ among.T
        places[rows] = np.argpartition(similarity, -count, axis=1)[:, -count:]
        values[rows] = np.take_along_axis(similarity, places[rows], axis=1)
    return places, values
