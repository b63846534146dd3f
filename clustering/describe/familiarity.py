"""Tells a paper of another field by its meaning: no papers of this field are near it."""

import numpy as np

from ..arrays.vectors import fill_rows, nearest, spread

NEAREST = 20
FEWEST = 10  # Fewer papers than this make no field.
FIELD_SAMPLE = 3_000
STRANGE_SHARE = 0.01
"""The bar is the familiarity that all but this share of the field's own papers reach..."""
BAR_LIMITS = (0.45, 0.7)
"""...within these parts of their median, as a corpus may hold many strays or none."""


def nearest_count(papers: int) -> int:
    """Enough neighbours that a few strays cannot vouch for each other."""
    return int(np.clip(papers // 10, 1, NEAREST))


def familiarity(vectors: np.ndarray, field: np.ndarray) -> np.ndarray:
    """Each of the field's own papers' mean cosine with its nearest others in a sample of it."""

    def measure(rows: slice) -> np.ndarray:
        cosines = nearest(vectors[rows], field, nearest_count(len(field)) + 1)[1]
        return np.sort(cosines, axis=1)[:, :-1].mean(axis=1)  # The very nearest may be itself.

    return fill_rows(np.empty(len(vectors), np.float32), measure, 1024)


def least_familiarity(familiarities: np.ndarray) -> float:
    """Below this, a paper is a stranger to the field whose own papers have these values."""
    lowest, highest = np.median(familiarities) * np.array(BAR_LIMITS)
    return float(
        np.clip(np.quantile(familiarities, STRANGE_SHARE, method="lower"), lowest, highest)
    )


def find_strangers(vectors: np.ndarray) -> np.ndarray:
    """Which of a corpus's papers belong to another field. They come in a shuffled order."""
    if len(vectors) < FEWEST:
        return np.zeros(len(vectors), bool)
    found = familiarity(vectors, vectors[spread(len(vectors), FIELD_SAMPLE)])
    return found < least_familiarity(found)
