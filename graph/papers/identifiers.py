"""Finds a paper by any name that it goes by."""

from ...core.advice import Step, advice
from ...core.errors import CiteloomError
from ...loaders.parsing.values import canonical_id
from ..connection import Graph


def find_paper(graph: Graph, name: str) -> str | None:
    """The id of the paper with this id, former id or DOI, in any of a DOI's spellings."""
    found = graph.one("identifiers/find", name=name, canonical=canonical_id(name.strip()))
    if found and len(found["ids"]) > 1:
        raise CiteloomError(
            f"Several papers have the DOI {name!r}: {', '.join(sorted(found['ids']))}. "
            "Give one of these ids."
        )
    return found["ids"][0] if found else None


def resolve_id(graph: Graph, name: str) -> str:
    """`find_paper`, for a paper that must be there."""
    found = find_paper(graph, name)
    if found is None:
        raise CiteloomError(f"No paper has the id or DOI {name!r}. {advice(Step.FIND_PAPER)}")
    return found
