"""Reads runs, their clusters and their members."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ...core.advice import Step, advice
from ...core.errors import CiteloomError
from ...core.pipeline import pipelined
from ..connection import READERS, Graph, Row
from .rows import Cluster, Run, StoredCluster, Subcluster

ALL_PAPERS = 2**31 - 1


@dataclass(frozen=True)
class Members:
    """A run's rank 1 memberships, as columns."""

    ids: list[str]
    clusters: np.ndarray
    topics: np.ndarray
    subclusters: np.ndarray
    via: np.ndarray
    positions: np.ndarray
    edits: np.ndarray
    """The edit that placed each paper, or 0."""
    poor_fits: np.ndarray

    @classmethod
    def of(cls, pages: Sequence[Row], clusters: np.ndarray, topics: np.ndarray) -> Self:
        def column(name: str) -> list:
            return [value for page in pages for value in page[name]]

        return cls(
            ids=column("ids"),
            clusters=np.asarray(clusters, np.int64),
            topics=np.asarray(topics, np.int64),
            subclusters=np.array(column("subclusters"), np.int64),
            via=np.array(column("via"), str),
            positions=np.array([column("x"), column("y")], float).T,
            edits=np.array(column("edits"), np.int64),
            poor_fits=np.array(column("poor_fits"), bool),
        )

    def where(self, rows: np.ndarray) -> Self:
        """The members at these positions."""
        arrays = {name: column[rows] for name, column in vars(self).items() if name != "ids"}
        return type(self)([self.ids[row] for row in rows.tolist()], **arrays)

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
    clusters = [row["cluster"] for row in graph.read("runs/clusters", run=run)]
    topics = {cluster["topic"] for cluster in clusters}
    for cluster in clusters:
        if cluster.get("blurs_into") not in topics:
            cluster.pop("blurs_into", None)
    return clusters


def read_subclusters(graph: Graph, run: int) -> list[tuple[int, Subcluster]]:
    """Each with its topic: by topic, and then the largest first."""
    return [(row["topic"], row["subcluster"]) for row in graph.read("runs/subclusters", run=run)]


def member_columns(
    graph: Graph,
    clusters: Sequence[Cluster | StoredCluster],
    limits: Mapping[int, int] | None = None,
) -> list[Row]:
    """For each cluster, the `ids`, `via`, `x`, `y` and `subclusters` of its papers.

    `limits` has the most papers to read of some topics.
    """

    def read(cluster: Cluster | StoredCluster) -> Row:
        limit = (limits or {}).get(cluster["topic"], ALL_PAPERS)
        return graph.read("memberships/of_cluster", cluster=cluster["id"], limit=limit)[0]

    return list(pipelined(read, clusters, READERS))


def read_cluster_members(graph: Graph, cluster: str, limit: int) -> list[str]:
    """The ids of up to so many of a cluster's papers, other than those that are pinned to it."""
    page = graph.read("memberships/of_cluster", cluster=cluster, limit=limit)[0]
    return [paper for paper, via in zip(page["ids"], page["via"], strict=True) if via != "user"]


def read_members(graph: Graph, run: int) -> Members:
    clusters = read_clusters(graph, run)
    pages = member_columns(graph, clusters)
    sizes = [len(page["ids"]) for page in pages]
    indexes, topics = ([cluster[key] for cluster in clusters] for key in ("index", "topic"))
    return Members.of(pages, np.repeat(indexes, sizes), np.repeat(topics, sizes))
