"""Spherical k-means (Dhillon and Modha, 2001) on rows of length 1.

It is over twice as fast as scikit-learn's k-means: see `benchmarks.quality libraries`.
"""

import numpy as np

from .vectors import passing, totals, unit

SETTLED = 0.002  # Stop when no more than this share of the rows moves.


def kmeans(
    vectors: np.ndarray, k: int, rng: np.random.Generator, starts: int = 1, rounds: int = 30
) -> np.ndarray:
    """The labels of the best of several starts. A cluster can end up empty."""
    tries = [refine(vectors, _seeds(vectors, k, rng), rounds) for _ in range(starts)]
    return max(tries, key=lambda labels: fit(vectors, labels, k))


def refine(vectors: np.ndarray, centres: np.ndarray, rounds: int = 30) -> np.ndarray:
    """Lloyd's rounds from the given centres."""
    labels = _closest(vectors, centres)
    for _ in range(rounds - 1):
        before, centres = labels, unit(totals(vectors, labels, len(centres)))
        labels = _closest(vectors, centres)
        if np.mean(labels != before) <= SETTLED:
            break
    return labels


def _closest(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.concatenate([(part @ centres.T).argmax(axis=1) for part in passing(vectors)])


def fit(vectors: np.ndarray, labels: np.ndarray, k: int) -> float:
    """The sum of every row's cosine with its centre."""
    return float(np.linalg.norm(totals(vectors, labels, k), axis=1).sum())


def _seeds(vectors: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: each seed is the best of three, drawn far from the earlier ones."""
    gaps = 2 * vectors.any(axis=1).astype(np.float32)
    seeds = []
    for _ in range(k):
        reach = np.cumsum(gaps, dtype=np.float64)
        drawn = np.searchsorted(reach, rng.random(3) * reach[-1])
        options = np.clip(1 - vectors[drawn] @ vectors.T, 0, gaps)
        best = options.sum(axis=1).argmin()
        seeds.append(drawn[best])
        gaps = options[best]
    return vectors[seeds]
