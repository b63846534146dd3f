"""One weighted graph of papers, from citations, shared references and similar content."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from ...core.kept_arrays import Rows, SparseRows, keep_sparse
from ..arrays.sparse_rows import Columns, row_blocks, row_norms, scale_rows
from ..arrays.vectors import blocks, in_strips, inverse, stack_into
from .content import Content
from .evidence import Evidence
from .lookalikes import lookalikes

# What all of a paper's links of each kind weigh together, against 1 for each citation.
COUPLING_WEIGHT = 3
LOOKALIKE_WEIGHT = 0.5
UNLINKED_WEIGHT = 8  # What its look-alikes weigh besides, if a paper has no other links.
LOOKALIKES = 10
FEWEST_WORKS = 100_000  # In one part of `Links.shared`.


@dataclass(frozen=True)
class Links:
    """A symmetric matrix: `direct`, plus `part.T @ part` for each part of `shared`.

    Those products are too full to form.
    """

    direct: csr_array
    shared: list[csr_array]
    """cited works × papers, in parts, as a vector for every work at once would be too much."""
    unlinked: np.ndarray
    """(n,) 1 for a paper that has only look-alikes, and nearly 0 for one with a citation."""

    @classmethod
    def of(cls, evidence: Evidence, content: Content) -> Self:
        shared, itself = _coupling(evidence.references)
        cited = cls(csr_array(evidence.adjacency[:] - diags_array(itself)), shared, np.empty(0))
        unlinked = np.exp(-4 * cited.degrees)
        alike = _lookalike_links(content, LOOKALIKE_WEIGHT + UNLINKED_WEIGHT * unlinked)
        return cls(csr_array(cited.direct + alike), shared, unlinked)

    def __matmul__(self, vectors: Any) -> Any:
        product = self.direct @ vectors
        for part in self.shared:
            product += part.T @ (part @ vectors)
        return product

    @cached_property
    def degrees(self) -> np.ndarray:
        return np.maximum(self @ np.ones(self.direct.shape[0], dtype=np.float32), 0)

    def neighbours_means(self, vectors: Rows) -> Iterator[np.ndarray]:
        """The mean of each paper's neighbours, as `passing` would give it."""
        weights = inverse(self.degrees)[:, None]
        return in_strips(_mean, vectors, self, weights)

    def smooth(self, vectors: Rows, hops: int, *, lazy: bool = True) -> Iterator[np.ndarray]:
        """Average each row over a random walk, in which a much-linked paper counts less.

        A lazy walk stays where it is at about every second hop. The result comes in blocks.
        """
        scale = (self.degrees[:, None] + 1) ** -0.5
        stay = lazy + scale**2
        total = scale * (self @ scale) + stay
        walk = self, scale, scale / total, stay / total, hops
        return in_strips(_walk, vectors, *walk)


def _mean(columns: np.ndarray, links: Links, weights: np.ndarray) -> np.ndarray:
    return weights * (links @ columns)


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


def _coupling(references: SparseRows) -> tuple[list[csr_array], np.ndarray]:
    """`Links.shared`, and the weight with which that links each paper to itself.

    A paper's links add up to about `COUPLING_WEIGHT`, or less if all are weak.
    """
    n, works = references.shape
    sums = np.zeros(works, np.float32)
    for part in row_blocks(references):
        np.add.at(sums, part.indices, part.data)

    def scale(part: csr_array) -> csr_array:
        overlap = part @ sums - row_norms(part) ** 2
        return scale_rows(part, np.sqrt((overlap + 0.3) / COUPLING_WEIGHT))

    scaled = keep_sparse(map(scale, row_blocks(references)), works)
    itself = (row_norms(part) ** 2 for part in row_blocks(scaled))
    parts = (np.arange(some.start, some.stop) for some in blocks(works, max(n, FEWEST_WORKS)))
    shared = [csr_array(Columns(part, works).of(scaled).T) for part in parts]
    return shared, stack_into(np.empty(n, np.float32), itself)


def _lookalike_links(content: Content, together: np.ndarray) -> csr_array:
    """`together` is what each paper's look-alikes weigh in all."""
    places, cosines = lookalikes(content, LOOKALIKES)
    alike = cosines > 0.01
    rows = np.repeat(np.arange(len(places), dtype=np.int32), alike.sum(axis=1))
    weights = (together / LOOKALIKES / 2).astype(np.float32)[rows]
    chosen = csr_array((weights, (rows, places[alike])), shape=(len(places), len(places)))
    return csr_array(chosen + chosen.T)
