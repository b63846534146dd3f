"""A draft is a run that is being written or deleted. Its counts cannot be relied on."""

from ..connection import Graph


def delete_drafts(graph: Graph) -> None:
    if graph.read("runs/any_draft")[0]["found"]:
        graph.write_until_done("runs/delete_draft_memberships")
        graph.write_until_done("shelf/delete_of_drafts")
        graph.write("runs/delete_drafts")
