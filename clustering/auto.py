"""The default method, from a corpus or from plain matrices. See docs/how-it-works.md."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from ..core.errors import BadValueError
from ..core.progress import stage
from .arrays.vectors import by_size, close_gaps
from .consensus.partition import choose_number, partition
from .consensus.steadiness import measure_steadiness
from .consensus.voting import NATURAL, Votes, vote
from .consensus.warm_start import warm_start
from .corpus import Corpus
from .describe.mapping import describe, gather_evidence
from .embedding.evidence import Evidence
from .embedding.subject_vectors import embed
from .field_map import FieldMap
from .meanings import Meanings


def cluster_papers(
    corpus: Corpus,
    clusters: int | None = None,
    *,
    seed: int = 0,
    stop_words: Iterable[str] = (),
    previous: np.ndarray | None = None,
) -> FieldMap:
    """Cluster, name and map a corpus. Without `clusters`, it picks a readable number.

    `previous` starts from an earlier result: each paper's cluster in it, or -1 for a new paper.
    """
    _check(len(corpus), clusters, previous)
    stop_words = tuple(stop_words)
    with threadpool_limits(1):
        evidence = gather_evidence(corpus, stop_words)
        vectors, labels, votes = find_clusters(evidence, clusters, seed, previous)
        field_map = describe(corpus, evidence, vectors, labels, seed, stop_words)
        steadiness, blurs_into = measure_steadiness(votes, labels)
        return replace(field_map, steadiness=steadiness, blurs_into=blurs_into)


def cluster_graph(
    words: Any, citations: Any, clusters: int | None = None, *, seed: int = 0
) -> np.ndarray:
    """Each paper's cluster, from dense or sparse matrices. Either one can be None.

    `words` is papers × words, of counts or ones. `citations` is papers × papers, and its
    direction is ignored.

    >>> cluster_graph([[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1]], None, 2).tolist()
    [0, 0, 1]
    """
    if words is None and citations is None:
        raise BadValueError("There is nothing to cluster. Give words, citations or both.")
    n = csr_array(citations if words is None else words).shape[0]
    counts: Any = csr_array((n, 0) if words is None else words, dtype=np.float32, copy=True)
    links: Any = csr_array((n, n) if citations is None else citations, dtype=np.float32)
    if links.shape != (n, n):
        raise BadValueError(f"The citations of {n} papers must be {n} × {n}, not {links.shape}.")
    if not np.all(np.isfinite(counts.data) & (counts.data >= 0)):
        raise BadValueError("The words hold a negative or missing value. Give counts or ones.")
    _check(n, clusters, None)
    counts.sum_duplicates()
    counts.eliminate_zeros()
    links = abs(links) + abs(links.T)
    links.setdiag(0)
    adjacency = (links > 0).astype(np.float32)
    nothing: Any = csr_array(counts.shape, dtype=np.float32)
    with threadpool_limits(1):
        evidence = Evidence.of(counts, nothing, nothing[:, :0], adjacency, Meanings.none(n))
        return evidence.restore(find_clusters(evidence, clusters, seed)[1])


def find_clusters(
    evidence: Evidence, clusters: int | None, seed: int, previous: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, Votes]:
    """The papers' vectors and clusters, and the votes behind them, in the order of `evidence`."""
    embedding = embed(evidence, clusters or 0)
    if not len(evidence):
        nobody = np.zeros(0, dtype=np.int64)
        return embedding.vectors[:], nobody, Votes(0, nobody, nobody.reshape(0, 0))
    with stage("Finding the clusters"):
        k, merging = (clusters, NATURAL) if clusters else choose_number(embedding)
        votes = vote(embedding, k, seed, merging)
        labels = by_size(partition(embedding, votes, seed))
        if previous is not None and np.any(np.asarray(previous) >= 0):
            start = close_gaps(np.asarray(previous)[evidence.order])
            labels = warm_start(embedding, votes, labels, start, exact=clusters is not None)
    vectors = embedding.vectors
    del embedding  # Its links go before the vectors are read into memory.
    return vectors[:], labels, votes


def _check(papers: int, clusters: int | None, previous: np.ndarray | None) -> None:
    if clusters is not None and clusters < 1:
        raise BadValueError(f"The number of clusters is {clusters}. Ask for 1 or more.")
    if clusters is not None and clusters > papers:
        raise BadValueError(f"{papers} papers cannot make {clusters} clusters. Ask for fewer.")
    if previous is not None and len(previous) != papers:
        raise BadValueError(f"`previous` has {len(previous)} entries for {papers} papers.")
