"""Exact average linkage with no n × n matrix.

One pass over all pairs gives each paper a shortlist. Reciprocal nearest neighbours then merge in
rounds, which recompute only listed pairs, and a whole row only when its shortlist runs out. Once
the clusters are few enough, a nearest-neighbour chain finishes on their dense matrix.
"""

import numpy as np

from ...core.progress import stage
from .cluster_similarities import ClusterSimilarities
from .shortlists import Shortlists
from .similarity import Similarity
from .word_index import WordIndex

DENSE_SHARE = 0.3  # Of the papers: the dense matrix then has a tenth of the n² entries.
DENSE_CLUSTERS = 15_000  # 1.8 GB
PATIENCE = 100  # Rounds. A hub that absorbs one paper a round is better finished densely.

Merge = tuple[int, int, float]
"""The cluster that stays, the one that it absorbs, and their similarity."""


def average_linkage(similarity: Similarity) -> np.ndarray:
    """The linkage of the distances `1 - similarity`, in scipy's format."""
    n = len(similarity)
    index, shortlists = WordIndex(similarity.words), Shortlists(n)
    owners = np.arange(n)  # A cluster goes by the number of one of its papers.
    clusters = ClusterSimilarities(owners, similarity, index)
    clusters.enter_all_papers(shortlists)
    merges: list[Merge] = []
    few = max(1, min(int(DENSE_SHARE * n), DENSE_CLUSTERS))
    with stage("Merging clusters", total=n - few) as advance:
        for round_ in range(n):
            if len(clusters.live) <= (few if round_ < PATIENCE else DENSE_CLUSTERS):
                break
            while len(places := shortlists.reopen_empty(clusters.live)):
                clusters.enter_rows(shortlists, places)
            kept, gone, values = _reciprocal_pairs(clusters.live, shortlists)
            merges += zip(kept.tolist(), gone.tolist(), values.tolist(), strict=True)
            sizes = np.bincount(owners)
            changed = shortlists.merge(kept, gone, sizes[kept] / (sizes[kept] + sizes[gone]))
            renamed = np.arange(n)
            renamed[gone] = kept
            owners = renamed[owners]
            clusters = ClusterSimilarities(owners, similarity, index)
            clusters.enter_pairs(shortlists, renamed[changed])
            advance(len(gone))
    merges += _chain(clusters.matrix(), np.bincount(owners)[clusters.live], clusters.live)
    return _in_scipy_format(merges, n)


def _reciprocal_pairs(
    live: np.ndarray, shortlists: Shortlists
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    nearest, values = shortlists.nearest()
    kept = live[(nearest[nearest[live]] == live) & (live < nearest[live])]
    if not len(kept):  # Rounding can make the two sides of a near tie disagree.
        kept = live[[values[live].argmax()]]
    return kept, nearest[kept], values[kept]


def _chain(matrix: np.ndarray, sizes: np.ndarray, names: np.ndarray) -> list[Merge]:
    """Merge to one cluster, overwriting `matrix`. scipy cannot start from clusters with sizes."""
    np.fill_diagonal(matrix, -np.inf)
    absent = np.zeros(len(matrix))
    merges: list[Merge] = []
    chain: list[int] = []
    while len(merges) < len(matrix) - 1:
        chain = chain or [int(absent.argmax())]
        last = chain[-1]
        nearest = int((matrix[last] + absent).argmax())
        if len(chain) < 2 or matrix[last, nearest] > matrix[last, chain[-2]] + 1e-14:
            chain.append(nearest)
            continue
        gone, kept = chain.pop(), chain.pop()
        merges.append((names[kept], names[gone], matrix[kept, gone]))
        total = sizes[kept] + sizes[gone]
        row = (sizes[kept] * matrix[kept] + sizes[gone] * matrix[gone]) / total
        matrix[kept] = matrix[:, kept] = row
        sizes[kept], absent[gone] = total, -np.inf
    return merges


def _in_scipy_format(merges: list[Merge], n: int) -> np.ndarray:
    """Number the nodes by rising height, where no rounding may put a node below its children."""
    nodes, rows = list(range(n)), [(0, 0, 0.0, 1)] * n
    for kept, gone, value in merges:
        left, right = rows[nodes[kept]], rows[nodes[gone]]
        height = max(1 - value, left[2], right[2])
        rows.append((nodes[kept], nodes[gone], height, left[3] + right[3]))
        nodes[kept] = len(rows) - 1
    linkage = np.array(rows[n:], float).reshape(-1, 4)
    order = np.argsort(linkage[:, 2], kind="stable")
    numbers = np.concatenate([np.arange(n), n + np.argsort(order)])
    linkage[:, :2] = np.sort(numbers[linkage[:, :2].astype(int)], axis=1)
    return linkage[order]
