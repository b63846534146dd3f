"""A short vector for each paper, close to those of the papers on the same subject."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import eigh

from ...core.kept_arrays import Rows, empty_rows
from ...core.progress import stage
from ..arrays.vectors import passing, stack_into, unit
from .content import content_vectors
from .evidence import Evidence
from .links import Links

DIMENSIONS = 64
HOPS = 10
WIDE_HOPS = 15
PAPERS_PER_HOP = 200  # A smaller corpus gets fewer, as a long walk would end up anywhere in it.


@dataclass(frozen=True)
class Embedding:
    """In both arrays, a paper with no evidence has a row of zeros."""

    content: Rows
    """From each paper's own words, references and meaning."""
    vectors: Rows
    """Averaged with the papers around it. Unit rows."""
    links: Links

    @cached_property
    def surroundings(self) -> Rows:
        """Averaged over a much longer walk, so that the parts of a broad subject are alike."""
        hops = min(WIDE_HOPS, len(self.vectors) // PAPERS_PER_HOP)
        smoothed = self.links.smooth(self.vectors, hops, lazy=False)
        wide = stack_into(empty_rows(*self.vectors.shape), map(unit, smoothed))
        mean = sum(part.sum(axis=0) for part in passing(wide)) / len(wide)
        shifted = ((part - mean) * part.any(axis=1, keepdims=True) for part in passing(wide))
        return stack_into(wide, map(unit, shifted))


def embed(evidence: Evidence, clusters: int = 0) -> Embedding:
    """Many clusters get more dimensions, to tell them apart."""
    with stage("Comparing the papers"):
        content = content_vectors(evidence)
        links = Links.of(evidence, content)
        agreed = agreed_directions(content.vectors, links, max(DIMENSIONS, 2 * clusters))
        smoothed = map(unit, links.smooth(agreed, HOPS))
        return Embedding(content.vectors, stack_into(agreed, smoothed), links)


def agreed_directions(content: Rows, links: Links, count: int) -> Rows:
    """The directions on which linked papers agree, each weighted by how well they do."""
    n, size = content.shape
    agreement = np.zeros((size, size))  # How each column varies with each of the neighbours'.
    for own, around in zip(passing(content), links.neighbours_means(content), strict=True):
        agreement += own.T @ around
    values, directions = eigh((agreement + agreement.T) / 2, scatter(content, ridge=1))
    axes = (directions * np.sqrt(n * np.maximum(values, 1e-4)))[:, -count:].astype(np.float32)
    return stack_into(empty_rows(n, axes.shape[1]), (part @ axes for part in passing(content)))


def scatter(content: Rows, ridge: float) -> np.ndarray:
    """`content.T @ content`, with `ridge` times its mean diagonal added to the diagonal."""
    matrix = np.zeros((content.shape[1], content.shape[1]))
    for part in passing(content):
        matrix += part.T @ part
    return matrix + (ridge * matrix.diagonal().mean() + 1e-9) * np.eye(len(matrix))
