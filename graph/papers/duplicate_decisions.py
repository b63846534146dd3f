"""Stores the user's decisions to join papers or to separate records."""

from msgspec import msgpack

from ...loaders.resolution.decisions import Decision
from ..connection import Graph


def read_decisions(graph: Graph) -> list[Decision]:
    """Oldest first."""
    rows = graph.read("duplicates/decisions")
    return [msgpack.decode(row["decision"], type=Decision) for row in rows]
