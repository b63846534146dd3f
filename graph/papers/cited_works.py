"""Finds a work that the corpus cites but does not hold."""

from ...loaders.parsing.values import canonical_id
from ...loaders.storage.keys import hash_of
from ..connection import Graph


def find_cited_work(graph: Graph, name: str) -> str | None:
    """The key of the `Reference` with this DOI, in any spelling, or with this text or key."""
    doi = canonical_id(name)
    wanted = {"name": name, "doi": doi, "doi_key": f"{hash_of(doi) % 2**64:016x}"}
    found = graph.one("entities/find_cited_work_by_key", **wanted)
    found = found or graph.one("entities/find_cited_work", **wanted)  # This reads every work.
    return found["key"] if found else None
