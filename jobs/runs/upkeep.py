"""Brings a run in line with the user's edits and with the papers as they are now.

Every job that changes either ends with `settle`. All of it can be repeated, so the next job
finishes what an interrupted one left.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from ...graph.connection import Graph
from ...graph.edits.log import last_entry
from ...graph.edits.undoing import undo_entry
from ...graph.runs import summaries
from ...graph.runs.reading import current_run
from ...graph.runs.rows import Run
from ..edits.applying import apply_corrections
from ..edits.lookalikes import offer_lookalikes
from ..edits.pinning import apply_pins
from ..writing import writing


@contextmanager
def settling(graph: Graph, job: str) -> Iterator[None]:
    """`writing`, for a job that changes the current run. That is settled before it and after."""
    with writing(graph, job):
        _finish_edits(graph)
        yield
        settle(graph)


def settle(graph: Graph, *, papers_changed: bool = False) -> None:
    """The caller holds the lease. A load or removal sets `papers_changed`."""
    if papers_changed:
        summaries.mark_stale(graph)
    if run := _finish_edits(graph):
        apply_pins(graph, run)
        summaries.refresh(graph, run["id"])
    if papers_changed:
        offer_lookalikes(graph, run)


def prepare(graph: Graph, run: Run) -> None:
    """The same for a run that is about to be published, however large it is."""
    apply_corrections(graph, run)
    apply_pins(graph, run)
    summaries.refresh(graph, run["id"], most_papers=math.inf)


def _finish_edits(graph: Graph) -> Run | None:
    if (entry := last_entry(graph)) and entry.undoing:
        undo_entry(graph, entry)
    if (run := current_run(graph)) and apply_corrections(graph, run):
        return current_run(graph)
    return run
