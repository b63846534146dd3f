"""The two products of word vectors that average linkage spends its time in."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from ..arrays.sparse_rows import scale_rows

CACHE_LINE = 8  # float64 values

Sparse = tuple[np.ndarray, np.ndarray, np.ndarray]
"""A CSR matrix as its row starts, columns and values."""


class WordIndex:
    """The words of each paper, and the papers that have each word."""

    def __init__(self, words: csr_array) -> None:
        self._words = words
        self._rows = _plain(words)
        self._scales = abs(words).max(axis=1).toarray()
        self._postings = _plain(csr_array(scale_rows(words, self._scales).T))
        self._binary = bool((self._postings[2] == 1).all())

    def with_papers(self, groups: csr_array, first: int = 0) -> np.ndarray:
        """`words[first:] @ (groups @ words).T`. scipy would visit every word of every paper."""
        products = np.empty((self._words.shape[0] - first, groups.shape[0]))
        vectors = _plain(csr_array(groups @ self._words))
        _with_papers(self._postings, self._binary, self._scales, vectors, products)
        return products

    def paired(self, left: csr_array, right: csr_array, pairs: np.ndarray) -> np.ndarray:
        """`(left @ words)[a] · (right @ words)[b]` for each pair (a, b), best sorted by a."""
        products, vector = np.zeros(len(pairs)), np.zeros(self._words.shape[1])
        _paired(self._rows, _plain(left), _plain(right), pairs, vector, products)
        return products


def _plain(matrix: csr_array) -> Sparse:
    """Fixed types need one compilation, and unsigned indices no check for negative ones."""
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data


@njit(cache=True, nogil=True)
def _with_papers(
    postings: Sparse, binary: bool, scales: np.ndarray, vectors: Sparse, products: np.ndarray
) -> None:
    """Sum each column in a contiguous buffer, and copy a cache line's worth across at a time."""
    (word_starts, papers, values), (starts, words, weights) = postings, vectors
    rows, columns = products.shape
    first, sums = len(scales) - rows, np.zeros((CACHE_LINE, len(scales)))
    for left in range(0, columns, CACHE_LINE):
        width = min(CACHE_LINE, columns - left)
        for j in range(width):
            for entry in range(starts[left + j], starts[left + j + 1]):
                begin, end = word_starts[words[entry]], word_starts[words[entry] + 1]
                skipped = np.searchsorted(papers[begin:end], first) if first else 0
                weight, span = weights[entry], range(np.uint32(begin + skipped), end)
                if binary:  # The usual case, and a third faster for not reading the values.
                    for posting in span:
                        sums[j, papers[posting]] += weight
                else:
                    for posting in span:
                        sums[j, papers[posting]] += weight * values[posting]
        tail, factors, target = sums[:, first:], scales[first:], products[:, left:]
        for row in range(rows):
            for j in range(width):
                target[row, j], tail[j, row] = factors[row] * tail[j, row], 0.0


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _paired(
    words: Sparse,
    left: Sparse,
    right: Sparse,
    pairs: np.ndarray,
    vector: np.ndarray,
    products: np.ndarray,
) -> None:
    starts, columns, values = words
    for p in range(len(pairs)):
        a, b = pairs[p, 0], pairs[p, 1]
        members = range(left[0][a], left[0][a + 1])
        if p == 0 or pairs[p - 1, 0] != a:
            for member in members:
                paper, weight = left[1][member], left[2][member]
                for entry in range(starts[paper], starts[paper + 1]):
                    vector[columns[entry]] += weight * values[entry]
        for member in range(right[0][b], right[0][b + 1]):
            paper, total = right[1][member], 0.0
            for entry in range(starts[paper], starts[paper + 1]):
                total += vector[columns[entry]] * values[entry]
            products[p] += right[2][member] * total
        if p + 1 < len(pairs) and pairs[p + 1, 0] != a:
            for member in members:
                paper = left[1][member]
                for entry in range(starts[paper], starts[paper + 1]):
                    vector[columns[entry]] = 0.0
