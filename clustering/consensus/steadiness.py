"""How firm each cluster is, from how often the voters drew it the same way."""

import numpy as np

from ..arrays.vectors import inverse, members
from .voting import Votes

FIRM, LOOSE = 0.75, 0.55
BLURRED = 0.1  # The least share of the votes that must put two clusters' papers together.


def measure_steadiness(votes: Votes, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's steadiness from 0 to 1, and the cluster that it blurs into or -1.

    Steadiness is the Jaccard index of the cluster and a voter's most similar group, averaged over
    the voters. A cluster too small to be in the voters' sample has NaN.
    """
    k = int(labels.max(initial=-1)) + 1
    if not k:
        return np.empty(0), np.empty(0, np.int64)
    clusters = members(labels[votes.rows], k)
    sizes = clusters.sum(axis=0)[:, None]
    agreement, together = np.zeros(k), np.zeros((k, k), np.float32)
    for ballot in votes.labels:
        shared = (clusters.T @ members(ballot, votes.k)).toarray()
        agreement += (shared * inverse(sizes + shared.sum(axis=0) - shared)).max(axis=1)
        shares = shared * inverse(sizes)
        together += shares @ shares.T  # The chance that a paper of each is in one group.
    np.fill_diagonal(together, 0)
    blurred = together.max(axis=1) >= BLURRED * len(votes.labels)
    steadiness = np.where(sizes[:, 0] > 0, np.minimum(agreement / len(votes.labels), 1), np.nan)
    return steadiness, np.where(blurred, together.argmax(axis=1), -1)


def in_words(steadiness: float) -> str:
    return "firm" if steadiness >= FIRM else "fairly firm" if steadiness >= LOOSE else "loose"
