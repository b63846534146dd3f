"""The map: t-SNE of a sample of papers, and the others placed beside their nearest."""

from functools import partial

import numpy as np

from ...core.workers import all_in_own_threads
from ..arrays.vectors import blocks, nearest, rows_by_label, spread

FEWEST, MOST = 700, 3000  # The papers that t-SNE lays out.
PULL = 0.2  # Towards the cluster's centre, so that a cluster is one region of the map.
ANCHORS = 4  # Any other paper is put beside this many of those.


def lay_out(vectors: np.ndarray, labels: np.ndarray, centres: np.ndarray, seed: int) -> np.ndarray:
    """(n, 2) positions around the origin, at a root mean square distance of 1."""
    n = len(vectors)
    if n < 2:
        return np.zeros((n, 2), dtype=np.float32)
    rng = np.random.default_rng(seed)
    share = np.clip(14 * n**0.5, FEWEST, MOST) / n
    groups = [rows for rows in rows_by_label(labels + 1, len(centres) + 1) if len(rows)]
    samples = [rows[spread(len(rows), int(np.ceil(share * len(rows))))] for rows in groups]
    sample = np.concatenate(samples)
    pulls = np.vstack([PULL * centres, np.zeros_like(vectors[:1])])
    positions = np.empty((n, 2), dtype=np.float32)
    fixed = _tsne(vectors[sample] + pulls[labels[sample]], rng)
    positions[sample] = fixed

    jobs = [(g[b], s) for g, s in zip(groups, samples, strict=True) for b in blocks(len(g))]
    placed = all_in_own_threads(partial(_beside, vectors, positions), jobs)
    positions[np.concatenate(groups)] = np.vstack(placed)
    positions += rng.normal(0, 0.6 * fixed.std() / len(sample) ** 0.5, (n, 2))
    positions[sample] = fixed
    positions -= positions.mean(axis=0)
    return positions / max(np.sqrt(2 * np.mean(positions**2)), 1e-9)


def _tsne(vectors: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    # The noise parts identical papers, and gives every corpus two principal components.
    vectors = np.hstack([vectors, rng.normal(0, 0.01, (len(vectors), 2))])
    vectors -= vectors.mean(axis=0)
    start = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -2:]
    if len(vectors) < 10:
        return start

    from openTSNE import TSNE  # It takes a second to import.

    tsne = TSNE(
        perplexity=min(25, (len(vectors) - 1) // 3),
        initialization=1e-4 * start / start.std(),
        early_exaggeration=2,  # pyright: ignore[reportArgumentType]
        early_exaggeration_iter=50,
        exaggeration=0.7,  # Below 1, clusters spread until they nearly touch.
        n_iter=100,
        theta=0.8,
        neighbors="exact",
        negative_gradient_method="bh",
    )
    return np.asarray(tsne.fit(vectors))


def _beside(
    vectors: np.ndarray, positions: np.ndarray, job: tuple[np.ndarray, np.ndarray]
) -> np.ndarray:
    """Places for some rows: a weighted mean of the positions of their most similar anchors.

    An anchor that t-SNE put far from the most similar one counts less, so no paper lands in a gap.
    """
    rows, anchors = job
    places, values = nearest(vectors[rows], vectors[anchors], min(ANCHORS, len(anchors)))
    around = positions[anchors[places]]
    first = around[np.arange(len(rows)), values.argmax(axis=1)]
    distances = np.sum((around - first[:, None]) ** 2, axis=2)
    weights = 1 / (1.02 - values) / (1 + distances / 9)
    return np.einsum("ij,ijk->ik", weights, around) / weights.sum(axis=1, keepdims=True)
