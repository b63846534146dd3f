"""Lists the user's edits, and takes back the latest."""

from ...core.errors import CiteloomError
from ...graph.connection import Graph
from ...graph.edits.log import Edit, last_entry, list_edits
from ...graph.edits.undoing import undo_entry
from ..runs.assign import assign_some
from ..runs.upkeep import settling


def edits(graph: Graph) -> list[Edit]:
    """The edits that are in force, oldest first."""
    return list_edits(graph)


def undo(graph: Graph) -> Edit:
    """Take back the latest edit, in every stored run, and return it.

    Papers that were assigned to a topic as the edit had shaped it are assigned again.
    """
    with settling(graph, "undo an edit"):
        if not (entry := last_entry(graph)):
            raise CiteloomError("There is no edit to undo.")
        edit = list_edits(graph)[-1]
        assign_some(graph, undo_entry(graph, entry))
        return edit
