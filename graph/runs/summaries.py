"""Keeps each cluster's lists and citation flows true: most cited, authors, years and the like.

Whatever changes a cluster's papers marks it `stale`. Each job ends by counting stale clusters
again, unless that would be too much work; readers then count the cluster that they show.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import cast

from ...clustering.describe.summaries import class_name
from ...core.pipeline import pipelined
from ..connection import READERS, Graph, Row, Transaction
from .rows import Cluster
from .tidying import name_current_clusters

LISTED = 15
RECOUNTED_PAPERS = 30_000  # About a second's work.
FLOW_SHARE = 0.1  # Counting any flows reads every paper's topic, at this share of the cost.

Flows = Counter[tuple[int, int]]
"""Citations by citing topic and cited topic."""


def mark_stale(graph: Graph) -> None:
    """Papers or their links have changed, so any cluster of any run may be out of date."""
    graph.write("summaries/mark_stale")


def write_lists(graph: Graph, run: int) -> None:
    """For every cluster of a new run."""
    clusters = graph.read("summaries/clusters", run=run)
    graph.write_batches("summaries/write", _lists(graph, clusters) + _class_names(graph, clusters))


def refresh(graph: Graph, run: int, most_papers: float = RECOUNTED_PAPERS) -> None:
    clusters = graph.read("summaries/clusters", run=run)
    stale = [cluster for cluster in clusters if cluster["stale"]]
    if not stale:
        return
    rows, flows = _class_names(graph, stale), Flows()
    if sum(c["size"] * (1 if c["stale"] else FLOW_SHARE) for c in clusters) > most_papers:
        stale = []
    else:
        rows += _lists(graph, stale)
        flows = _count_flows(graph, clusters, {cluster["topic"] for cluster in stale})
    id_of = {cluster["topic"]: cluster["id"] for cluster in clusters}

    def write(tx: Transaction) -> None:
        tx.run("summaries/write", rows=rows)
        tx.run("summaries/delete_flows", clusters=[cluster["id"] for cluster in stale])
        tx.run("runs/create_flows", rows=[(id_of[a], id_of[b], n) for (a, b), n in flows.items()])
        name_current_clusters(tx)

    graph.transaction(write)


def with_true_lists(graph: Graph, cluster: Cluster) -> Cluster:
    """The cluster as it is stored or, if that is stale, with its lists counted now."""
    if not cluster.get("stale"):
        return cluster
    return cast(Cluster, cluster | _read_lists(graph, cluster["id"]))


def read_flows(graph: Graph, run: int, topic: int | None = None) -> Flows:
    """The citations between a run's topics, or only those to and from one of them."""
    clusters = graph.read("summaries/clusters", run=run)
    stale = {cluster["topic"] for cluster in clusters if cluster["stale"]}
    if stale and topic is not None:
        return _count_flows(graph, clusters, {topic})
    flows = _count_flows(graph, clusters, stale) if stale else Flows()
    for row in graph.read("summaries/flows", run=run):
        pair = row["citing"], row["cited"]
        if stale.isdisjoint(pair) and topic in (None, *pair):
            flows[pair] = row["citations"]
    return flows


def _read_lists(graph: Graph, cluster: str) -> Row:
    return graph.read("summaries/lists", cluster=cluster, listed=LISTED)[0]


def _lists(graph: Graph, clusters: Sequence[Row]) -> list[tuple[str, Row]]:
    ids = [cluster["id"] for cluster in clusters]
    lists = pipelined(lambda id_: _read_lists(graph, id_) | {"stale": None}, ids, READERS)
    return list(zip(ids, lists, strict=True))


def _class_names(graph: Graph, clusters: Sequence[Row]) -> list[tuple[str, Row]]:
    """A cluster with no text to be named by is described by its papers' known classes."""
    names = []
    for cluster in clusters:
        if cluster["nameless"]:
            rows = graph.read("summaries/classes", cluster=cluster["id"])
            name = class_name({row["label"]: row["papers"] for row in rows})
            names.append((cluster["id"], {"auto_name": name or f"Topic {cluster['topic']}"}))
    return names


def _count_flows(graph: Graph, clusters: Sequence[Row], topics: Collection[int]) -> Flows:
    """The citations that have one of these topics at either end."""

    def read(cluster: Row) -> Row:
        wanted = cluster["topic"] in topics
        ends = {"cited": wanted, "citing": wanted and len(topics) < len(clusters)}
        return graph.read("summaries/citations", cluster=cluster["id"], **ends)[0]

    numbers = [cluster["topic"] for cluster in clusters]
    pages = dict(zip(numbers, pipelined(read, clusters, READERS), strict=True))
    topic_of = {node: topic for topic, page in pages.items() for node in page["nodes"]}
    flows = Flows()
    for topic, page in pages.items():
        for end in ("cited", "citing"):
            for other, citations in Counter(map(topic_of.get, page[end])).items():
                if other not in (None, topic):
                    flows[(topic, other) if end == "cited" else (other, topic)] = citations
    return flows
