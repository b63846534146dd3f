"""Writes a correction into a run as one layer, and takes it out again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..connection import Graph, Row, Transaction
from ..runs.pins import set_pins
from ..runs.shelf import Move, add_layer, drop_layer
from ..runs.tidying import discard_model, name_current_clusters
from .log import CORRECTIONS, Entry, add_entry


@dataclass(frozen=True)
class Layer:
    """What a correction changes in one run."""

    new_clusters: Sequence[Row]
    changed_clusters: Sequence[Row]
    """The `id` and the new description of every other cluster that gets or loses many papers."""
    new_subclusters: Sequence[Row]
    moves: Sequence[Move]


def log_edit(
    graph: Graph, entry: Entry, new_topics: Sequence[Row], pins: Mapping[str, int | None]
) -> None:
    """From here on the edit counts: if the job is interrupted, the next one applies it."""

    def log(tx: Transaction) -> None:
        add_entry(tx, entry)
        tx.run("topics/create", rows=[topic | {"made_by": entry.number} for topic in new_topics])
        set_pins(tx, pins)

    graph.transaction(log)


def write_layer(graph: Graph, run: int, edit: int, layer: Layer) -> None:
    def begin(tx: Transaction) -> None:
        tx.run("runs/update", run=run, properties={"correcting": edit})
        tx.run("edits/add_clusters", rows=layer.new_clusters, run=run, edit=edit)
        tx.run("edits/describe_clusters", rows=layer.changed_clusters, edit=edit)
        tx.run("edits/add_subclusters", rows=layer.new_subclusters, run=run, edit=edit)
        discard_model(tx, run)

    def finish(tx: Transaction) -> None:
        tx.run("runs/update", run=run, properties={"correcting": None, "corrected_to": edit})
        name_current_clusters(tx)

    graph.transaction(begin)
    add_layer(graph, run, layer.moves, edit)
    graph.transaction(finish)


def record_events(graph: Graph, run: int, edit: int, events: Sequence[Row]) -> None:
    graph.write("edits/record_events", rows=events, run=run, edit=edit)


def remove_layer(graph: Graph, edit: int, run: int | None = None) -> list[str]:
    """From one run, or from all. Returns the papers in it that assignment had placed."""

    def restore(tx: Transaction) -> None:
        tx.run("edits/restore_clusters", edit=edit, run=run, kinds=CORRECTIONS)
        discard_model(tx, run)
        name_current_clusters(tx)

    layers = graph.read("shelf/layer_papers", edit=edit, run=run)
    for layer in layers:
        drop_layer(graph, layer["papers"], layer["run"], edit)
    graph.transaction(restore)
    return sorted({paper for layer in layers for paper in layer["assigned"]})
