"""Accuracy, NMI and time at the true k: `python -m benchmarks.quality [default peers ablation]`.

Leiden and BERTopic need the packages in peers.txt.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any
from unittest.mock import patch

import numpy as np

from citeloom.clustering.arrays.kmeans import kmeans
from citeloom.clustering.arrays.vectors import closest, totals, unit
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.scores import score_labels
from citeloom.clustering.thesis import cluster_by_similarity

from . import peers
from .corpora import load_corpus
from .stability import default_labels

Method = Callable[[Corpus, int, int], np.ndarray]

TASKS = ["cora", "citeseer", "cora-text", "cora-classify", "cora-23k", "cora-23k top"]
BERTOPIC_TASKS = ["cora-text", "cora-classify"]  # The small corpora that have text.
ABLATION_TASKS = ["cora", "citeseer", "cora-classify", "cora-23k"]
SEEDS = 5


@cache
def load_task(task: str) -> tuple[Corpus, np.ndarray]:
    name, _, top = task.partition(" ")
    corpus, labels = load_corpus(name)
    labels = [label.split("/")[0] for label in labels] if top else labels
    return corpus, np.unique(labels, return_inverse=True)[1]


def measure(method: Method, task: str, seeds: int, *, timed: bool) -> str:
    corpus, classes = load_task(task)
    k = int(classes.max()) + 1
    corpus = replace(corpus) if timed else corpus  # A copy has not counted its terms yet.
    started = time.perf_counter()
    runs = [method(corpus, k, 0)]
    seconds = time.perf_counter() - started
    runs += [method(corpus, k, seed) for seed in range(1, seeds)]
    scores = [score_labels(classes, labels) for labels in runs]
    accuracy, nmi = (100 * np.mean([s[name] for s in scores]) for name in ("accuracy", "nmi"))
    return f"{accuracy:.1f}/{nmi:.1f}" + (f", {seconds:.1f} s" if timed else "")


def row(
    name: str, method: Method, seeds: int = 1, tasks: list[str] = TASKS, *, timed: bool = True
) -> None:
    try:
        cells = [measure(method, t, seeds, timed=timed) if t in tasks else "" for t in TASKS]
    except ModuleNotFoundError as error:
        cells = [f"{error.name} is not installed"]
    print("|", " | ".join([name, *cells]), "|", flush=True)


def default() -> None:
    row(f"citeloom, mean of {SEEDS} seeds", default_labels, SEEDS)


def compare() -> None:
    for kind in ("content", "contextual", "combined"):
        row(
            f"{kind.title()} similarity",
            lambda corpus, k, _, kind=kind: cluster_by_similarity(corpus, k, similarity=kind)[0],
        )
    row("LSA and k-means", peers.lsa_kmeans)
    row("Leiden on citations, its own k", peers.leiden)
    row("BERTopic with all-MiniLM-L6-v2", peers.bertopic, tasks=BERTOPIC_TASKS)


def ablation() -> None:
    """Each row takes one step out of the whole method, at seed 0."""
    changes: dict[str, dict[str, Any]] = {
        "Whole method": {},
        "No reference terms": {"embedding.evidence.CITED_WEIGHT": 0},
        "No shared references": {
            "embedding.evidence.REFERENCE_WEIGHT": 0,
            "embedding.links.COUPLING_WEIGHT": 1e-9,
        },
        "No look-alike links": {"embedding.links.LOOKALIKE_WEIGHT": 0},
        "Principal directions, not agreed ones": {
            "embedding.subject_vectors.agreed_directions": _principal
        },
        "No averaging over links": {"embedding.subject_vectors.HOPS": 0},
        "One voter's partition, no consensus": {"consensus.partition.consensus": _middle_voter},
        "k-means, no voting": {"auto.partition": _plain_kmeans},
        "Nearest centre, no classifier": {"consensus.partition.classify": _nearest_centre},
    }
    for name, replaced in changes.items():
        patches = [patch(f"citeloom.clustering.{key}", new) for key, new in replaced.items()]
        for change in patches:
            change.start()
        row(name, default_labels, tasks=ABLATION_TASKS, timed=False)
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
    parts = {"default": default, "peers": compare, "ablation": ablation}
    print("| ACC/NMI |", " | ".join(TASKS), "|\n" + "|---" * (len(TASKS) + 1) + "|")
    for chosen in sys.argv[1:] or ["default", "peers"]:
        parts[chosen]()
