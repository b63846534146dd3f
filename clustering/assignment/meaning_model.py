"""What a run keeps of its papers' sentence vectors, so that a new paper's can speak for it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import softmax

from ..arrays.vectors import nearest, totals, unit
from ..describe.familiarity import FEWEST, familiarity, least_familiarity, nearest_count

LANDMARKS = 10_000
MEASURED = 1_000  # Landmarks on which the bar for a stranger is set.
SHARPNESS = 15  # A neighbour whose cosine is lower by 0.05 has about half the say.


@dataclass(frozen=True)
class MeaningModel:
    """k clusters, and vectors of d dimensions. Every field is stored as an array."""

    centre: np.ndarray
    """(d,) the mean vector."""
    regression: np.ndarray
    """(d, k) the weights of a ridge regression from a vector, less the centre, to its cluster."""
    landmarks: np.ndarray
    """(m, d) the vectors of a sample of the papers, each scaled to fit into int8."""
    labels: np.ndarray
    """(m,) their clusters."""
    least_familiarity: np.ndarray
    """One number: a paper that is further than this from the landmarks is from another field."""
    weights: np.ndarray
    """(7,) how much each of `Model.signals` counts, and then each of the two from `read`."""
    least_support: np.ndarray
    """(3, 2) as in `Model`, under these weights."""

    @classmethod
    def fit(
        cls, vectors: np.ndarray, labels: np.ndarray, k: int, weights: np.ndarray
    ) -> Self | None:
        """From papers in random order. None if they are too few to learn from."""
        if len(vectors) < FEWEST:
            return None
        centre = vectors.mean(axis=0)
        centred = vectors - centre
        scatter = centred.T @ centred + np.eye(len(centre), dtype=np.float32)
        sample = vectors[:LANDMARKS]
        return cls(
            centre=centre,
            regression=np.linalg.solve(scatter, totals(centred, labels, k).T),
            landmarks=np.round(127 * sample / abs(sample).max(axis=1)[:, None]).astype(np.int8),
            labels=labels[:LANDMARKS].astype(np.int32),
            least_familiarity=np.array(least_familiarity(familiarity(sample[:MEASURED], sample))),
            weights=weights,
            least_support=np.zeros((3, 2)),
        )

    def read(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(n, k, 2) the case for each cluster, and (n,) whether the paper is from another field.

        The two signals are the regression's, and the votes of the nearest landmarks.
        """
        landmarks = unit(self.landmarks.astype(np.float32))
        places, cosines = nearest(vectors, landmarks, nearest_count(len(landmarks)))
        votes = np.zeros((len(vectors), self.regression.shape[1]), np.float32)
        papers = np.arange(len(vectors))[:, None]
        np.add.at(votes, (papers, self.labels[places]), softmax(SHARPNESS * cosines, axis=1))
        signals = np.dstack([(vectors - self.centre) @ self.regression, votes])
        return signals, cosines.mean(axis=1) < self.least_familiarity
