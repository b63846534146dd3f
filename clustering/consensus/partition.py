"""One partition of all the papers, from the votes on a sample."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.special import softmax

from ...core.kept_arrays import Rows, empty_rows
from ...core.workers import in_threads
from ..arrays.kmeans import kmeans
from ..arrays.vectors import blocks, closest, fill_rows, inverse, spread, stack_into, totals, unit
from ..embedding.subject_vectors import Embedding, scatter
from .voting import GROUPS, NATURAL, READABLE, Merging, Votes, vote

ALIKE = 0.6  # Two clusters with a higher cosine are one subject.
ROUNDS = 2  # Of `classify`, whose settings follow.
SAMPLE = 30_000
RIDGE = 3
SHARPNESS = 4
HOPS = 4
CENTRE_WEIGHT = 1.25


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
    """Learn each cluster's content, then let every paper and its neighbours choose a cluster.

    This sharpens the borders, and places the papers labelled -1. The classifier is Fisher's linear
    discriminant. A paper with no evidence goes to the largest cluster.
    """
    content, vectors = embedding.content, embedding.vectors
    sizes = np.bincount(labels + 1, minlength=k + 1)[1:]
    means = totals(content, labels, k) * inverse(sizes)[:, None]
    placed = np.flatnonzero(labels >= 0)
    rows = placed[spread(len(placed), SAMPLE)]
    weights = np.linalg.solve(scatter(content[rows] - means[labels[rows]], RIDGE), means.T)
    typical = np.sum(means * weights.T, axis=1)  # What each cluster's own papers score on average.
    scale = SHARPNESS / (typical[sizes > 0].mean() + 1e-12)
    offsets = np.where(sizes > 0, -scale * typical / 2, -np.inf)
    parts = (content[rows] for rows in blocks(len(content)))
    chances = in_threads(_chances, parts, (scale * weights).astype(np.float32), offsets)
    fits = stack_into(empty_rows(len(labels), k), chances)
    stack_into(fits, embedding.links.smooth(fits, HOPS))
    # Averaging dilutes a small cluster most. Making up for a part of that keeps it from vanishing.
    boosts = np.sqrt(inverse(totals(fits, labels, k).diagonal() * inverse(sizes)))
    # Without links, a paper's content counts for too much, so the nearest centre has a say too.
    centres = CENTRE_WEIGHT * unit(totals(vectors, labels, k))
    priors = np.where(sizes > 0, 1e-6 * sizes / sizes.max(), -np.inf).astype(np.float32)

    def choose(rows: slice) -> np.ndarray:
        by_centre = embedding.links.unlinked[rows, None] * (vectors[rows] @ centres.T)
        return (fits[rows] * boosts + by_centre + priors).argmax(axis=1)

    return fill_rows(np.empty(len(labels), np.int64), choose)


def _chances(content: np.ndarray, weights: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Each paper's chance of each cluster, by its own content. Zeros if it has none."""
    return softmax(content @ weights + offsets, axis=1) * content.any(axis=1, keepdims=True)


def fill_empty(vectors: Rows, labels: np.ndarray, k: int) -> np.ndarray:
    """Give each empty cluster half of the largest, as when papers cannot be told apart."""
    sizes = np.bincount(labels, minlength=k)
    for empty in np.flatnonzero(sizes == 0):
        largest = sizes.argmax()
        rows = np.flatnonzero(labels == largest)
        inner = vectors[rows]
        moved = rows[np.argsort(inner @ inner[0], kind="stable")[: len(rows) // 2]]
        labels[moved] = empty
        sizes[[largest, empty]] = len(rows) - len(moved), len(moved)
    return labels
