"""Measures of how much papers are cited: the h-index, and impact relative to the year."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from .field import NO_YEAR, Field, papers_per_column


def h_indexes(matrix: csr_array, citations: np.ndarray) -> np.ndarray:
    """For each column, the largest h such that h of its papers have h citations or more."""
    papers, columns = matrix.tocoo().coords
    order = np.lexsort((-citations[papers], columns))
    papers, columns = papers[order], columns[order]
    ranks = np.arange(len(columns)) - np.searchsorted(columns, columns) + 1
    return np.bincount(columns[citations[papers] >= ranks], minlength=matrix.shape[1])


def known_sums(matrix: csr_array, values: np.ndarray) -> np.ndarray:
    """Each column's sum over its papers, or NaN if the values of all of them are NaN."""
    known = matrix.T @ ~np.isnan(values)
    return np.where(known > 0, matrix.T @ np.nan_to_num(values), np.nan)


@dataclass(frozen=True)
class Impact:
    """The citations of a field's papers, beside the mean of the corpus's papers of their years.

    Both are 0 for a paper whose year or count is unknown, so that it adds nothing to a group.
    """

    measure: str
    """Which count is used, in words."""
    observed: np.ndarray
    expected: np.ndarray

    @classmethod
    def of(cls, field: Field) -> "Impact":
        corpus = field.literature.papers
        if np.isnan(corpus.times_cited).mean() <= 0.5:
            measure, counts = "times cited", corpus.times_cited
        else:
            measure, counts = (
                "citations in the corpus",
                papers_per_column(field.literature.citations),
            )
        known = ~np.isnan(counts) & (corpus.years != NO_YEAR)
        counts = np.where(known, counts, 0)
        years = np.unique(corpus.years, return_inverse=True)[1]
        means = np.bincount(years, counts) / np.maximum(np.bincount(years, known), 1)
        return cls(measure, counts[field.rows], (means[years] * known)[field.rows])

    @property
    def explanation(self) -> str:
        if not self.expected.any():
            return ""
        return (
            f"Impact is {self.measure} divided by the mean for the corpus's papers of the same "
            "year, so 1 is average."
        )

    @property
    def of_papers(self) -> np.ndarray:
        return ratio(self.observed, self.expected)

    def of_columns(self, matrix: csr_array) -> np.ndarray:
        """A ratio of sums, so that one lucky citation of a new paper does not decide it."""
        return ratio(matrix.T @ self.observed, matrix.T @ self.expected)


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """NaN where `below` is 0."""
    return above / np.where(below > 0, below, np.nan)
