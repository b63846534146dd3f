"""Stores the user's decisions to join papers or to separate records."""

from collections.abc import Iterable

import numpy as np
from msgspec import msgpack

from ...loaders.records import Record
from ...loaders.resolution.decisions import Decision, with_corrections
from ...loaders.storage.keys import id_hash
from ...loaders.storage.record_index import RecordIndex
from ..connection import Graph, Transaction, batches
from .sources import mark_behind


def read_decisions(graph: Graph) -> list[Decision]:
    """Oldest first. They are numbered from 1, and never deleted."""
    rows = graph.read("duplicates/decisions")
    return [msgpack.decode(row["decision"], type=Decision) for row in rows]


def add_decision(graph: Graph, decision: Decision) -> None:
    """The graph is then marked as behind, so the next job applies it if this one is killed."""
    number = len(graph.read("duplicates/decisions")) + 1

    def work(tx: Transaction) -> None:
        tx.run("duplicates/write_decision", number=number, decision=msgpack.encode(decision))
        mark_behind(tx)

    graph.transaction(work)


def follow_corrections(
    graph: Graph, renamed: Iterable[tuple[str, str]], index: RecordIndex
) -> None:
    """Keep decisions on their records when a load changes their names, from old to new."""
    new_names = dict(renamed)

    def corrected(name: str) -> Record | None:
        if name not in new_names:
            return None
        rows = np.flatnonzero(index.keys["name"] == id_hash(new_names[name]))
        return index.record(rows[0]) if len(rows) else None

    for number, decision in enumerate(read_decisions(graph) if new_names else [], 1):
        if (new := with_corrections(decision, corrected)) != decision:
            graph.write("duplicates/write_decision", number=number, decision=msgpack.encode(new))


def paper_ids(graph: Graph, names: Iterable[str]) -> dict[str, str]:
    """For each record's name, the id of the paper that has it as its id or as an alias."""
    pages = (graph.read("duplicates/paper_ids", names=batch) for batch in batches(names))
    return {row["name"]: row["id"] for page in pages for row in page}
