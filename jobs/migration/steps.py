"""The migration from format 1 to format 2.

An interrupted migration starts again from the top, so every step must be safe to repeat.
"""

from collections.abc import Callable

from ...core.progress import log, stage
from ...graph.connection import Graph
from ...graph.migration.runs import upgrade_runs
from ...graph.schema import begin_migration, end_migration
from ..papers.sources import outdated_notes
from ..papers.stored_records import StoredRecords
from .sources import convert_sources

STEPS: tuple[Callable[[Graph], None], ...] = (convert_sources, upgrade_runs)
"""These convert what is stored. Every paper is then written again from its records."""


def migrate(graph: Graph) -> None:
    """Needs the lease."""
    log.info("This workspace is from an earlier citeloom, and is upgraded once.")
    begin_migration(graph)
    with stage("Upgrading the workspace", len(STEPS)) as advance:
        for step in STEPS:
            step(graph)
            advance(1)
    StoredRecords(graph).commit(rewrite=True)
    end_migration(graph)
    for note in outdated_notes(graph):
        log.warning("%s", note)
