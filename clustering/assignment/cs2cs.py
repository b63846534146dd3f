"""Tong's CS2CS: cluster vectors, their rank, and the search for a new paper's length.

The name stands for "from Citation Semantics to Cluster Semantics". A vector's length is its number
of terms. Numbers such as (5.14) are those of the equations in Tong's dissertation.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..arrays.sparse_rows import top_entries, unit_rows, with_data
from .options import Search

_NEXT_STEP: dict[Search, Callable[[int], int]] = {
    "exponential": lambda step: step * 2,
    "linear": lambda step: step + 1,
    "brute": lambda step: 1,
}
# Vectors are stored in single precision, so a dependence holds only to about this much.
RANK_TOLERANCE = 1e-10


@dataclass(frozen=True)
class Comparison:
    """A paper against the clusters, at the best length that the search found."""

    length: int
    similarities: np.ndarray
    """(k,) cosines."""
    curve: list[tuple[int, float]]
    """Each length that was tried, with its ratio (5.16)."""


def cut(vectors: csr_array, length: int | np.ndarray) -> csr_array:
    """Each paper's heaviest terms, as a unit vector."""
    return unit_rows(top_entries(vectors, length))


def cluster_vectors(sums: csr_array) -> csr_array:
    """Level 3: the sums of the papers' vectors, weighted towards terms that few clusters have.

    A term that m clusters use equally is spread over m of them, and one that a cluster dominates
    over about 1. Counting any use at all would make nearly every term common to large clusters.
    """
    vectors = unit_rows(sums.astype(np.float64))
    columns, values = vectors.indices, vectors.data
    spread = np.bincount(columns, values)[columns] ** 2 / np.bincount(columns, values**2)[columns]
    return unit_rows(with_data(vectors, values * np.log1p(sums.shape[0] / spread)))


def dependent_clusters(vectors: csr_array) -> list[int]:
    """The clusters that break the rank condition (5.14): each is a combination of the others."""
    values, directions = np.linalg.eigh((vectors @ vectors.T).toarray())
    null_space = directions[:, values < RANK_TOLERANCE]
    return np.flatnonzero((null_space**2).sum(axis=1) > 1e-6).tolist()


def search_length(
    ratio: Callable[[int], float], shortest: int, longest: int, search: Search
) -> tuple[int, list[tuple[int, float]]]:
    """The length with the highest ratio among those tried (5.15), and each one tried."""
    best_ratio, best_length, step, length = 0.0, shortest, 1, shortest
    curve = []
    while length <= longest:
        curve.append((length, found := ratio(length)))
        if found > best_ratio:
            best_ratio, best_length, step = found, length, 1
        else:
            step = _NEXT_STEP[search](step)
        length += step
    return best_length, curve


def compare(
    columns: np.ndarray,
    weights: np.ndarray,
    by_term: np.ndarray,
    lengths: tuple[int, int],
    search: Search,
    top: int,
) -> Comparison:
    """Compare one paper's terms with the cluster vectors (terms × k).

    The range of lengths ends where the paper's terms do, as a longer vector would be the same.
    """
    heaviest = np.lexsort((columns, -weights))[: lengths[1]]
    columns, weights = columns[heaviest], weights[heaviest].astype(np.float64)
    clusters = by_term[columns]

    def ratio(length: int) -> float:
        similarities = np.sort(weights[:length] @ clusters[:length])  # The paper's norm cancels.
        total = similarities.sum()
        return float(similarities[-top:].sum() / total) if total > 0 else 0.0

    length, curve = search_length(ratio, min(lengths[0], len(columns)), len(columns), search)
    cosines = weights[:length] @ clusters[:length] / (np.linalg.norm(weights[:length]) or 1)
    return Comparison(length, cosines, curve)
