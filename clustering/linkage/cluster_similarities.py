"""Average similarities between clusters, in blocks on several threads.

They are BC + CBᵀ, as in similarity.py, on the mean of each cluster's rows.
"""

import numpy as np

from ...core.progress import stage
from ...core.workers import CORES, all_in_own_threads, in_own_threads
from .shortlists import Shortlists
from .similarity import Similarity, group_means
from .word_index import WordIndex

BLOCK = 32


class ClusterSimilarities:
    """For the clusters that `owners` puts the papers in. `live` lists their numbers."""

    def __init__(self, owners: np.ndarray, similarity: Similarity, index: WordIndex) -> None:
        self.live, self._labels = np.unique(owners, return_inverse=True)
        self._means = group_means(self._labels)
        self._blends = self._means @ similarity.blend
        self._index = index

    def enter_all_papers(self, shortlists: Shortlists) -> None:
        """Every pair, once, while each cluster is one paper."""
        n, parts = len(self.live), _blocks(self.live)
        with stage("Comparing every pair of papers", total=n * (n + BLOCK) // 2) as advance:
            for block, values in zip(parts, in_own_threads(self._to_later, parts), strict=True):
                later = self.live[block[0] :, None]
                shortlists.enter(block, later, values)
                shortlists.enter(later[len(block) :], block, values[len(block) :])
                advance(values.size)

    def enter_rows(self, shortlists: Shortlists, places: np.ndarray) -> None:
        """The clusters at these places in `live`, against all."""
        parts = _blocks(places)
        for block, values in zip(parts, in_own_threads(self._to_all, parts), strict=True):
            shortlists.enter(self.live[block], self.live[:, None], values)

    def enter_pairs(self, shortlists: Shortlists, pairs: np.ndarray) -> None:
        """These (cluster, other) pairs, which may repeat."""
        pairs, _ = _distinct(self._labels[pairs[pairs[:, 0] != pairs[:, 1]]])
        # The larger cluster goes on the left, where its vector is built once for all its pairs.
        work = np.diff(self._blends.indptr)[pairs] * len(self.live) + pairs
        turned, places = _distinct(np.where(work[:, :1] > work[:, 1:], pairs, pairs[:, ::-1]))
        values = np.concatenate(
            all_in_own_threads(self._of_pairs, np.array_split(turned, 2 * CORES))
        )
        shortlists.enter(self.live[pairs[:, 0]], self.live[pairs[:, 1]], values[places])

    def matrix(self) -> np.ndarray:
        count = len(self.live)
        matrix, parts = np.empty((count, count)), _blocks(np.arange(count))
        with stage("Comparing clusters", total=count) as advance:
            for block, values in zip(parts, in_own_threads(self._one_way, parts), strict=True):
                matrix[block] = values.T
                advance(len(block))
        for start in range(0, count, BLOCK):  # Add the transpose, without a second matrix.
            rows = slice(start, start + BLOCK)
            matrix[rows, start:] += matrix[start:, rows].T
            matrix[start:, rows] = matrix[rows, start:].T
        return matrix

    def _to_later(self, block: np.ndarray) -> np.ndarray:
        """The papers from the block's first one on × the block."""
        values = self._blends[block[0] :] @ self._index.with_papers(self._means[block])
        values += self._index.with_papers(self._blends[block], first=int(block[0]))
        return values

    def _to_all(self, block: np.ndarray) -> np.ndarray:
        """live × block."""
        values = self._one_way(block)
        values += self._means @ self._index.with_papers(self._blends[block])
        return values

    def _of_pairs(self, pairs: np.ndarray) -> np.ndarray:
        one_way = self._index.paired(self._blends, self._means, pairs)
        return one_way + self._index.paired(self._means, self._blends, pairs)

    def _one_way(self, block: np.ndarray) -> np.ndarray:
        """The half BC, as live × block. A mean has few words, so it is much the cheaper half."""
        return self._blends @ self._index.with_papers(self._means[block])


def _distinct(pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted distinct pairs, and where each given one is among them."""
    codes, places = np.unique(pairs[:, 0] << 32 | pairs[:, 1], return_inverse=True)
    return np.column_stack(np.divmod(codes, 2**32)), places


def _blocks(rows: np.ndarray) -> list[np.ndarray]:
    return [rows[start : start + BLOCK] for start in range(0, len(rows), BLOCK)]
