"""Witsenburg's method: agglomerative clustering by content, contextual or combined similarity."""

from collections.abc import Iterable
from math import isqrt
from typing import Any

import numpy as np
import psutil
from scipy.cluster import hierarchy

from ..core.errors import BadValueError
from .corpus import Corpus
from .linkage.similarity import Similarity, word_vectors
from .linkage.tree_cut import size_aware_cut

SIMILARITIES = ("content", "contextual", "combined")
MAX_PAPERS = {"average": 120_000, "ward": 25_000, "centroid": 25_000}
SMALL = 4_000  # Up to here, scipy on all the distances finishes before numba has compiled.
BLOCK = 128


def cluster_by_similarity(
    corpus: Corpus,
    clusters: int,
    *,
    similarity: str = "combined",
    content_weight: float = 0.5,
    linkage: str = "average",
    stop_words: Iterable[str] = (),
) -> tuple[np.ndarray, np.ndarray]:
    """Each paper's cluster, numbered from the largest, and the dendrogram in scipy's format."""
    check_size(len(corpus), linkage)
    return cluster_matrices(
        word_vectors(corpus, stop_words),
        corpus.citations,
        clusters,
        similarity=similarity,
        content_weight=content_weight,
        linkage=linkage,
    )


def cluster_matrices(
    words: Any,
    citations: Any,
    clusters: int,
    *,
    similarity: str = "combined",
    content_weight: float = 0.5,
    linkage: str = "average",
) -> tuple[np.ndarray, np.ndarray]:
    """The same on dense or sparse matrices: papers × words, and n × n citations or None."""
    if similarity not in SIMILARITIES:
        raise BadValueError(
            f"There is no similarity {similarity!r}. Use {', '.join(SIMILARITIES)}."
        )
    measure = Similarity.of(words, citations, content_weight)
    measure = measure.weighted({"content": 1, "contextual": 0}.get(similarity, content_weight))
    n = len(measure)
    if n == 0:
        raise BadValueError("There are no papers to cluster. Load some first.")
    if not 1 <= clusters <= n:
        raise BadValueError(f"{n:,} papers cannot form {clusters:,} clusters. Ask for 1 to {n:,}.")
    if n > 1 and measure.words.nnz == 0:
        raise BadValueError(
            f"No two papers share a word, so every {similarity} similarity is 0. "
            "Load titles or abstracts, or use the method auto, which can work from citations."
        )
    dendrogram = build_dendrogram(measure, linkage)
    return size_aware_cut(dendrogram, clusters, measure), dendrogram


def check_size(papers: int, linkage: str = "average") -> None:
    """Refuse a corpus that this linkage cannot finish in reasonable time and memory."""
    if linkage not in MAX_PAPERS:
        raise BadValueError(f"There is no linkage {linkage!r}. Use {', '.join(MAX_PAPERS)}.")
    limit, instead = MAX_PAPERS[linkage], "the method auto"
    if linkage != "average":
        # scipy holds two copies of the n²/2 distances. They may take half of the memory.
        limit = min(limit, isqrt(psutil.virtual_memory().total // 16))
        instead += ", or average linkage"
    if papers > limit:
        raise BadValueError(
            f"{linkage.capitalize()} linkage takes at most {limit:,} papers, and there are "
            f"{papers:,}. Use {instead}."
        )


def build_dendrogram(similarity: Similarity, linkage: str = "average") -> np.ndarray:
    """Average linkage merges at `1 - s`; Ward and centroid use `√(2 - 2s)`, as for unit vectors."""
    n = len(similarity)
    check_size(n, linkage)
    if n < 2:
        return np.empty((0, 4))
    if linkage == "average" and n > SMALL:
        from .linkage.average_linkage import average_linkage

        return average_linkage(similarity)
    distances = _condensed_distances(similarity)
    if linkage != "average":
        distances *= 2
        np.sqrt(distances, out=distances)
    return hierarchy.linkage(distances, linkage)  # pyright: ignore[reportArgumentType]


def _condensed_distances(similarity: Similarity) -> np.ndarray:
    n = len(similarity)
    distances, filled = np.empty(n * (n - 1) // 2), 0
    for rows in np.split(np.arange(n), range(BLOCK, n, BLOCK)):
        above_diagonal = similarity.to_papers(rows).T[np.arange(n) > rows[:, None]]
        distances[filled : filled + len(above_diagonal)] = (1 - above_diagonal).clip(0)
        filled += len(above_diagonal)
    return distances
