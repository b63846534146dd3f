"""What each paper is about by itself: its words and references, beside its meaning."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from ...core.kept_arrays import Rows, empty_rows, keep_sparse, stack_sparse
from ...core.workers import in_threads
from ..arrays.regression import fit_ridge
from ..arrays.sparse_rows import Columns, rows_with
from ..arrays.vectors import blocks, centre, fill_rows, inverse, spread, stack_into, unit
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
    vectors: Rows
    """A row for each paper, centred on 0. A paper with no evidence has a row of zeros."""
    words: int
    """The first so many columns come from words and references, and the rest from meaning."""


def content_vectors(evidence: Evidence) -> Content:
    n = len(evidence)
    columns, basis = _word_directions(evidence)
    counts = map(evidence.counts, blocks(n))
    projected = in_threads(_project, counts, evidence.rarities, columns, basis, 0)
    words = stack_into(empty_rows(n, basis.shape[1]), projected)
    centre(words)
    encoded = np.flatnonzero(evidence.meanings.known)
    if len(encoded) < max(min(ENOUGH_SHARE * n, ENOUGH_VECTORS), 2):
        return Content(words, basis.shape[1])

    size = min(MEANING_DIMENSIONS, evidence.meanings.vectors.shape[1])
    content = empty_rows(n, basis.shape[1] + size)
    for rows, meanings in zip(blocks(n), _meanings(evidence, encoded, columns, size), strict=True):
        both = words[rows] * (1 - MEANING_SHARE) ** 0.5, meanings * MEANING_SHARE**0.5
        content[rows] = unit(np.hstack(both))
    return Content(content, basis.shape[1])


def _word_directions(evidence: Evidence) -> tuple[Columns, np.ndarray]:
    """The commonest columns of the profiles, and the leading directions in them."""
    sample = keep_sparse(
        _profiles(evidence, spread(len(evidence), SAMPLE)), evidence.profile_columns
    )
    found = rows_with(sample)
    usable = np.flatnonzero(found > 1)
    commonest = np.sort(usable[np.argsort(-found[usable], kind="stable")[:COLUMNS]])
    columns = Columns(commonest, len(found))
    return columns, _leading_directions(columns.of(sample))


def _profiles(evidence: Evidence, rows: np.ndarray) -> Iterator[csr_array]:
    for part in blocks(len(rows)):
        profiles = evidence.profiles(rows[part])
        profiles.eliminate_zeros()
        yield profiles


def _project(
    counts: Counts, rarities: Rarities, columns: Columns, weights: np.ndarray, short: float
) -> np.ndarray:
    """These papers' profiles times `weights`, at length 1. A row under `short` gets less."""
    projected = columns.of_block(weigh_profiles(counts, rarities)) @ weights
    return projected * inverse(np.maximum(np.linalg.norm(projected, axis=1), short))[:, None]


def _meanings(
    evidence: Evidence, encoded: np.ndarray, columns: Columns, size: int
) -> Iterator[np.ndarray]:
    """The principal directions of the sentence vectors, for each block of papers.

    A paper that was not encoded gets what ridge regression predicts from its words and links.
    """
    vectors = evidence.meanings[encoded]
    vectors -= vectors.mean(axis=0)
    vectors = unit(vectors @ eigh(vectors.T @ vectors)[1][:, -size:])
    parts, known = blocks(len(evidence)), evidence.meanings.known
    if known.all():
        yield from (vectors[rows] for rows in parts)
        return
    examples = map(columns.of_block, _profiles(evidence, encoded))
    weights = fit_ridge(stack_sparse(examples, columns.count), vectors)
    missing = (evidence.counts(rows.start + np.flatnonzero(~known[rows])) for rows in parts)
    results = in_threads(_project, missing, evidence.rarities, columns, weights, WELL_PREDICTED)
    for rows, predicted in zip(parts, results, strict=True):
        block = np.empty((len(known[rows]), size), np.float32)
        block[~known[rows]] = predicted
        block[known[rows]] = vectors[slice(*encoded.searchsorted([rows.start, rows.stop]))]
        yield block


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
