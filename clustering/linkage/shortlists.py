"""Each cluster's most similar clusters, and a floor that no unlisted cluster is above.

An entry is one integer. Its high bits hold the similarity, to 12 decimals, and its low bits the
XOR of the two clusters' numbers. The XOR is the same from either side, so two clusters break a tie
in the same way, and a group of equally similar clusters pairs off in one round.
"""

import numpy as np
from numba import njit

LENGTH = 32
WAITING_SHARE = 0.85  # An empty list waits while its floor is below this quantile of the best.
EMPTY = 0
SCALE = 2.0**41
BITS = 20  # Enough for a million papers.
MASK = 2**BITS - 1


class Shortlists:
    """For clusters numbered below n."""

    def __init__(self, n: int) -> None:
        self._entries = np.full((n, LENGTH), EMPTY, np.int64)
        self._floors = np.full(n, EMPTY, np.int64)

    def enter(self, clusters: np.ndarray, others: np.ndarray, values: np.ndarray) -> None:
        """Offer each of `others` to the list of its cluster. The three arrays broadcast."""
        values = np.atleast_2d(values)
        clusters, others = (np.broadcast_to(each, values.shape) for each in (clusters, others))
        _enter(clusters, others, values, self._entries, self._floors)

    def reopen_empty(self, live: np.ndarray) -> np.ndarray:
        """The places in `live` of the clusters that need all their similarities entered.

        An empty list with a low floor can wait: its cluster is not among the next to merge.
        """
        best = self._entries.max(axis=1)[live]
        bar = np.quantile(best, WAITING_SHARE, method="lower")
        empty = np.flatnonzero((best == EMPTY) & (self._floors[live] >= bar))
        self._floors[live[empty]] = EMPTY
        return empty

    def nearest(self) -> tuple[np.ndarray, np.ndarray]:
        """Each cluster's most similar one, and that similarity. An empty list gives itself, -1."""
        best = self._entries.max(axis=1)
        steps = np.where(best == EMPTY, 0, ~best & MASK)
        return np.arange(len(best)) ^ steps, (best >> BITS) / SCALE - 1

    def merge(self, kept: np.ndarray, gone: np.ndarray, kept_shares: np.ndarray) -> np.ndarray:
        """Take out the entries that these merges change. Returns their (cluster, other) pairs.

        An average of similarities below the floors is below the average of the floors, so
        entering those pairs anew, under their new numbers, makes the lists whole again.
        """
        floors = self._floors
        floors[kept] = kept_shares * floors[kept] + (1 - kept_shares) * floors[gone]
        merged = np.zeros(len(floors), bool)
        merged[kept] = merged[gone] = True
        clusters, places = np.nonzero(self._entries)
        others = clusters ^ (~self._entries[clusters, places] & MASK)
        changed = merged[clusters] | merged[others]
        self._entries[clusters[changed], places[changed]] = EMPTY
        return np.column_stack([clusters[changed], others[changed]])


@njit(cache=True, nogil=True)
def _enter(
    clusters: np.ndarray,
    others: np.ndarray,
    values: np.ndarray,
    entries: np.ndarray,
    floors: np.ndarray,
) -> None:
    """An entry above the floor competes with the worst one, and the loser raises the floor."""
    for i in range(values.shape[0]):
        for j in range(values.shape[1]):
            cluster, other = clusters[i, j], others[i, j]
            entry = int((values[i, j] + 1) * SCALE + 0.5) << BITS | (~(cluster ^ other) & MASK)
            if entry > floors[cluster] and cluster != other:
                worst = 0
                for place in range(LENGTH):
                    if entries[cluster, place] < entries[cluster, worst]:
                        worst = place
                floors[cluster] = max(floors[cluster], min(entry, entries[cluster, worst]))
                entries[cluster, worst] = max(entry, entries[cluster, worst])
