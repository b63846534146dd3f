"""Takes back the last edit, in every run. Each step can be repeated after an interruption."""

from ..connection import Graph
from ..papers.identifiers import find_paper
from ..runs.pins import set_pins
from ..runs.topics import set_name
from .corrections import remove_layer
from .exclusions import undo_exclusion
from .log import CORRECTIONS, Entry


def undo_entry(graph: Graph, entry: Entry) -> list[str]:
    """Returns the papers that may have lost their place in the current run, or never had one."""
    graph.write("edits/start_undo", edit=entry.number)
    details, unsettled = entry.details, []
    # A paper may have another id by now, or be absent.
    pins = {find_paper(graph, paper) or paper: topic for paper, topic in details.pins.items()}
    graph.transaction(lambda tx: set_pins(tx, pins))
    if entry.kind == "rename":
        graph.transaction(lambda tx: set_name(tx, details.topics[0], details.name))
    elif entry.kind in ("exclude", "include"):
        unsettled = undo_exclusion(graph, entry.number)
    elif entry.kind in CORRECTIONS:
        unsettled = remove_layer(graph, entry.number)
    graph.write("edits/delete", edit=entry.number)
    return unsettled
