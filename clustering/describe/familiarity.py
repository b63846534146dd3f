"""Tells a paper of another field by its meaning: no papers of this field are near it."""

from functools import partial

import numpy as np

from ..arrays.vectors import fill_rows, nearest, spread

NEAREST = 20
FEWEST = 10  # Fewer papers than this make no field.
FIELD_SAMPLE = 3_000
STRANGE_SHARE = 0.01
"""A stranger is less familiar than all but this share of the field's own papers."""
BAR_LIMITS = (0.45, 0.7)
"""That bar stays within these multiples of their median, as a corpus may hold many strays."""


def nearest_count(papers: int) -> int:
    """Enough neighbours that a few strays cannot vouch for each other."""
    return int(np.clip(papers // 10, 1, NEAREST))


def familiarity(vectors: np.ndarray, field: np.ndarray) -> np.ndarray:
    """For some of a field's papers, the mean cosine with their nearest papers in `field`."""
    found = np.empty(len(vectors), np.float32)
    return fill_rows(found, partial(_familiarity_block, vectors, field), 1024)


def _familiarity_block(vectors: np.ndarray, field: np.ndarray, rows: slice) -> np.ndarray:
    cosines = nearest(vectors[rows], field, nearest_count(len(field)) + 1)[1]
    return np.sort(cosines, axis=1)[:, :-1].mean(axis=1)  # The very nearest may be itself.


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
