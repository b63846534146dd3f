"""Operations on each row of a sparse matrix."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from ...core.kept_arrays import SparseRows, stack_sparse
from .vectors import blocks


def no_entries(rows: int, columns: int) -> csr_array:
    nothing = np.empty(0, np.int32)
    return csr_array((nothing.astype(np.float32), (nothing, nothing)), (rows, columns))


def row_entries(matrix: csr_array, row: int) -> tuple[np.ndarray, np.ndarray]:
    """One row's columns and values."""
    start, end = matrix.indptr[row : row + 2]
    return matrix.indices[start:end], matrix.data[start:end]


def row_of_entries(matrix: csr_array) -> np.ndarray:
    """The row that each stored entry is in."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def with_data(matrix: csr_array, data: np.ndarray) -> csr_array:
    """Other values in the same places. The places are shared, not copied."""
    return csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def row_norms(matrix: csr_array) -> np.ndarray:
    return np.sqrt(with_data(matrix, matrix.data**2).sum(axis=1))


def scale_rows(matrix: csr_array, divisors: np.ndarray) -> csr_array:
    """Each row over its divisor. A divisor of 0 leaves its row alone."""
    divisors = np.where(divisors > 0, divisors, 1).astype(matrix.dtype)
    return with_data(matrix, matrix.data / np.repeat(divisors, np.diff(matrix.indptr)))


def unit_rows(matrix: csr_array) -> csr_array:
    return scale_rows(matrix, row_norms(matrix))


def keep_entries(matrix: csr_array, kept: np.ndarray) -> csr_array:
    """The matrix with only the stored entries that `kept` marks."""
    indptr = np.append(0, np.cumsum(kept))[matrix.indptr].astype(matrix.indptr.dtype)
    return csr_array((matrix.data[kept], matrix.indices[kept], indptr), matrix.shape)


def row_blocks(matrix: SparseRows) -> Iterator[csr_array]:
    return (matrix[rows] for rows in blocks(matrix.shape[0]))


def rows_with(matrix: SparseRows) -> np.ndarray:
    """For each column, the number of rows that have it."""
    found = np.zeros(matrix.shape[1], np.int32)
    for block in row_blocks(matrix):
        np.add.at(found, block.indices, np.int32(1))
    return found


class Columns:
    """Some columns of a matrix. scipy's `matrix[:, chosen]` goes through all the others for each
    block, and a corpus has several for each paper."""

    def __init__(self, chosen: np.ndarray, among: int) -> None:
        self.count = len(chosen)
        self._places = np.full(among, -1, np.int32)
        self._places[chosen] = np.arange(self.count)

    def of_block(self, block: csr_array) -> csr_array:
        places = self._places[block.indices]
        kept = keep_entries(block, places >= 0)
        return csr_array(
            (kept.data, places[places >= 0], kept.indptr), (block.shape[0], self.count)
        )

    def of(self, matrix: SparseRows) -> csr_array:
        return stack_sparse(map(self.of_block, row_blocks(matrix)), self.count)


def top_entries(matrix: csr_array, limit: int | np.ndarray) -> csr_array:
    """The largest `limit` entries of each row of positive values. Ties go to the first column."""
    matrix.sort_indices()
    limits = np.broadcast_to(limit, matrix.shape[0])
    long = np.flatnonzero(np.diff(matrix.indptr) > limits)
    cut = matrix[long]
    rows = row_of_entries(cut)
    # Positive floats order like their bits, so one plain sort ranks every row.
    keys = rows.astype(np.int64) << 32 | ~cut.data.astype(np.float32).view(np.uint32)
    last = np.sort(keys)[cut.indptr[:-1] + limits[long] - 1][rows]
    room = limits[long] - np.bincount(rows[keys < last], minlength=len(long))
    ties = np.append(0, np.cumsum(keys == last))
    tie_fits = ties[1:] - ties[cut.indptr[:-1]][rows] <= room[rows]
    kept = np.ones(matrix.nnz, dtype=bool)
    places = np.arange(cut.nnz) + (matrix.indptr[long] - cut.indptr[:-1])[rows]
    kept[places] = (keys < last) | (keys == last) & tie_fits
    return keep_entries(matrix, kept)
