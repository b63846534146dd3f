"""Accuracy and NMI at the true k: `python -m benchmarks.quality [PART ...]`.

The parts are `default`, `peers`, `bertopic`, `ablation` and `libraries`. Leiden and BERTopic need
the packages in peers.txt.
"""

import sys
from collections.abc import Callable
from functools import cache
from time import process_time
from timeit import timeit
from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from citeloom.clustering.arrays.kmeans import kmeans
from citeloom.clustering.arrays.regression import fit_logistic, fit_ridge
from citeloom.clustering.arrays.vectors import closest, members, totals, unit
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.describe.mapping import gather_evidence
from citeloom.clustering.embedding.content import _leading_directions
from citeloom.clustering.embedding.subject_vectors import embed
from citeloom.clustering.scores import score_labels
from citeloom.clustering.thesis import cluster_by_similarity

from .stability import default_labels
from .support import peers
from .support.corpora import load_corpus

Method = Callable[[Corpus, int, int], np.ndarray]

SMALL = ["cora", "citeseer", "cora-text", "cora-classify"]
LINKED = [*SMALL, "cora-23k", "cora-23k top"]
UNLINKED = ["biomedical", "cora-23k/text", "cora-23k/text top"]
UNLINKED += ["cora-23k/titles", "cora-23k/titles top"]
SEEDS = 5


@cache
def load_task(task: str) -> tuple[Corpus, np.ndarray]:
    name, _, top = task.partition(" ")
    corpus, labels = load_corpus(name)
    labels = [label.split("/")[0] for label in labels] if top else labels
    return corpus, np.unique(labels, return_inverse=True)[1]


def measure(method: Method, task: str, seeds: int) -> str:
    corpus, classes = load_task(task)
    k = int(classes.max()) + 1
    scores = [score_labels(classes, method(corpus, k, seed)) for seed in range(seeds)]
    accuracy, nmi = (100 * np.mean([s[name] for s in scores]) for name in ("accuracy", "nmi"))
    return f"{task} {accuracy:.1f}/{nmi:.1f}"


def row(name: str, method: Method, tasks: list[str], seeds: int = 1) -> None:
    try:
        cells = [measure(method, task, seeds) for task in tasks]
    except ModuleNotFoundError as error:
        cells = [f"{error.name} is not installed"]
    print(name, *cells, sep=" | ", flush=True)


def default() -> None:
    row(f"citeloom, mean of {SEEDS} seeds", default_labels, LINKED + UNLINKED, SEEDS)


def compare() -> None:
    for kind in ("content", "contextual", "combined"):
        row(
            f"{kind.title()} similarity",
            lambda corpus, k, _, kind=kind: cluster_by_similarity(corpus, k, similarity=kind)[0],
            LINKED,
        )
    row("LSA and k-means", peers.lsa_kmeans, LINKED)
    row("Leiden on citations, its own k", peers.leiden, LINKED)


def bertopic() -> None:
    row("BERTopic", peers.bertopic, ["cora-text", "cora-classify"])
    row("BERTopic's steps on citeloom's vectors", peers.bertopic_on_vectors, UNLINKED)


def libraries() -> None:
    """citeloom's own SVD, k-means and regressions beside scikit-learn's, on one thread."""
    corpus, classes = load_task("cora-23k top")
    evidence = gather_evidence(corpus, ())
    words, classes = evidence.profiles(slice(None)), classes[evidence.order]
    words = words[:, np.argsort(-np.bincount(words.indices), kind="stable")[:20_000]]
    vectors, targets = embed(evidence).vectors[:12_000], members(classes, 10).toarray()
    pairs = {
        "SVD": (
            lambda: _leading_directions(words),
            lambda: randomized_svd(words, 256, n_iter=2, n_oversamples=0),
        ),
        "k-means": (
            lambda: kmeans(vectors, 70, np.random.default_rng(0)),
            lambda: KMeans(70, n_init=1, max_iter=30, random_state=0).fit(vectors),
        ),
        "Ridge regression": (
            lambda: fit_ridge(words, targets),
            lambda: Ridge(fit_intercept=False).fit(words, targets),
        ),
        "Logistic regression": (
            lambda: fit_logistic(words, targets),
            lambda: LogisticRegression(C=10).fit(words, classes),
        ),
    }
    with threadpool_limits(1), patch("citeloom.core.workers.CORES", 1):
        for name, calls in pairs.items():
            ours, theirs = (timeit(call, timer=process_time, number=1) for call in calls)
            print(f"{name}: {ours:.2f} CPU seconds, scikit-learn {theirs:.2f}")


def ablation() -> None:
    """Each row takes one step out of the whole method, at seed 0."""
    changes: dict[str, dict[str, Any]] = {
        "Whole method": {},
        "No sentence model": {
            "embedding.content.ENOUGH_SHARE": 2,
            "embedding.content.ENOUGH_VECTORS": np.inf,
        },
        "No reference terms": {"embedding.evidence.CITED_WEIGHT": 0},
        "No shared references": {
            "embedding.evidence.REFERENCE_WEIGHT": 0,
            "embedding.links.COUPLING_WEIGHT": 1e-9,
        },
        "No look-alike links": {
            "embedding.links.LOOKALIKE_WEIGHT": 0,
            "embedding.links.UNLINKED_WEIGHT": 0,
        },
        "Principal directions, not agreed ones": {
            "embedding.subject_vectors.agreed_directions": _principal
        },
        "No averaging over links": {
            "embedding.subject_vectors.HOPS": 0,
            "embedding.subject_vectors.WIDE_HOPS": 0,
        },
        "One voter's partition, no consensus": {"consensus.partition.consensus": _middle_voter},
        "k-means, no voting": {"auto.partition": _plain_kmeans},
        "Nearest centre, no classifier": {"consensus.partition.classify": _nearest_centre},
    }
    for name, replaced in changes.items():
        patches = [patch(f"citeloom.clustering.{key}", new) for key, new in replaced.items()]
        for change in patches:
            change.start()
        row(name, default_labels, [*SMALL, "biomedical"])
        patch.stopall()


def _principal(content: np.ndarray, _: Any, count: int) -> np.ndarray:
    return content @ np.linalg.eigh(content.T @ content)[1][:, -count:]


def _middle_voter(votes: Any, _: int) -> np.ndarray:
    return votes.labels[len(votes.labels) // 2]


def _plain_kmeans(embedding: Any, votes: Any, seed: int) -> np.ndarray:
    return kmeans(embedding.vectors, votes.k, np.random.default_rng(seed), starts=5)


def _nearest_centre(embedding: Any, labels: np.ndarray, k: int) -> np.ndarray:
    centres = unit(totals(embedding.vectors, labels, k))
    return np.where(labels >= 0, labels, closest(embedding.vectors, centres))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (default, bertopic, ablation, libraries)}
    for chosen in sys.argv[1:] or ["default", "peers", "bertopic"]:
        (parts | {"peers": compare})[chosen]()
