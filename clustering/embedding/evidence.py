"""What the default method knows about papers, in an order that their content alone decides.

Every later step works in that order, so ids and load order cannot change a result.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from ...core.kept_arrays import SparseRows, keep_sparse
from ..arrays.sparse_rows import (
    Columns,
    row_blocks,
    row_of_entries,
    rows_with,
    unit_rows,
    with_data,
)
from ..arrays.vectors import blocks, fill_rows, stack_into
from ..meanings import Meanings

CITED_WEIGHT = 0.75  # Of reference terms, against 1 for a paper's own.
# What a paper's cited works and its neighbours weigh, against 1 for all its terms together.
REFERENCE_WEIGHT = 0.5
NEIGHBOUR_WEIGHT = 0.2

Counts = tuple[csr_array, csr_array, csr_array, csr_array]
"""Some papers' own terms, reference terms, cited works and neighbours."""
Rarities = tuple[np.ndarray, np.ndarray]
"""The weight of each term, as a paper's own and as a reference term."""


@dataclass(frozen=True)
class Evidence:
    order: np.ndarray
    """Row i of every result is the caller's row `order[i]`."""
    own: SparseRows
    """Counts of each paper's terms, in the caller's order: too large to copy."""
    cited: SparseRows
    """Counts of its reference terms, likewise."""
    references: SparseRows
    """TF-IDF of the outside works that it shares with another paper."""
    adjacency: SparseRows
    neighbours: SparseRows
    """TF-IDF of the papers that it is linked to, and of itself."""
    meanings: Meanings

    @classmethod
    def of(
        cls,
        own: SparseRows,
        cited: SparseRows,
        references: SparseRows,
        links: csr_array,
        meanings: Meanings,
    ) -> Self:
        shared = Columns(np.flatnonzero(rows_with(references) > 1), references.shape[1])
        references = keep_sparse(map(shared.of_block, row_blocks(references)), shared.count)
        papers, works = _fingerprints(own, cited, references, links)
        order = np.argsort(papers, kind="stable")
        references = _reordered(references, order, np.argsort(works, kind="stable"))
        adjacency = _reordered(links, order, order)
        closed = csr_array(adjacency[:] + eye_array(len(order), dtype=np.float32))
        return cls(
            order,
            own,
            cited,
            _tf_idf(references),
            adjacency,
            _tf_idf(closed),
            meanings.subset(order),
        )

    def __len__(self) -> int:
        return len(self.order)

    def restore(self, values: np.ndarray) -> np.ndarray:
        """Rows of results, back in the caller's order."""
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored

    def profiles(self, rows: Any) -> csr_array:
        """These papers' weighted words, references and neighbours, side by side. Unit rows."""
        return weigh_profiles(self.counts(rows), self.rarities)

    def counts(self, rows: Any) -> Counts:
        papers = self.order[rows]
        return self.own[papers], self.cited[papers], self.references[rows], self.neighbours[rows]

    @cached_property
    def rarities(self) -> Rarities:
        return _rarity(self.own), _rarity(self.cited)

    @property
    def profile_columns(self) -> int:
        return self.own.shape[1] + self.references.shape[1] + len(self)


def weigh_profiles(counts: Counts, rarities: Rarities) -> csr_array:
    """`Evidence.profiles`, for a worker that is sent only its own papers."""
    own, cited, references, neighbours = counts
    terms = _weigh(own, rarities[0]) + CITED_WEIGHT * _weigh(cited, rarities[1])
    parts = [unit_rows(terms), REFERENCE_WEIGHT * references, NEIGHBOUR_WEIGHT * neighbours]
    return unit_rows(csr_array(hstack(parts, format="csr")))


def _reordered(matrix: SparseRows, rows: np.ndarray, columns: np.ndarray) -> SparseRows:
    moved = Columns(columns, len(columns))
    parts = (moved.of_block(matrix[rows[part]]).sorted_indices() for part in blocks(len(rows)))
    return keep_sparse(parts, len(columns))


def _tf_idf(counts: SparseRows) -> SparseRows:
    rarity = _rarity(counts)
    return keep_sparse((_weigh(part, rarity) for part in row_blocks(counts)), counts.shape[1])


def _rarity(counts: SparseRows) -> np.ndarray:
    """Smoothed inverse document frequency. A column that only one paper has gets 0."""
    found = rows_with(counts)
    return ((1 + np.log((1 + counts.shape[0]) / (1 + found))) * (found > 1)).astype(np.float32)


def _weigh(counts: csr_array, rarity: np.ndarray) -> csr_array:
    damped = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    return unit_rows(with_data(counts, damped * rarity[counts.indices]))


def _fingerprints(
    own: SparseRows, cited: SparseRows, references: SparseRows, links: csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """A hash of each paper and each outside work, from words and then from neighbours' hashes."""
    draws = np.random.default_rng(0).random((own.shape[1], 2), dtype=np.float32)
    backwards, sums = draws[::-1].copy(), np.empty((own.shape[0], 2), np.float32)
    fill_rows(sums, lambda rows: own[rows] @ draws + cited[rows] @ backwards)
    papers = sums.view(np.uint64)[:, 0]
    for _ in range(3):
        papers = _scramble(papers)
        works = _scramble(_column_sums(references, papers))
        papers = _scramble(papers) + _row_sums(links, papers) + _row_sums(references, works)
    return papers, _column_sums(references, _scramble(papers))


def _row_sums(matrix: SparseRows, keys: np.ndarray) -> np.ndarray:
    """For each row, the sum of its columns' keys."""
    parts = (with_data(part, np.ones(part.nnz, np.uint64)) @ keys for part in row_blocks(matrix))
    return stack_into(np.empty(matrix.shape[0], np.uint64), parts)


def _column_sums(matrix: SparseRows, keys: np.ndarray) -> np.ndarray:
    """For each column, the sum of its rows' keys."""
    sums = np.zeros(matrix.shape[1], np.uint64)
    for rows in blocks(matrix.shape[0]):
        part = matrix[rows]
        np.add.at(sums, part.indices, keys[rows][row_of_entries(part)])
    return sums


def _scramble(keys: np.ndarray) -> np.ndarray:
    keys = (keys + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return keys ^ keys >> np.uint64(29)
