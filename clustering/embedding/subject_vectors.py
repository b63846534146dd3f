"""A short vector for each paper, close to those of the papers on the same subject."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from ...core.progress import stage
from ..arrays.vectors import blocks, in_parallel, inverse, unit
from .content import content_vectors
from .evidence import Evidence
from .links import STRIP, Links

DIMENSIONS = 64
HOPS = 10


@dataclass(frozen=True)
class Embedding:
    """In both arrays, a paper with no evidence has a row of zeros."""

    content: np.ndarray
    """From each paper's own words, references and meaning."""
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
