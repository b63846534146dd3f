"""Topics: their numbers, colours, names and history. None of it is ever pruned."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

import numpy as np

from ...clustering.lineage import Snapshot
from ..connection import Graph, Row, Transaction
from .rows import Topic, TopicEvent
from .tidying import name_current_clusters

# Okabe and Ito's colour-blind-safe set, then the darker colours of Paul Tol's sets.
COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#332288", "#999933"),
    *("#882255", "#44AA99", "#DDCC77", "#AA4499", "#117733", "#EE8866", "#6699CC", "#994455"),
    *("#BBCC33", "#004488", "#997700", "#EE99AA", "#225555", "#EE3377", "#663333", "#33BBEE"),
)


def list_topics(graph: Graph) -> list[Topic]:
    """Every topic by number. One that the current run lacks has `ended` true."""
    return [row["topic"] for row in graph.read("topics/list")]


def read_history(graph: Graph, topic: int | None, run: int | None) -> list[TopicEvent]:
    return cast(list[TopicEvent], graph.read("topics/history", topic=topic, run=run))


def own_name(graph: Graph, topic: int) -> str | None:
    """The name that the user gave a topic."""
    return graph.read("topics/own_name", topic=topic)[0]["name"]


def set_name(tx: Transaction, topic: int, name: str | None) -> None:
    tx.run("topics/rename", topic=topic, name=name)
    name_current_clusters(tx)


def free_colours(taken: Iterable[str], count: int) -> list[str]:
    """Colours for new topics: each time, the first of those that are used least."""
    uses = Counter(taken)
    colours = []
    for _ in range(count):
        colours.append(min(COLOURS, key=lambda colour: uses[colour]))
        uses[colours[-1]] += 1
    return colours


def read_snapshots(graph: Graph) -> list[tuple[str, Snapshot]]:
    """The settings and topics of earlier runs, pruned ones too, newest first."""
    return [(row["settings"], _snapshot(row)) for row in graph.read("topics/snapshots")]


def read_run_snapshot(graph: Graph, run: int) -> Snapshot | None:
    """The topics that a run gave its papers, before any edit, if they are still kept."""
    row = graph.one("topics/run_snapshot", run=run)
    return _snapshot(row) if row else None


def _snapshot(row: Row) -> Snapshot:
    return Snapshot.from_bytes(row["papers"], row["groups"])


def save_snapshot(tx: Transaction, settings: str, snapshot: Snapshot) -> None:
    """Of the current run. An older one stays while it is a topic's last trace with its settings."""
    tx.run(
        "topics/save_snapshot",
        settings=settings,
        papers=snapshot.papers.tobytes(),
        groups=snapshot.groups.tobytes(),
        topics=np.unique(snapshot.groups).tolist(),
    )
