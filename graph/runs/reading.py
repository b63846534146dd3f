"""Reads runs, their clusters and their members."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...core.advice import Step, advice
from ...core.errors import CiteloomError
from ...core.pipeline import pipelined
from ..connection import READERS, Graph, Row
from .rows import Cluster, Run


@dataclass(frozen=True)
class Members:
    """A run's rank 1 memberships, as columns."""

    ids: list[str]
    clusters: np.ndarray
    topics: np.ndarray
    subclusters: np.ndarray
    via: np.ndarray
    positions: np.ndarray

    @property
    def clustered_topics(self) -> np.ndarray:
        """The topics, with -1 for papers that were assigned or pinned."""
        return np.where(self.via == "clustering", self.topics, -1)


class Drift(NamedTuple):
    assigned: int
    """The papers that joined the current run after it was made."""
    poor_fits: int
    """Those of them that fit poorly."""


def values_for(wanted: Sequence[str], ids: Sequence[str], values: np.ndarray) -> np.ndarray:
    """Integers that follow `ids`, in the order of `wanted`, with -1 for the other papers."""
    value_of = dict(zip(ids, values.tolist(), strict=True))
    return np.array([value_of.get(id_, -1) for id_ in wanted], np.int64)


def current_run(graph: Graph) -> Run | None:
    row = graph.one("runs/current")
    return row["run"] if row else None


def require_run(graph: Graph, run: int | None = None) -> Run:
    """The properties of the numbered run, or else of the current one."""
    if run is None:
        if found := current_run(graph):
            return found
        raise CiteloomError(f"This workspace has no run yet. {advice(Step.CLUSTER)}")
    for found in list_runs(graph):
        if found["id"] == run:
            return found
    raise CiteloomError(f"There is no run {run}. {advice(Step.LIST_RUNS)}")


def read_drift(graph: Graph) -> Drift:
    return Drift(**graph.read("runs/drift")[0])


def list_runs(graph: Graph) -> list[Run]:
    """Every stored run, newest first, with `current` true for the published one."""
    return [row["run"] for row in graph.read("runs/list")]


def read_clusters(graph: Graph, run: int) -> list[Cluster]:
    """The properties of a run's clusters by `index`, with their topics' `colour`."""
    return [row["cluster"] for row in graph.read("runs/clusters", run=run)]


def member_columns(graph: Graph, clusters: Sequence[Cluster]) -> list[Row]:
    """For each cluster, the `ids`, `via`, `x`, `y` and `subclusters` of its papers."""

    def read(cluster: Cluster) -> Row:
        return graph.read("memberships/of_cluster", cluster=cluster["id"])[0]

    return list(pipelined(read, clusters, READERS))


def read_members(graph: Graph, run: int) -> Members:
    clusters = read_clusters(graph, run)
    pages = member_columns(graph, clusters)
    sizes = [len(page["ids"]) for page in pages]

    def column(name: str) -> list:
        return [value for page in pages for value in page[name]]

    return Members(
        ids=column("ids"),
        clusters=np.repeat([c["index"] for c in clusters], sizes),
        topics=np.repeat([c["topic"] for c in clusters], sizes),
        subclusters=np.array(column("subclusters"), np.int64),
        via=np.array(column("via"), str),
        positions=np.array([column("x"), column("y")], float).T,
    )
