"""What each paper is about by itself: its words and references, beside its meaning."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from ..arrays.regression import fit_ridge
from ..arrays.vectors import blocks, fill_rows, in_parallel, spread, unit
from .evidence import Evidence

SAMPLE = 30_000
COLUMNS = 50_000
WORD_DIMENSIONS = 256
MEANING_DIMENSIONS = 128
MEANING_SHARE = 0.6  # Of a paper's squared length.
# With fewer vectors than both of these, too little can be learnt about the other papers.
ENOUGH_SHARE, ENOUGH_VECTORS = 0.2, 5_000
WELL_PREDICTED = 0.5  # A predicted meaning of this length counts as much as an encoded one.


def content_vectors(evidence: Evidence) -> np.ndarray:
    """A row for each paper, centred on 0. A paper with no evidence has a row of zeros."""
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
    fill_rows(words, lambda rows: unit(evidence.profiles(rows)[:, columns] @ basis))
    known = np.any(words, axis=1, keepdims=True)
    mean = (words.sum(axis=0, dtype=np.float64) / max(known.sum(), 1)).astype(np.float32)
    np.subtract(words, mean, out=words, where=known)
    if enough:
        _fill_meanings(meanings, evidence, encoded, columns)
        words *= (1 - MEANING_SHARE) ** 0.5
        meanings *= MEANING_SHARE**0.5
        fill_rows(content, lambda rows: unit(content[rows]))
    return content


def _fill_meanings(
    out: np.ndarray, evidence: Evidence, encoded: np.ndarray, columns: np.ndarray
) -> None:
    """The principal directions of the sentence vectors.

    A paper that was not encoded gets what ridge regression predicts from its words and links.
    """
    vectors = evidence.meanings[encoded]
    vectors -= vectors.mean(axis=0)
    vectors = unit(vectors @ eigh(vectors.T @ vectors)[1][:, -out.shape[1] :])
    if len(encoded) < len(evidence):
        weights = fit_ridge(evidence.profiles(encoded)[:, columns], vectors)
        missing = np.flatnonzero(~evidence.meanings.known)

        def predict(part: slice) -> None:
            predicted = evidence.profiles(missing[part])[:, columns] @ weights
            lengths = np.maximum(np.linalg.norm(predicted, axis=1), WELL_PREDICTED)
            out[missing[part]] = predicted / lengths[:, None]

        in_parallel(predict, blocks(len(missing)))
    out[encoded] = vectors


def _leading_directions(matrix: csr_array) -> np.ndarray:
    """The span of the first right singular vectors (Halko, Martinsson and Tropp, 2011)."""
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
    return fill_rows(product, lambda rows: matrix[rows] @ vectors, 1024)


def _orthonormal(vectors: np.ndarray) -> np.ndarray:
    values, directions = eigh((vectors.T @ vectors).astype(np.float64))
    kept = values > 1e-6 * values[-1]
    return vectors @ (directions[:, kept] / np.sqrt(values[kept])).astype(np.float32)
