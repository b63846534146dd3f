"""What each paper is about by itself: its words and references, beside its meaning."""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from ...core.workers import in_threads
from ..arrays.regression import fit_ridge
from ..arrays.vectors import blocks, fill_rows, inverse, spread, stack_into, unit
from .evidence import Counts, Evidence, Rarities, weigh_profiles

SAMPLE = 30_000  # Papers that the directions of the words are found from.
COLUMNS = 50_000  # The commonest terms, cited works and neighbours, which alone are used.
WORD_DIMENSIONS = 256
MEANING_DIMENSIONS = 128
MEANING_SHARE = 0.6  # Of a paper's squared length.
# With fewer vectors than both of these, too little can be learnt about the other papers.
ENOUGH_SHARE, ENOUGH_VECTORS = 0.2, 5_000
WELL_PREDICTED = 0.5  # A predicted meaning of this length counts as much as an encoded one.


class Content(NamedTuple):
    vectors: np.ndarray
    """A row for each paper, centred on 0. A paper with no evidence has a row of zeros."""
    words: int
    """The first so many columns come from words and references, and the rest from meaning."""


def content_vectors(evidence: Evidence) -> Content:
    sample = evidence.profiles(spread(len(evidence), SAMPLE))
    sample.eliminate_zeros()
    found = np.bincount(sample.indices, minlength=sample.shape[1])
    columns = np.sort(np.argsort(-found, kind="stable")[: min(COLUMNS, np.sum(found > 1))])
    basis = _leading_directions(sample[:, columns])
    encoded = np.flatnonzero(evidence.meanings.known)
    enough = len(encoded) >= max(min(ENOUGH_SHARE * len(evidence), ENOUGH_VECTORS), 2)
    extra = min(MEANING_DIMENSIONS, evidence.meanings.vectors.shape[1]) if enough else 0

    content = np.empty((len(evidence), basis.shape[1] + extra), dtype=np.float32)
    words, meanings = np.hsplit(content, [basis.shape[1]])
    counts = map(evidence.counts, blocks(len(evidence)))
    stack_into(words, in_threads(_project, counts, evidence.rarities, columns, basis, 0))
    known = np.any(words, axis=1, keepdims=True)
    mean = (words.sum(axis=0, dtype=np.float64) / max(known.sum(), 1)).astype(np.float32)
    np.subtract(words, mean, out=words, where=known)
    if enough:
        _fill_meanings(meanings, evidence, encoded, columns)
        words *= (1 - MEANING_SHARE) ** 0.5
        meanings *= MEANING_SHARE**0.5
        for rows in blocks(len(content)):
            content[rows] = unit(content[rows])
    return Content(content, basis.shape[1])


def _project(
    counts: Counts, rarities: Rarities, columns: np.ndarray, weights: np.ndarray, short: float
) -> np.ndarray:
    """These papers' profiles times `weights`, at length 1. A row under `short` gets less."""
    projected = weigh_profiles(counts, rarities)[:, columns] @ weights
    return projected * inverse(np.maximum(np.linalg.norm(projected, axis=1), short))[:, None]


def _fill_meanings(
    out: np.ndarray, evidence: Evidence, encoded: np.ndarray, columns: np.ndarray
) -> None:
    """The principal directions of the sentence vectors.

    A paper that was not encoded gets what ridge regression predicts from its words and links.
    """
    vectors = evidence.meanings[encoded]
    vectors -= vectors.mean(axis=0)
    vectors = unit(vectors @ eigh(vectors.T @ vectors)[1][:, -out.shape[1] :])
    out[encoded] = vectors
    if len(missing := np.flatnonzero(~evidence.meanings.known)):
        weights = fit_ridge(evidence.profiles(encoded)[:, columns], vectors)
        shared = evidence.rarities, columns, weights, WELL_PREDICTED
        parts = [missing[part] for part in blocks(len(missing))]
        results = in_threads(_project, map(evidence.counts, parts), *shared)
        for rows, predicted in zip(parts, results, strict=True):
            out[rows] = predicted


def _leading_directions(matrix: csr_array) -> np.ndarray:
    """The span of the first right singular vectors (Halko, Martinsson and Tropp, 2011).

    scikit-learn's takes 30% longer (`benchmarks.quality libraries`), and its sparse products
    use only one core.
    """
    if not matrix.nnz:
        return np.zeros((matrix.shape[1], 1), dtype=np.float32)
    transposed = csr_array(matrix.T)
    shape = (matrix.shape[0], min(WORD_DIMENSIONS, *matrix.shape))
    basis = _times(transposed, np.random.default_rng(0).standard_normal(shape, dtype=np.float32))
    for _ in range(2):
        basis = _times(transposed, _orthonormal(_times(matrix, basis)))
    return _orthonormal(basis)


def _times(matrix: csr_array, vectors: np.ndarray) -> np.ndarray:
    product = np.empty((matrix.shape[0], vectors.shape[1]), dtype=np.float32)
    return fill_rows(product, partial(_rows_times, matrix, vectors), 1024)


def _rows_times(matrix: csr_array, vectors: np.ndarray, rows: slice) -> np.ndarray:
    return matrix[rows] @ vectors


def _orthonormal(vectors: np.ndarray) -> np.ndarray:
    values, directions = eigh((vectors.T @ vectors).astype(np.float64))
    kept = values > 1e-6 * values[-1]
    return vectors @ (directions[:, kept] / np.sqrt(values[kept])).astype(np.float32)
