"""Keep the current clusters, and take from a fresh run only what the votes clearly call for.

With the same papers and seed, a second pass changes nothing.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from ...core.kept_arrays import Rows
from ..arrays.sparse_rows import unit_rows
from ..arrays.vectors import close_gaps, fill_rows, members, totals, unit
from ..embedding.subject_vectors import Embedding
from .partition import classify, fill_empty
from .voting import Votes

# The agreement on two groups of papers is 0 if no voter puts them together, and 1 if all do.
APART = 0.2  # Below this, a part of a cluster is a theme of its own.
TOGETHER = 0.85  # Above this, two clusters are one.
# Where there is no room for a split, two other clusters merge to make room. The agreement on
# those two must be this much higher than that on the parts that are split.
SWAP = 0.45
# Unless it is fixed, the number of clusters may differ from a fresh run's by this factor. So a
# new theme finds room, and excluding a topic splits no other.
SPARE = 1.25
MARGIN = 0.15  # A paper moves for a cosine that is this much higher.
ROUNDS = 30


def warm_start(
    embedding: Embedding, votes: Votes, fresh: np.ndarray, previous: np.ndarray, *, exact: bool
) -> np.ndarray:
    """`previous` has -1 for new papers. With `exact`, there are as many clusters as in `fresh`."""
    labels = previous
    if labels.min() < 0:
        labels = np.where(labels < 0, classify(embedding, labels, labels.max() + 1), labels)
    review = _Review(embedding.vectors, votes.rows, votes.groups(), fresh, votes.k, exact)
    for _ in range(ROUNDS):
        before, labels = labels, review.move_papers(review.reshape(labels))
        if np.array_equal(before, labels):
            break
    return fill_empty(embedding.vectors, labels, votes.k) if exact else labels


@dataclass(frozen=True)
class _Review:
    """Compares the current clusters with a fresh run's k clusters, and with its votes."""

    vectors: Rows
    rows: np.ndarray
    """The papers that the voters saw."""
    ballots: csr_array
    """`Votes.groups` for those papers."""
    fresh: np.ndarray
    """Each paper's cluster in the fresh run."""
    k: int
    exact: bool

    def reshape(self, labels: np.ndarray) -> np.ndarray:
        """Split and merge clusters, one at a time."""
        most = self.k if self.exact else int(SPARE * self.k) + 1
        fewest = self.k if self.exact else self.k / SPARE
        for _ in range(labels.max() + 1 + self.k):
            count = labels.max() + 1
            theme, apart = self._best_split(labels)
            (kept, joined), together = self._best_merge(labels)
            room = count < fewest or (count < most and apart < APART)
            if count > most or (count > self.k and together > TOGETHER):
                labels = np.where(labels == joined, kept, labels)
            elif theme >= 0 and (room or together - apart > SWAP):
                labels = labels if room else np.where(labels == joined, kept, labels)
                labels = np.where(self.fresh == theme, count, labels)
            else:
                break
            labels = close_gaps(labels)
        return labels

    def move_papers(self, labels: np.ndarray) -> np.ndarray:
        """Move the papers that the fresh run puts elsewhere, if they clearly fit better there."""
        k = labels.max() + 1
        centres = unit(totals(self.vectors, labels, k))
        targets = self._overlap(labels).argmax(axis=1)[self.fresh]
        gain = partial(_gain_from_moving, self.vectors, centres, labels, targets)
        moved = fill_rows(np.empty(len(labels)), gain) > MARGIN
        return close_gaps(np.where(moved, targets, labels))

    def _best_split(self, labels: np.ndarray) -> tuple[int, float]:
        """The fresh cluster that best deserves to be split off, or -1, and the agreement on it.

        A current cluster's core is the fresh cluster that it shares most papers with. Any other
        fresh cluster is a candidate. The best agrees least with the core of the cluster it lies in.
        """
        overlap = self._overlap(labels)
        homes, core_of = overlap.argmax(axis=1), overlap.argmax(axis=0)
        candidates = np.setdiff1d(np.arange(self.k), core_of)
        if not len(candidates):
            return -1, 1
        fresh, current = self.fresh[self.rows], labels[self.rows]
        themes = self._profiles(fresh, self.k)
        cores = self._profiles(np.where(core_of[current] == fresh, current, -1), len(core_of))
        agreement = (themes[candidates] * cores[homes[candidates]]).sum(axis=1)
        return int(candidates[agreement.argmin()]), float(agreement.min())

    def _best_merge(self, labels: np.ndarray) -> tuple[tuple[int, int], float]:
        """The two current clusters that the voters most often join, and the agreement on them."""
        profiles = self._profiles(labels[self.rows], labels.max() + 1)
        agreement = (profiles @ profiles.T).toarray()
        np.fill_diagonal(agreement, -1)
        return divmod(int(agreement.argmax()), len(agreement)), float(agreement.max())

    def _overlap(self, labels: np.ndarray) -> np.ndarray:
        """fresh clusters × current clusters: the papers that they share."""
        count = labels.max() + 1
        return np.bincount(self.fresh * count + labels, minlength=self.k * count).reshape(-1, count)

    def _profiles(self, groups: np.ndarray, count: int) -> csr_array:
        """Where the voters put each group's papers. The cosine of two rows is their agreement."""
        return unit_rows(csr_array(members(groups, count).T @ self.ballots))


def _gain_from_moving(
    vectors: Rows, centres: np.ndarray, labels: np.ndarray, targets: np.ndarray, rows: slice
) -> np.ndarray:
    """How much higher these papers' cosines are with their targets than with their clusters."""
    return np.einsum("ij,ij->i", vectors[rows], centres[targets[rows]] - centres[labels[rows]])
