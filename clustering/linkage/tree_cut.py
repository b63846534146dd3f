"""Flat clusters from a dendrogram. A plain cut at k gives one giant cluster and k−1 crumbs."""

import numpy as np
from scipy.cluster.hierarchy import fcluster

from ..arrays.vectors import by_size
from .similarity import Similarity, group_means

REAL_SIZE = 1 / 5  # A branch counts as a cluster from this share of the mean cluster's size.
BLOCK = 128


def size_aware_cut(dendrogram: np.ndarray, clusters: int, similarity: Similarity) -> np.ndarray:
    """Exactly `clusters` clusters, numbered from the largest.

    Cuts at the highest level that leaves that many branches of real size, then gives each
    smaller branch to the one that it is most similar to.
    """
    branches = _branches(dendrogram, _merges_to_keep(dendrogram, clusters))
    means = group_means(branches)
    best, targets = np.full(means.shape[0], -np.inf), np.zeros(means.shape[0], int)
    for start in range(0, clusters, BLOCK):
        values = means @ similarity.to_groups(means[start : min(start + BLOCK, clusters)])
        better = values.max(axis=1) > best
        best[better], targets[better] = values[better].max(1), start + values[better].argmax(1)
    targets[:clusters] = np.arange(clusters)
    return by_size(targets[branches])


def _merges_to_keep(dendrogram: np.ndarray, clusters: int) -> int:
    n = len(dendrogram) + 1
    sizes = np.concatenate([np.ones(n), dendrogram[:, 3]])
    children = dendrogram[:, :2].astype(int)
    real_size = REAL_SIZE * n / clusters
    while real_size > 1:  # A lopsided tree may never have enough branches of this size.
        real = (sizes >= real_size).astype(int)
        counts = np.cumsum(real[n:] - real[children].sum(axis=1))
        if (counts == clusters).any():
            return int(np.flatnonzero(counts == clusters)[-1]) + 1
        real_size *= 0.8
    return n - clusters


def _branches(dendrogram: np.ndarray, merges: int) -> np.ndarray:
    """Each paper's branch after the first `merges` merges. It cuts by count, as heights tie."""
    if not len(dendrogram):
        return np.zeros(1, int)
    steps = np.arange(len(dendrogram), dtype=float)
    return by_size(fcluster(dendrogram, merges - 0.5, "monocrit", monocrit=steps) - 1)
