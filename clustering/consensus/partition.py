"""One partition of all the papers, from the votes on a sample."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from ..arrays.kmeans import kmeans
from ..arrays.vectors import closest, inverse, totals, unit
from ..embedding.subject_vectors import Embedding, scatter
from .voting import GROUPS, NATURAL, READABLE, Merging, Votes, vote

ALIKE = 0.6  # Two clusters with a higher cosine are one subject.
ROUNDS = 2
HOPS = 4
RIDGE = 3


def readable_number(papers: int) -> int:
    """6 clusters for 100 papers, 11 for 1,000, 19 for 10,000, and 40 from 200,000 on."""
    return max(min(round(1.9 * papers**0.25), papers // 5, 40), 1)


def choose_number(embedding: Embedding) -> tuple[int, Merging]:
    """The readable number, or fewer if the corpus has fewer subjects. The same for any seed."""
    most = readable_number(len(embedding.vectors))
    votes = vote(embedding, most, 0, Merging(most, evenness=0, alike=ALIKE), voters=7)
    subjects = int(np.median(votes.labels.max(axis=1))) + 1
    return subjects, NATURAL if subjects < 0.8 * most else READABLE


def partition(embedding: Embedding, votes: Votes, seed: int) -> np.ndarray:
    """Exactly `votes.k` clusters."""
    vectors, k = embedding.vectors, votes.k
    # Hundreds of clusters are too many to reconcile, and too small to have words of their own.
    if k * len(votes.labels) > GROUPS:
        centres = unit(totals(vectors[votes.rows], votes.labels[0], k))
        return fill_empty(vectors, closest(vectors, centres), k)
    labels = np.full(len(vectors), -1)
    labels[votes.rows] = consensus(votes, seed)
    for _ in range(ROUNDS):
        labels = classify(embedding, labels, k)
    return fill_empty(vectors, labels, k)


def consensus(votes: Votes, seed: int) -> np.ndarray:
    """Spectral clustering of the graph that joins each paper to its voters' groups."""
    groups = votes.groups()
    groups = csr_array(groups * np.sqrt(inverse(groups.sum(axis=0))))
    size = groups.shape[1]
    axes = eigh((groups.T @ groups).toarray(), subset_by_index=(size - votes.k, size - 1))[1]
    return kmeans(unit(groups @ axes), votes.k, np.random.default_rng(seed), starts=6)


def classify(embedding: Embedding, labels: np.ndarray, k: int) -> np.ndarray:
    """Learn each cluster's content by ridge regression, then let every paper's surroundings choose.

    This sharpens the borders, and places the papers labelled -1. A paper with no evidence goes
    to the largest cluster.
    """
    content = embedding.content
    sizes = np.bincount(labels + 1, minlength=k + 1)[1:]
    sums = totals(content, labels, k)
    weights = np.linalg.solve(scatter(content, RIDGE), sums.T)
    # Regression favours large clusters, so each is scaled to give its own papers 1 on average.
    typical = np.sum(sums * weights.T, axis=1) * inverse(sizes)
    fits = embedding.links.smooth(content @ (weights * inverse(typical)).astype(np.float32), HOPS)
    fits += np.where(sizes > 0, 1e-6 * sizes / sizes.max(), -np.inf).astype(np.float32)
    return fits.argmax(axis=1)


def fill_empty(vectors: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Give each empty cluster half of the largest, as when papers cannot be told apart."""
    sizes = np.bincount(labels, minlength=k)
    for empty in np.flatnonzero(sizes == 0):
        largest = sizes.argmax()
        rows = np.flatnonzero(labels == largest)
        moved = rows[np.argsort(vectors[rows] @ vectors[rows[0]], kind="stable")[: len(rows) // 2]]
        labels[moved] = empty
        sizes[[largest, empty]] = len(rows) - len(moved), len(moved)
    return labels
