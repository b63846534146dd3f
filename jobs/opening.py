"""Opens a workspace for an interface, so that what it reads is whole and in today's format."""

from pathlib import Path

from ..core.errors import CiteloomError
from ..core.progress import log
from ..graph.connection import Graph
from ..graph.schema import needs_migration
from ..graph.workspace import connect
from .writing import finish, is_unfinished, writing


def open_workspace(
    folder: Path | str | None = None, *, create: bool = True, finish_load: bool = True
) -> Graph:
    """Connect, migrate an older workspace, and finish an interrupted load."""
    graph = connect(folder, create=create)
    try:
        if needs_migration(graph):
            with writing(graph, "upgrade the workspace"):
                pass  # Every writing job migrates first.
        if finish_load and is_unfinished(graph):
            _try_to_finish(graph)
    except BaseException:
        graph.close()
        raise
    return graph


def _try_to_finish(graph: Graph) -> None:
    """If the load fails again, as on a full disk, the workspace can still be read."""
    try:
        finish(graph)
    except CiteloomError as error:
        log.warning("An interrupted load is not finished, so some papers may be missing. %s", error)
