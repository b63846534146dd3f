"""How every writing job starts: it takes the lease, and finishes what was left half done."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..core.progress import log
from ..graph import lease
from ..graph.connection import Graph
from ..graph.runs.drafts import delete_drafts
from ..graph.schema import needs_migration
from ..graph.status import is_behind


@contextmanager
def writing(graph: Graph, job: str, *, finish_load: bool = True) -> Iterator[None]:
    """Hold the lease for a job, or raise BusyError. A job may call other jobs.

    Removing a file sets `finish_load` off: it is the way out of a load that cannot finish.
    """
    is_outermost = not lease.holds_lease(graph)
    with lease.writing(graph, job):
        if is_outermost:
            delete_drafts(graph)  # Any that is there was left by an interrupted job.
        if is_outermost and needs_migration(graph):
            from .migration.steps import migrate  # Slow to import, and seldom needed.

            migrate(graph)
        if is_outermost and finish_load:
            finish(graph)
        yield


def is_unfinished(graph: Graph) -> bool:
    """Whether a load or removal was interrupted, and no job is completing it."""
    return is_behind(graph) and not lease.running_job(graph)


def finish(graph: Graph) -> bool:
    """Complete an interrupted load or removal. False if there was none."""
    with writing(graph, "finish a load", finish_load=False):
        if not is_behind(graph):
            return False
        from .papers.stored_records import StoredRecords  # Slow to import, and seldom needed.

        log.info("An earlier load or removal was interrupted, and is finished first.")
        StoredRecords(graph).commit()
        return True
