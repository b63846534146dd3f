"""A short vector for each paper, close to those of the papers on the same subject."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.linalg import eigh

from ...core.progress import stage
from ..arrays.vectors import blocks, in_parallel, inverse, unit
from .content import content_vectors
from .evidence import Evidence
from .links import STRIP, Links

DIMENSIONS = 64
HOPS = 10
WIDE_HOPS = 15
PAPERS_PER_HOP = 200  # A smaller corpus gets fewer, as a long walk would end up anywhere in it.


@dataclass(frozen=True)
class Embedding:
    """In both arrays, a paper with no evidence has a row of zeros."""

    content: np.ndarray
    """From each paper's own words, references and meaning."""
    vectors: np.ndarray
    """Averaged with the papers around it. Unit rows."""
    links: Links

    @cached_property
    def surroundings(self) -> np.ndarray:
        """Averaged over a much longer walk, so that the parts of a broad subject are alike."""
        hops = min(WIDE_HOPS, len(self.vectors) // PAPERS_PER_HOP)
        wide = unit(self.links.smooth(self.vectors, hops, lazy=False))
        known = wide.any(axis=1, keepdims=True)
        return unit(np.subtract(wide, wide.mean(axis=0), out=wide, where=known))


def embed(evidence: Evidence, clusters: int = 0) -> Embedding:
    """Many clusters get more dimensions, to tell them apart."""
    with stage("Comparing the papers"):
        content = content_vectors(evidence)
        links = Links.of(evidence, content)
        agreed = agreed_directions(content.vectors, links, max(DIMENSIONS, 2 * clusters))
        return Embedding(content.vectors, unit(links.smooth(agreed, HOPS)), links)


def agreed_directions(content: np.ndarray, links: Links, count: int) -> np.ndarray:
    """The directions on which linked papers agree, each weighted by how well they do."""
    strips = in_parallel(partial(_agreement, content, links), blocks(content.shape[1], STRIP))
    agreement = np.hstack(strips).astype(np.float64)
    values, directions = eigh((agreement + agreement.T) / 2, scatter(content, ridge=1))
    weights = np.sqrt(len(content) * np.maximum(values, 1e-4))
    return content @ (directions * weights)[:, -count:].astype(np.float32)


def _agreement(content: np.ndarray, links: Links, strip: slice) -> np.ndarray:
    """How each column of the papers varies with these columns of their mean neighbours."""
    return content.T @ (inverse(links.degrees)[:, None] * (links @ content[:, strip]))


def scatter(content: np.ndarray, ridge: float) -> np.ndarray:
    """`content.T @ content`, with `ridge` times its mean diagonal added to the diagonal."""
    matrix = (content.T @ content).astype(np.float64)
    return matrix + (ridge * matrix.diagonal().mean() + 1e-9) * np.eye(len(matrix))
