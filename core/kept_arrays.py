"""Arrays with a row for each paper, which wait in a scratch file if they are large.

A small one is an ordinary array. Code that takes either kind uses only `shape` and `array[rows]`,
where `rows` is a slice without a step, or an array of row numbers.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from . import scratch
from .scratch import Scratch

ENTRY = np.dtype([("column", np.int32), ("value", np.float32)])


class KeptArray:
    """Rows of float32. They are set a slice at a time, and read as copies."""

    def __init__(self, rows: int, width: int) -> None:
        self.shape = rows, width
        self._scratch, self._row = Scratch(large=True), np.dtype((np.float32, (width,)))

    def __len__(self) -> int:
        return self.shape[0]

    def __setitem__(self, rows: slice, values: np.ndarray) -> None:
        data = _bytes_of(np.ascontiguousarray(values, np.float32))
        self._scratch.write(rows.indices(len(self))[0] * self._row.itemsize, data)

    def __getitem__(self, rows: slice | np.ndarray) -> np.ndarray:
        starts = _numbers(rows, len(self))
        return _read(self._scratch, self._row, starts, starts + 1)


class KeptSparse:
    """The rows of a sparse matrix of float32, from blocks of them."""

    def __init__(self, blocks: Iterable[csr_array], columns: int) -> None:
        self._scratch, lengths, written = Scratch(large=True), [np.zeros(1, np.int64)], 0
        for block in blocks:
            entries = np.empty(block.nnz, ENTRY)
            entries["column"], entries["value"] = block.indices, block.data
            self._scratch.write(written, _bytes_of(entries))
            written += entries.nbytes
            lengths.append(np.diff(block.indptr))
        self.indptr = np.cumsum(np.concatenate(lengths))
        self.shape = len(self.indptr) - 1, columns

    def __getitem__(self, rows: slice | np.ndarray) -> csr_array:
        rows = _numbers(rows, self.shape[0])
        starts, ends = self.indptr[rows], self.indptr[rows + 1]
        entries = _read(self._scratch, ENTRY, starts, ends)
        bounds = np.append(0, np.cumsum(ends - starts))
        bounds = bounds.astype(np.int32) if len(entries) < 2**31 else bounds
        parts = entries["value"].copy(), entries["column"].copy(), bounds
        return csr_array(parts, (len(rows), self.shape[1]))


Rows = np.ndarray | KeptArray
SparseRows = csr_array | KeptSparse


def empty_arrays(rows: int, widths: Sequence[int]) -> list[Rows]:
    """Arrays of float32 that are large or small together."""
    if 4 * rows * sum(widths) > scratch.IN_MEMORY:
        return [KeptArray(rows, width) for width in widths]
    return [np.empty((rows, width), np.float32) for width in widths]


def empty_rows(rows: int, width: int) -> Rows:
    return empty_arrays(rows, [width])[0]


def keep_sparse(blocks: Iterable[csr_array], columns: int) -> SparseRows:
    """Blocks of rows, each under the one before."""
    remaining, first, size = iter(blocks), list[csr_array](), 0
    for block in remaining:
        first.append(block)
        size += block.nnz * ENTRY.itemsize
        if size > scratch.IN_MEMORY:
            return KeptSparse(chain(first, remaining), columns)
    return stack_sparse(first, columns)


def stack_sparse(blocks: Iterable[csr_array], columns: int) -> csr_array:
    """The same in memory, whatever their size."""
    parts: list[Any] = [csr_array((0, columns), dtype=np.float32), *blocks]
    return csr_array(vstack(parts, format="csr"))


def _numbers(rows: slice | np.ndarray, count: int) -> np.ndarray:
    return np.arange(*rows.indices(count)) if isinstance(rows, slice) else rows.astype(np.int64)


def _read(file: Scratch, item: np.dtype, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The items in these ranges. Ranges that follow each other are read as one."""
    out = np.empty(int((ends - starts).sum()), item)
    if out.size:
        apart = starts[1:] != ends[:-1]
        starts, ends = starts[np.append(True, apart)], ends[np.append(apart, True)]
        places, sizes = starts * item.itemsize, (ends - starts) * item.itemsize
        file.read_into(_bytes_of(out), places.tolist(), sizes.tolist())
    return out


def _bytes_of(array: np.ndarray) -> memoryview:
    return array.reshape(-1).view(np.uint8).data
