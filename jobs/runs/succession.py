"""How a new run follows the current one: where it starts, its topics, lineage and events."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...clustering.arrays.vectors import close_gaps
from ...clustering.corrections.moving import groups
from ...clustering.describe.summaries import overlaps
from ...clustering.lineage import Snapshot, describe_changes, match_topics
from ...graph.connection import Graph, Row
from ...graph.edits.exclusions import read_excluded
from ...graph.runs.layers import Layers
from ...graph.runs.publishing import write_lineage
from ...graph.runs.reading import Members, current_run, values_for
from ...graph.runs.rows import Run, StoredCluster
from ...graph.runs.topics import free_colours, list_topics, read_history, read_snapshots
from .settings import RunSettings

EXCLUDED_WHOLE = 0.9  # A cluster that has lost this share of its papers is not kept for the rest.


@dataclass(frozen=True)
class Previous:
    """The current run, as a new one needs it."""

    run: Run
    clusters: dict[int, StoredCluster]
    shown: Members
    start: np.ndarray
    """For each paper of the corpus, its cluster before any correction, or -1."""
    positions: np.ndarray
    """For each paper of the corpus, its place on the map, or NaN."""
    set_aside: list[str]
    """One paper of each cluster that was excluded whole, in this run or before it."""

    @classmethod
    def read(cls, graph: Graph, ids: Sequence[str]) -> Self | None:
        run = current_run(graph)
        if run is None:
            return None
        layers, excluded = Layers.read(graph, run["id"]), read_excluded(graph)
        shown, uncorrected = layers.shown(), layers.uncorrected()
        set_aside = [paper for paper in run.get("set_aside", []) if paper in excluded]
        clusters = uncorrected.clusters.copy()
        is_excluded = np.array([paper in excluded for paper in uncorrected.ids], bool)
        for _, rows in groups(uncorrected.clusters):
            if is_excluded[rows].mean() >= EXCLUDED_WHOLE:
                set_aside.append(uncorrected.ids[rows[is_excluded[rows]][0]])
                clusters[rows] = -1
        rows = values_for(ids, shown.ids, np.arange(len(shown.ids)))
        positions = np.vstack([shown.positions, [np.nan, np.nan]])[rows]
        start = close_gaps(values_for(ids, uncorrected.ids, clusters))
        return cls(run, layers.clusters, shown, start, positions, set_aside)

    @property
    def settings(self) -> RunSettings:
        return RunSettings.from_json(self.run["settings"])


@dataclass(frozen=True)
class Numbering:
    """Which topic each cluster is, before any correction."""

    topics: list[int]
    new_topics: list[Row]
    snapshot: Snapshot


def number_clusters(
    graph: Graph, ids: Sequence[str], labels: np.ndarray, settings: RunSettings
) -> Numbering:
    known = list_topics(graph)
    sizes = np.bincount(labels[labels >= 0]).tolist()
    sample = Snapshot.of(ids, labels)
    history = read_snapshots(graph)
    alike = (
        snapshot
        for used, snapshot in history
        if RunSettings.from_json(used).granularity() == settings.granularity()
    )
    inherited = match_topics(sample, next(alike, None), [snapshot for _, snapshot in history])

    fresh = sorted(set(range(len(sizes))) - set(inherited), key=lambda c: (-sizes[c], c))
    first_number = known[-1]["topic"] + 1 if known else 1
    numbers = inherited | {cluster: first_number + i for i, cluster in enumerate(fresh)}
    topics = [numbers[cluster] for cluster in range(len(sizes))]
    taken = [t["colour"] for t in known if t["topic"] in topics or t["made_by_user"]]
    colours = free_colours(taken, len(fresh))
    return Numbering(
        topics=topics,
        new_topics=[
            {"number": numbers[cluster], "colour": colour}
            for cluster, colour in zip(fresh, colours, strict=True)
        ],
        snapshot=Snapshot(sample.papers, np.array(topics, "<i4")[sample.groups]),
    )


def trace_changes(
    graph: Graph,
    ids: Sequence[str],
    topics: np.ndarray,
    cluster_ids: dict[int, str],
    previous: Previous | None,
) -> list[Row]:
    """Store how a draft's clusters came from the current ones, and return the topics' events.

    `topics` is where the draft has each paper after the corrections.
    """
    numbers, labels, sizes = np.unique(topics, return_inverse=True, return_counts=True)
    now: list[int] = numbers.tolist()
    live, predecessors, clustered = {}, [], np.full(len(ids), -1)
    if previous:
        shown = previous.shown
        live = {topic: old["size"] for topic, old in previous.clusters.items() if old["size"]}
        # Assigned and pinned papers do not count: a new theme is new, wherever they were put.
        clustered = values_for(ids, shown.ids, shown.clustered_topics)
        before = values_for(ids, shown.ids, shown.topics)
        predecessors = [
            (cluster_ids[topic], previous.clusters[old]["id"], papers)
            for topic, old, papers in overlaps(topics[before >= 0], before[before >= 0])
        ]
    seen = {event["topic"] for event in read_history(graph, None, None)} | set(live)
    inherited = {cluster: topic for cluster, topic in enumerate(now) if topic in seen}
    changes = describe_changes(labels, clustered, inherited, live)
    kinds = [(cluster_ids[topic], change.kind) for topic, change in zip(now, changes, strict=True)]
    write_lineage(graph, kinds, predecessors)
    return [
        {"topic": topic, "change": change.kind, "sources": change.sources, "size": size}
        for topic, change, size in zip(now, changes, sizes.tolist(), strict=True)
        if change.kind != "continued"
    ] + [
        {"topic": topic, "change": "ended", "sources": [], "size": live[topic]}
        for topic in sorted(set(live) - set(now))
    ]
