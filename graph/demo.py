"""What the demo asks of a database before it loads Cora."""

from .connection import Graph


def find_other_paper(graph: Graph, cora_ids: list[str]) -> str | None:
    """The id of a paper that is not one of Cora's, if the database holds any."""
    other = graph.one("workspace/other_paper", ids=cora_ids)
    return other["id"] if other else None
