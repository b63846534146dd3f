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


def undo(graph: Graph, edit: int | None = None) -> Edit:
    """Take back the latest edit, in every stored run, and return it.

    Papers that were assigned to a topic as the edit had shaped it are assigned again.
    With `edit`, nothing happens unless that is the latest one's number.
    """
    with settling(graph, "undo an edit"):
        if not (entry := last_entry(graph)):
            raise CiteloomError("There is no edit to undo.")
        if edit not in (None, entry.number):
            raise CiteloomError(
                f"Edit {edit} is not the latest, so nothing was undone. Edit {entry.number} is: "
                f"{entry.description}"
            )
        undone = list_edits(graph)[-1]
        assign_some(graph, undo_entry(graph, entry))
        return undone
