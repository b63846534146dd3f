"""Finds a work that the corpus cites but does not hold."""

from ...loaders.parsing.values import canonical_id
from ..connection import Graph


def find_cited_work(graph: Graph, name: str) -> str | None:
    """The key of the `Reference` with this DOI, in any spelling, or with this text or key."""
    found = graph.one("entities/find_cited_work", name=name, doi=canonical_id(name))
    return found["key"] if found else None
