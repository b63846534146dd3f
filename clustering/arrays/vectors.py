"""Dense vectors, one row a paper, and work on them that is spread over blocks of rows."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array

from ...core.kept_arrays import Rows, empty_arrays
from ...core.workers import in_own_threads, in_threads, is_on_dask

Out = TypeVar("Out", bound=Rows)

BLOCK = 4096
PASS = 32_768  # The rows at a time of a pass that one thread makes over a whole array.
TINY = 1e-6
# The columns in a strip. A large corpus gets narrower ones, of about so many values.
NARROWEST, WIDEST, STRIP_VALUES = 8, 32, 17_000_000
# With Dask they are narrower still, to suit small workers and to keep more of them busy.
DASK_STRIP_VALUES, DASK_STRIPS = 2_000_000, 8


def blocks(n: int, size: int = BLOCK) -> list[slice]:
    return [slice(start, min(start + size, n)) for start in range(0, n, size)]


def fill_rows(out: Out, work: Callable[[slice], np.ndarray], size: int = BLOCK) -> Out:
    """Set each block of rows of `out` to `work(rows)`."""
    return stack_into(out, in_own_threads(work, blocks(len(out), size)))


def stack_into(out: Out, results: Iterable[np.ndarray]) -> Out:
    """Write blocks of rows into `out` as they come, each under the one before."""
    start = 0
    for block in results:
        out[start : start + len(block)] = block
        start += len(block)
    return out


def passing(vectors: Rows) -> Iterator[np.ndarray]:
    """All the rows, `PASS` at a time."""
    return (vectors[rows] for rows in blocks(len(vectors), PASS))


def in_strips(work: Callable[..., np.ndarray], vectors: Rows, *shared: Any) -> Iterator[np.ndarray]:
    """For each strip of columns, `work(strip, *shared)`. The result comes as from `passing`.

    `work` must treat each column by itself, so that the width of the strips changes nothing.
    """
    n, size = vectors.shape
    width, most = WIDEST, DASK_STRIP_VALUES if is_on_dask() else STRIP_VALUES
    while width > NARROWEST and n * width > most:
        width //= 2
    columns = blocks(size, width)
    strips = empty_arrays(n, [some.stop - some.start for some in columns])
    for rows in blocks(n):
        part = vectors[rows]
        for strip, some in zip(strips, columns, strict=True):
            strip[rows] = part[:, some]
    results = in_threads(work, (strip[:] for strip in strips), *shared, at_once=DASK_STRIPS)
    for strip, result in zip(strips, results, strict=True):
        strip[:] = result
    return (np.hstack([strip[rows] for strip in strips]) for rows in blocks(n, PASS))


def spread(n: int, limit: int) -> np.ndarray:
    """At most `limit` evenly spaced rows: a fair sample, since `Evidence` shuffles the papers."""
    return np.arange(min(n, limit)) * n // max(min(n, limit), 1)


def inverse(values: np.ndarray) -> np.ndarray:
    """1 / values as float32, and 0 in place of 1 / 0."""
    return np.where(values > TINY, 1 / np.maximum(values, TINY), 0).astype(np.float32)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1. A row of zeros stays so."""
    return vectors * inverse(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]


def centre(vectors: Rows) -> None:
    """Take the mean off the rows, in place. Rows of zeros do not count, and stay so."""
    total, known = np.zeros(vectors.shape[1]), 0
    for part in passing(vectors):
        total += part.sum(axis=0, dtype=np.float64)
        known += part.any(axis=1).sum()
    mean = (total / max(known, 1)).astype(np.float32)
    for rows in blocks(len(vectors)):
        part = vectors[rows]
        vectors[rows] = np.subtract(part, mean, out=part, where=part.any(axis=1, keepdims=True))


def members(labels: np.ndarray, k: int) -> csr_array:
    """papers × k ones. A paper labelled -1 has an empty row."""
    placed = labels >= 0
    ones = np.ones(placed.sum(), dtype=np.float32)
    starts = np.append(0, np.cumsum(placed)).astype(np.int32)
    return csr_array((ones, labels[placed].astype(np.int32), starts), (len(labels), k))


def totals(vectors: Rows, labels: np.ndarray, k: int) -> np.ndarray:
    """(k, d): the sum of each cluster's vectors."""
    sums = members(labels[:PASS], k).T @ vectors[:PASS]
    for rows in blocks(len(labels), PASS)[1:]:
        sums += members(labels[rows], k).T @ vectors[rows]
    return sums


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


def closest(vectors: Rows, centres: np.ndarray) -> np.ndarray:
    """Each vector's most similar centre."""
    labels = np.empty(len(vectors), dtype=np.int64)
    return fill_rows(labels, partial(_closest_block, vectors, centres))


def _closest_block(vectors: Rows, centres: np.ndarray, rows: slice) -> np.ndarray:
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
