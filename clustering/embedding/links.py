"""One weighted graph of papers, from citations, shared references and similar content."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from ..arrays.kmeans import kmeans
from ..arrays.sparse_rows import row_norms, scale_rows
from ..arrays.vectors import (
    blocks,
    closest,
    in_parallel,
    nearest,
    rows_by_label,
    spread,
    totals,
    unit,
)
from .evidence import Evidence

# What all of a paper's links of each kind weigh together, against 1 for each citation.
COUPLING_WEIGHT = 3
LOOKALIKE_WEIGHT = 0.5
LOOKALIKES = 10
STRIP = 32  # Columns that cross the graph together.
CELL = 3000  # Look-alikes are sought within cells of about this many related papers.


@dataclass(frozen=True)
class Links:
    """The symmetric matrix `direct + shared @ shared.T`. The product is too full to form."""

    direct: csr_array
    shared: csr_array

    @classmethod
    def of(cls, evidence: Evidence, content: np.ndarray) -> Self:
        shared = _coupling(evidence.references)
        itself = diags_array(row_norms(shared) ** 2)
        return cls(csr_array(evidence.adjacency + _lookalikes(content) - itself), shared)

    def __matmul__(self, vectors: Any) -> Any:
        product = self.direct @ vectors
        if self.shared.nnz:
            product += self.shared @ (self.shared.T @ vectors)
        return product

    @cached_property
    def degrees(self) -> np.ndarray:
        return np.maximum(self @ np.ones(self.direct.shape[0], dtype=np.float32), 0)

    def smooth(self, vectors: np.ndarray, hops: int) -> np.ndarray:
        """Average each row over a lazy random walk, in which a much-linked paper counts less."""
        scale = (self.degrees[:, None] + 1) ** -0.5
        stay = 1 + scale**2
        total = scale * (self @ scale) + stay
        move, stay = scale / total, stay / total
        smoothed = np.empty_like(vectors)

        def walk(strip: slice) -> None:
            current = vectors[:, strip].copy()
            for _ in range(hops):
                arriving = self @ (scale * current)
                arriving *= move
                current *= stay
                current += arriving
            smoothed[:, strip] = current

        in_parallel(walk, blocks(vectors.shape[1], STRIP))
        return smoothed


def _coupling(references: csr_array) -> csr_array:
    """Scaled so that a paper's links add up to about `COUPLING_WEIGHT`, or less if all are weak."""
    overlap = references @ references.sum(axis=0) - row_norms(references) ** 2
    return scale_rows(references, np.sqrt((overlap + 0.3) / COUPLING_WEIGHT))


def _lookalikes(content: np.ndarray) -> csr_array:
    def pairs(cell: np.ndarray) -> np.ndarray:
        vectors = unit(content[cell])
        places, values = nearest(vectors, vectors, min(LOOKALIKES + 1, len(cell)))
        rows, ranks = np.nonzero((values > 0.01) & (places != np.arange(len(cell))[:, None]))
        return cell[np.array([rows, places[rows, ranks]])].astype(np.int32)

    first, second = np.hstack(in_parallel(pairs, _cells(content)))
    weights = np.full(len(first), LOOKALIKE_WEIGHT / LOOKALIKES / 2, dtype=np.float32)
    chosen = csr_array((weights, (first, second)), shape=(len(content), len(content)))
    return csr_array(chosen + chosen.T)


def _cells(content: np.ndarray) -> list[np.ndarray]:
    n = len(content)
    if n <= 2 * CELL:
        return [np.arange(n)]
    k = n // CELL + 1
    sample = unit(content[spread(n, 100 * k)])
    centres = unit(totals(sample, kmeans(sample, k, np.random.default_rng(0), rounds=5), k))
    labels = closest(content, centres)
    return [cell[part] for cell in rows_by_label(labels, k) for part in blocks(len(cell), 3 * CELL)]
