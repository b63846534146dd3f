"""How a new run follows the current one: inherited topics, lineage and events."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...clustering.describe.summaries import overlaps
from ...clustering.lineage import Change, Snapshot, describe_changes, match_topics
from ...graph.connection import Graph, Row
from ...graph.runs.reading import current_run, read_members, values_for
from ...graph.runs.topics import free_colours, list_topics, read_snapshots


@dataclass(frozen=True)
class Previous:
    """Where the current run has each paper of the corpus: -1 or NaN where it lacks one."""

    run: Row
    clusters: np.ndarray
    clustered_topics: np.ndarray
    """Assigned and pinned papers are left out: a new theme must not take its host's number."""
    positions: np.ndarray

    @classmethod
    def read(cls, graph: Graph, ids: Sequence[str]) -> Self | None:
        run = current_run(graph)
        if run is None:
            return None
        members = read_members(graph, run["id"])
        rows = values_for(ids, members.ids, np.arange(len(members.ids)))
        return cls(
            run,
            np.append(members.clusters, -1)[rows],
            np.append(members.clustered_topics, -1)[rows],
            np.vstack([members.positions, [np.nan, np.nan]])[rows],
        )


@dataclass(frozen=True)
class Succession:
    topics: list[int]
    """The topic of each cluster."""
    changes: list[Change]
    predecessors: list[tuple[int, int, int]]
    new_topics: list[Row]
    ended_topics: list[int]
    events: list[Row]
    snapshot: Snapshot


def succeed(
    graph: Graph, ids: Sequence[str], labels: np.ndarray, settings: str, previous: Previous | None
) -> Succession:
    known = list_topics(graph)
    live = {topic["topic"]: topic["size"] for topic in known if not topic["ended"]}
    sizes = np.bincount(labels[labels >= 0]).tolist()
    sample = Snapshot.of(ids, labels)
    history = read_snapshots(graph)
    same_settings = next((snapshot for used, snapshot in history if used == settings), None)
    inherited = match_topics(sample, same_settings, [snapshot for _, snapshot in history])

    fresh = sorted(set(range(len(sizes))) - set(inherited), key=lambda c: (-sizes[c], c))
    first_number = known[-1]["topic"] + 1 if known else 1
    numbers = inherited | {cluster: first_number + i for i, cluster in enumerate(fresh)}
    topics = [numbers[cluster] for cluster in range(len(sizes))]
    colours = free_colours((t["colour"] for t in known if t["topic"] in topics), len(fresh))

    nowhere = np.full(len(ids), -1)
    old_clusters = previous.clusters if previous else nowhere
    old_topics = previous.clustered_topics if previous else nowhere
    changes = describe_changes(labels, old_topics, inherited, live)
    ended = sorted(set(live) - set(topics))
    events = [
        {"topic": topic, "change": change.kind, "sources": change.sources, "size": size}
        for topic, change, size in zip(topics, changes, sizes, strict=True)
        if change.kind != "continued"
    ] + [{"topic": topic, "change": "ended", "sources": [], "size": live[topic]} for topic in ended]
    both = (labels >= 0) & (old_clusters >= 0)
    return Succession(
        topics=topics,
        changes=changes,
        predecessors=overlaps(labels[both], old_clusters[both]),
        new_topics=[
            {"number": numbers[cluster], "colour": colour}
            for cluster, colour in zip(fresh, colours, strict=True)
        ],
        ended_topics=ended,
        events=events,
        snapshot=Snapshot(sample.papers, np.array(topics, "<i4")[sample.groups]),
    )
