"""Scores a run against the papers' known classes."""

import json
from collections.abc import Sequence

import numpy as np

from ...clustering.scores import score_labels
from ...core.errors import CiteloomError
from ...graph.connection import Graph
from ...graph.papers.corpus import PaperReader
from ...graph.runs.arrays import read_arrays
from ...graph.runs.reading import read_members, require_run, values_for


def evaluate(graph: Graph, run: int | None = None) -> dict[str, float]:
    """`f_score`, `hierarchy_f_score`, `accuracy`, `nmi` and `ari` of the run's labelled papers."""
    found = require_run(graph, run)
    members = read_members(graph, found["id"])
    reader = PaperReader(graph)
    leaves, dendrogram = read_dendrogram(graph, found["id"])
    ids = list(dict.fromkeys([*leaves, *members.ids]))
    labels = values_for(ids, members.ids, members.clusters)
    classes = values_for(ids, reader.ids, number_classes(reader.labels())[1])
    if not (classes >= 0).any():
        raise CiteloomError(
            f"No paper in run {found['id']} has a label to score it against. "
            "Load a table with the columns `id` and `label`."
        )
    sublabels = values_for(ids, members.ids, members.subclusters)
    return score_run(classes, labels, sublabels, np.reshape(found["tree"], (-1, 4)), dendrogram)


def score_run(
    classes: np.ndarray,
    labels: np.ndarray,
    sublabels: np.ndarray,
    tree: np.ndarray,
    dendrogram: np.ndarray | None,
) -> dict[str, float]:
    """The hierarchy is the papers' dendrogram if there is one, else the clusters' tree."""
    classes = np.where(labels >= 0, classes, -1)
    if not (classes >= 0).any():
        return {}
    if dendrogram is not None:
        return score_labels(classes, labels, dendrogram)
    return score_labels(classes, labels, tree=tree, sublabels=sublabels)


def number_classes(labels: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The distinct labels in order, and each paper's place among them, or -1."""
    names = sorted(set(labels) - {""})
    return names, values_for(labels, names, np.arange(len(names)))


def dendrogram_arrays(ids: Sequence[str], dendrogram: np.ndarray) -> dict[str, np.ndarray]:
    leaves = np.frombuffer(json.dumps(ids).encode(), np.uint8)
    return {"dendrogram.merges": dendrogram, "dendrogram.leaves": leaves}


def read_dendrogram(graph: Graph, run: int) -> tuple[list[str], np.ndarray | None]:
    """The ids of the leaves, and the merges in scipy's format. Only the thesis methods have one."""
    arrays = read_arrays(graph, run, "dendrogram.")
    if not arrays:
        return [], None
    return json.loads(arrays["dendrogram.leaves"].tobytes()), arrays["dendrogram.merges"]
