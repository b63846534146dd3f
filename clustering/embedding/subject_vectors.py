"""A short vector for each paper, close to those of the papers on the same subject."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from ...core.progress import stage
from ..arrays.vectors import blocks, fill_rows, in_parallel, inverse, spread, unit
from .evidence import Evidence
from .links import STRIP, Links

SAMPLE = 30_000
COLUMNS = 50_000
CONTENT_DIMENSIONS = 256
DIMENSIONS = 64
HOPS = 10


@dataclass(frozen=True)
class Embedding:
    """In both arrays, a paper with no evidence has a row of zeros."""

    content: np.ndarray
    """From each paper's own words and references."""
    vectors: np.ndarray
    """Averaged with the papers around it. Unit rows."""
    links: Links


def embed(evidence: Evidence, clusters: int = 0) -> Embedding:
    """Many clusters get more dimensions, to tell them apart."""
    with stage("Comparing the papers"):
        content = content_vectors(evidence)
        links = Links.of(evidence, content)
        agreed = agreed_directions(content, links, max(DIMENSIONS, 2 * clusters))
        return Embedding(content, unit(links.smooth(agreed, HOPS)), links)


def content_vectors(evidence: Evidence) -> np.ndarray:
    """Latent semantic analysis, fitted on a sample: unit rows, then centred."""
    sample = evidence.profiles(spread(len(evidence), SAMPLE))
    sample.eliminate_zeros()
    found = np.bincount(sample.indices, minlength=sample.shape[1])
    columns = np.sort(np.argsort(-found, kind="stable")[: min(COLUMNS, np.sum(found > 1))])
    basis = _leading_directions(sample[:, columns])
    content = np.empty((len(evidence), basis.shape[1]), dtype=np.float32)
    fill_rows(content, lambda rows: unit(evidence.profiles(rows)[:, columns] @ basis))
    known = np.any(content, axis=1, keepdims=True)
    mean = (content.sum(axis=0, dtype=np.float64) / max(known.sum(), 1)).astype(np.float32)
    return np.subtract(content, mean, out=content, where=known)


def _leading_directions(matrix: csr_array) -> np.ndarray:
    """The span of the first right singular vectors (Halko, Martinsson and Tropp, 2011)."""
    if not matrix.nnz:
        return np.zeros((matrix.shape[1], 1), dtype=np.float32)
    transposed = csr_array(matrix.T)
    shape = (matrix.shape[0], min(CONTENT_DIMENSIONS, *matrix.shape))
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


def agreed_directions(content: np.ndarray, links: Links, count: int) -> np.ndarray:
    """The directions on which linked papers agree, each weighted by how well they do."""
    size = content.shape[1]
    share = inverse(links.degrees)[:, None]
    strips = in_parallel(
        lambda strip: content.T @ (share * (links @ content[:, strip])), blocks(size, STRIP)
    )
    agreement = np.hstack(strips).astype(np.float64)
    values, directions = eigh((agreement + agreement.T) / 2, scatter(content, ridge=1))
    weights = np.sqrt(len(content) * np.maximum(values, 1e-4))
    return content @ (directions * weights)[:, -count:].astype(np.float32)


def scatter(content: np.ndarray, ridge: float) -> np.ndarray:
    """`content.T @ content`, with `ridge` times its mean diagonal added to the diagonal."""
    matrix = (content.T @ content).astype(np.float64)
    return matrix + (ridge * matrix.diagonal().mean() + 1e-9) * np.eye(len(matrix))
