"""Learns from a finished run, of any method, how to place later papers in it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from ..arrays.regression import fit_logistic, fit_ridge
from ..arrays.sparse_rows import no_entries, scale_rows
from ..arrays.vectors import members
from ..corpus import Corpus
from ..field_map import FieldMap
from ..text.paper_terms import paper_terms
from . import cs2cs
from .calibration import DEFAULT_WEIGHTS, MEANING_WEIGHTS, calibrate
from .meaning_model import MeaningModel
from .model import Model
from .paper_vectors import choose_terms, known_shares, paper_vectors

SAMPLE = 30_000  # Papers to learn from, so that neither the time nor the model grows with a corpus.
SAMPLE_PER_CLUSTER = 50  # At the least, where a cluster has them.
HELD_OUT = 2_000  # Papers that are assigned as a rehearsal, to calibrate the model.
MOST_TERMS = 20_000
MOST_WEIGHTS = 4_000_000  # Terms times clusters.
MANY_CLUSTERS = 500  # Beyond this, the steps that take k³ operations are left out.
PAPER_LENGTH = 100  # The heaviest terms that a paper adds to its cluster's vector.
SUBCLUSTER_LENGTH = 200
SMOOTHING = 0.01
# A catch-all cluster supports any text. So a paper with no sentence vector also fits poorly if the
# run knows too few of its words: less than this multiple of the share that it knows of most papers.
STRANGE = 0.6


def fit_arrays(
    corpus: Corpus, field_map: FieldMap, stop_words: Iterable[str] = ()
) -> dict[str, np.ndarray]:
    """All that assignment needs, to be stored with the run."""
    with threadpool_limits(1):  # More threads only spin, against the database's.
        return fit_model(corpus, field_map, stop_words).to_arrays()


def fit_model(corpus: Corpus, field_map: FieldMap, stop_words: Iterable[str] = ()) -> Model:
    terms = paper_terms(corpus, stop_words)
    k, parents = len(field_map.names), field_map.subcluster_parents
    sizes = np.bincount(field_map.labels[field_map.labels >= 0], minlength=k)
    rows = _sample(field_map.labels, sizes, corpus.meanings.known)
    labels = field_map.labels[rows]
    counts = terms.together(rows)
    columns, idf = choose_terms(counts, min(MOST_TERMS, MOST_WEIGHTS // max(k, 1)))
    known = [terms.vocabulary[column] for column in columns]
    vectors = paper_vectors(counts, terms.vocabulary, known, idf)
    length, short = _cut_to_full_rank(vectors, labels, k)
    sampled_shares = np.bincount(labels, minlength=k) / np.maximum(sizes, 1)

    def learnt(part: slice) -> dict:
        regressions = np.zeros((2, len(known), k), np.float16)
        if 0 < k <= MANY_CLUSTERS:
            examples = vectors[part], members(labels[part], k).toarray()
            regressions[:] = fit_ridge(*examples), fit_logistic(*examples)
        sums = scale_rows(_sums(short[part], labels[part], k), sampled_shares)
        encoded = rows[part][corpus.meanings.known[rows[part]]]
        meaning = MeaningModel.fit(
            corpus.meanings[encoded], field_map.labels[encoded], k, MEANING_WEIGHTS
        )
        return {"sums": sums, "regressions": regressions, "meaning": meaning}

    subcluster_sums = _sums(short, field_map.sublabels[rows], len(parents))
    model = Model(
        terms=known,
        surface=[terms.surface[column] for column in columns],
        idf=idf,
        paper_length=length,
        added=no_entries(k, len(known)),
        smoothing=SMOOTHING * sizes.sum() / max(len(rows), 1),
        weights=DEFAULT_WEIGHTS,
        least_support=np.zeros((3, 2)),
        least_known_share=STRANGE * float(np.median(known_shares(vectors))) if len(rows) else 0.0,
        subcluster_vectors=cs2cs.cut(subcluster_sums, SUBCLUSTER_LENGTH),
        subcluster_parents=parents,
        centres=_centres(field_map, rows),
        **learnt(slice(None)),
    )
    held = min(HELD_OUT, len(rows) // 5, MOST_WEIGHTS // max(4 * k, 1))
    if not held:
        return model
    rehearsal = replace(model, **learnt(slice(held, None)))
    return calibrate(model, rehearsal, corpus, terms, field_map.labels, rows[:held])


def _sample(labels: np.ndarray, sizes: np.ndarray, encoded: np.ndarray) -> np.ndarray:
    """Rows in random order: `SAMPLE` of those with a cluster, and more from small clusters.

    Where only some of a large corpus is `encoded`, those papers make up half of the sample.
    """
    rng = np.random.default_rng(0)
    rows = rng.permutation(np.flatnonzero(labels >= 0))
    if len(rows) > SAMPLE and encoded.any():
        favoured = encoded[rows] & (np.cumsum(encoded[rows]) <= SAMPLE // 2)
        rows = rows[np.argsort(~favoured, kind="stable")]
        rng.shuffle(rows[:SAMPLE])
    by_cluster = np.argsort(labels[rows], kind="stable")
    ranks = np.empty(len(rows), np.int64)
    ranks[by_cluster] = np.arange(len(rows)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return rows[(np.arange(len(rows)) < SAMPLE) | (ranks < SAMPLE_PER_CLUSTER)]


def _sums(vectors: csr_array, labels: np.ndarray, groups: int) -> csr_array:
    return csr_array(members(labels, groups).T) @ vectors


def _cut_to_full_rank(vectors: csr_array, labels: np.ndarray, k: int) -> tuple[int, csr_array]:
    """Cut the papers' vectors, to a greater length for as long as the rank condition fails."""
    length, longest = PAPER_LENGTH, np.diff(vectors.indptr).max(initial=0)
    while True:
        short = cs2cs.cut(vectors, length)
        if length >= longest or k > MANY_CLUSTERS:
            return length, short
        if not cs2cs.dependent_clusters(cs2cs.cluster_vectors(_sums(short, labels, k))):
            return length, short
        length *= 2


def _centres(field_map: FieldMap, rows: np.ndarray) -> np.ndarray:
    """The median position of each cluster and subcluster, and the median distance from it."""
    k, positions = len(field_map.names), field_map.positions[rows]
    labels, sublabels = field_map.labels[rows], field_map.sublabels[rows]
    centres = np.zeros((k + len(field_map.subcluster_parents), 3))
    for index in range(len(centres)):
        points = positions[labels == index if index < k else sublabels == index - k]
        if len(points):
            middle = np.median(points, axis=0)
            centres[index] = *middle, np.median(np.linalg.norm(points - middle, axis=1))
        elif index >= k:
            centres[index] = centres[field_map.subcluster_parents[index - k]]
    return centres
