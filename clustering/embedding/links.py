"""One weighted graph of papers, from citations, shared references and similar content."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from ...core.workers import in_threads
from ..arrays.sparse_rows import row_norms, scale_rows
from ..arrays.vectors import blocks
from .content import Content
from .evidence import Evidence
from .lookalikes import lookalikes

# What all of a paper's links of each kind weigh together, against 1 for each citation.
COUPLING_WEIGHT = 3
LOOKALIKE_WEIGHT = 0.5
UNLINKED_WEIGHT = 8  # What its look-alikes weigh besides, if a paper has no other links.
LOOKALIKES = 10
STRIP = 32  # Columns that one thread takes across the graph together.


@dataclass(frozen=True)
class Links:
    """The symmetric matrix `direct + shared @ shared.T`. The product is too full to form."""

    direct: csr_array
    shared: csr_array
    unlinked: np.ndarray
    """(n,) 1 for a paper that has only look-alikes, and nearly 0 for one with a citation."""

    @classmethod
    def of(cls, evidence: Evidence, content: Content) -> Self:
        shared = _coupling(evidence.references)
        itself = diags_array(row_norms(shared) ** 2)  # The product links each paper to itself.
        cited = cls(csr_array(evidence.adjacency - itself), shared, np.empty(0))
        unlinked = np.exp(-4 * cited.degrees)
        alike = _lookalike_links(content, LOOKALIKE_WEIGHT + UNLINKED_WEIGHT * unlinked)
        return cls(csr_array(cited.direct + alike), shared, unlinked)

    def __matmul__(self, vectors: Any) -> Any:
        product = self.direct @ vectors
        if self.shared.nnz:
            product += self.shared @ (self.shared.T @ vectors)
        return product

    @cached_property
    def degrees(self) -> np.ndarray:
        return np.maximum(self @ np.ones(self.direct.shape[0], dtype=np.float32), 0)

    def smooth(self, vectors: np.ndarray, hops: int, *, lazy: bool = True) -> np.ndarray:
        """Average each row over a random walk, in which a much-linked paper counts less.

        A lazy walk stays where it is at about every second hop.
        """
        scale = (self.degrees[:, None] + 1) ** -0.5
        stay = lazy + scale**2
        total = scale * (self @ scale) + stay
        walk = self, scale, scale / total, stay / total, hops
        strips, smoothed = blocks(vectors.shape[1], STRIP), np.empty_like(vectors)
        walked = in_threads(_walk, (vectors[:, strip] for strip in strips), *walk)
        for strip, columns in zip(strips, walked, strict=True):
            smoothed[:, strip] = columns
        return smoothed


def _walk(
    columns: np.ndarray,
    links: Links,
    scale: np.ndarray,
    move: np.ndarray,
    stay: np.ndarray,
    hops: int,
) -> np.ndarray:
    current = columns.copy()
    for _ in range(hops):
        arriving = links @ (scale * current)
        arriving *= move
        current *= stay
        current += arriving
    return current


def _coupling(references: csr_array) -> csr_array:
    """Scaled so that a paper's links add up to about `COUPLING_WEIGHT`, or less if all are weak."""
    overlap = references @ references.sum(axis=0) - row_norms(references) ** 2
    return scale_rows(references, np.sqrt((overlap + 0.3) / COUPLING_WEIGHT))


def _lookalike_links(content: Content, together: np.ndarray) -> csr_array:
    """`together` is what each paper's look-alikes weigh in all."""
    places, cosines = lookalikes(content, LOOKALIKES)
    rows, ranks = np.nonzero(cosines > 0.01)
    weights = (together / LOOKALIKES / 2).astype(np.float32)[rows]
    ends = rows.astype(np.int32), places[rows, ranks]
    chosen = csr_array((weights, ends), shape=(len(places), len(places)))
    return csr_array(chosen + chosen.T)
