"""All that a run says about a partition: scores, subclusters, a tree, names and a map."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from scipy.cluster.hierarchy import linkage
from threadpoolctl import threadpool_limits

from ...core.errors import BadValueError
from ...core.progress import stage
from ...core.workers import all_in_own_threads
from ..arrays.kmeans import kmeans
from ..arrays.vectors import (
    by_size,
    close_gaps,
    fill_rows,
    rows_by_label,
    spread,
    totals,
    unit,
)
from ..corpus import Corpus
from ..embedding.evidence import Evidence
from ..embedding.subject_vectors import embed
from ..field_map import FieldMap
from ..meanings import Meanings
from ..text.paper_terms import paper_terms
from .familiarity import find_strangers
from .layout import lay_out
from .names import name_clusters

# A paper gets a second cluster if that centre has this share of the first one's cosine, and is at
# most twice as far away.
BETWEEN = 0.75
POOR_FIT = 0.4  # A paper fits poorly with less than this share of its cluster's mean score.
LARGE = 20  # Papers in the smallest cluster that is divided.
MOST_SUBCLUSTERS = 8
SUBCLUSTER_SAMPLE = 3000


def map_partition(
    corpus: Corpus, labels: np.ndarray, *, seed: int = 0, stop_words: Iterable[str] = ()
) -> FieldMap:
    """Describe clusters that were made elsewhere. A paper labelled -1 stays in none.

    Labels from 0 to k-1 are kept; gaps in the numbering are closed.
    """
    labels, stop_words = np.asarray(labels, dtype=np.int64), tuple(stop_words)
    if labels.shape != (len(corpus),):
        raise BadValueError(
            f"There are {labels.size} labels for {len(corpus)} papers. Give one each."
        )
    with threadpool_limits(1):
        evidence = gather_evidence(corpus, stop_words)
        vectors = embed(evidence).vectors[:]
        labels = close_gaps(labels[evidence.order])
        return describe(corpus, evidence, vectors, labels, seed, stop_words)


def gather_evidence(corpus: Corpus, stop_words: Iterable[str]) -> Evidence:
    with stage("Counting terms"):
        terms = paper_terms(corpus, stop_words)
        return Evidence.of(
            terms.own, terms.cited, corpus.references, corpus.adjacency, corpus.meanings
        )


def describe(
    corpus: Corpus,
    evidence: Evidence,
    vectors: np.ndarray,
    labels: np.ndarray,
    seed: int,
    stop_words: Iterable[str],
) -> FieldMap:
    """`vectors` and `labels` are in the order of `evidence`; the result is in the corpus's."""
    k = int(labels.max(initial=-1)) + 1
    means = totals(vectors, labels, k) / np.bincount(labels + 1, minlength=k + 1)[1:, None]
    centres = unit(means).astype(np.float32)
    cohesion = np.minimum(np.linalg.norm(means, axis=1), 1)
    scores, second_labels, second_scores = _memberships(vectors, labels, centres)
    with stage("Naming the clusters and drawing the map"), ThreadPoolExecutor(1) as pool:
        positions = pool.submit(lay_out, vectors, labels, centres, seed)
        sublabels, parents = _subclusters(vectors, labels, k, seed)
        names = name_clusters(corpus, evidence.order, labels, sublabels, parents, stop_words)
        poor_fits = _poor_fits(evidence.meanings, labels, scores, cohesion)
    return FieldMap(
        labels=evidence.restore(labels),
        scores=evidence.restore(scores),
        second_labels=evidence.restore(second_labels),
        second_scores=evidence.restore(second_scores),
        sublabels=evidence.restore(sublabels),
        subcluster_parents=parents,
        positions=evidence.restore(positions.result()),
        names=names[0],
        subcluster_names=names[1],
        cohesion=cohesion,
        tree=_tree(centres),
        vectors=evidence.restore(vectors),
        poor_fits=evidence.restore(poor_fits),
    )


def _memberships(
    vectors: np.ndarray, labels: np.ndarray, centres: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each paper's cosine with its cluster's centre, and its second cluster with that cosine.

    The second cosine can be the higher, as links have a say in a paper's cluster too.
    """
    with_none = np.vstack([centres, np.zeros((1, vectors.shape[1]), dtype=np.float32)])
    best_two = partial(_best_two, vectors, labels, with_none)
    scores, others, second = fill_rows(np.empty((len(vectors), 3)), best_two).T
    between = (second > BETWEEN * scores) & (1 - second < 2 * (1 - scores))
    return scores, np.where(between, others, -1).astype(np.int64), second * between


def _best_two(
    vectors: np.ndarray, labels: np.ndarray, centres: np.ndarray, rows: slice
) -> np.ndarray:
    """Three columns: the cosine with a paper's own centre, the best other one, and its cosine."""
    fits = np.clip(vectors[rows] @ centres.T, 0, 1)
    mine = np.arange(len(fits)), labels[rows]
    own = fits[mine]
    fits[mine] = 0
    return np.column_stack([own, fits.argmax(axis=1), fits.max(axis=1)])


def _poor_fits(
    meanings: Meanings, labels: np.ndarray, scores: np.ndarray, cohesion: np.ndarray
) -> np.ndarray:
    """The papers that are far from their cluster's centre, or from another field altogether."""
    poor = scores <= POOR_FIT * np.append(cohesion, 0)[labels]
    poor[meanings.known] |= find_strangers(meanings[meanings.known])
    return poor & (labels >= 0)


def _subclusters(
    vectors: np.ndarray, labels: np.ndarray, k: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each paper's subcluster or -1, and each subcluster's cluster."""
    groups = rows_by_label(labels, k)
    sublabels = np.full(len(labels), -1)
    parents: list[int] = []
    for cluster, parts in enumerate(all_in_own_threads(partial(_split, vectors, seed), groups)):
        if parts.any():
            sublabels[groups[cluster]] = len(parents) + parts
            parents += [cluster] * (int(parts.max()) + 1)
    return sublabels, np.array(parents, dtype=np.int64)


def _split(vectors: np.ndarray, seed: int, rows: np.ndarray) -> np.ndarray:
    """One cluster's papers in parts. A small cluster stays one part."""
    if len(rows) < LARGE:
        return np.zeros(len(rows), dtype=np.int64)
    count = int(np.clip(round((len(rows) / 25) ** 0.5), 2, MOST_SUBCLUSTERS))
    inner = vectors[rows]
    inner = unit(inner - inner.mean(axis=0) / 2)  # What the papers share says less than the rest.
    sample = inner[spread(len(rows), SUBCLUSTER_SAMPLE)]
    parts = kmeans(sample, count, np.random.default_rng(seed), starts=4)
    return by_size(close_gaps((inner @ unit(totals(sample, parts, count)).T).argmax(axis=1)))


def _tree(centres: np.ndarray) -> np.ndarray:
    """Average linkage on the cosine distances between the centres."""
    if len(centres) < 2:
        return np.empty((0, 4))
    distances = np.maximum(1 - centres @ centres.T, 0)
    return linkage(distances[np.triu_indices(len(centres), 1)], "average")
