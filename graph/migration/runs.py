"""Brings the runs of format 1 up to date. It can be repeated."""

from ..connection import Graph
from ..runs.shelf import drop_layer
from ..runs.summaries import mark_stale
from ..runs.tidying import discard_model, tidy


def upgrade_runs(graph: Graph) -> None:
    """Format 1 kept emptied clusters, stale lists, and the traces of removed papers and pins."""
    drop_layer(graph, graph.read("pins/left_behind")[0]["ids"], run=None, edit=None)
    graph.transaction(tidy)
    graph.transaction(discard_model)
    mark_stale(graph)
