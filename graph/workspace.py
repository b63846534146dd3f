"""From a workspace folder, or the settings of an existing server, to a connection."""

import os
from pathlib import Path

from ..core.errors import CiteloomError
from .connection import Address, Graph
from .schema import ensure_schema
from .server.local import LocalServer

DEFAULT_FOLDER = "citeloom-data"


def workspace_folder(folder: Path | str | None = None, default: str = DEFAULT_FOLDER) -> Path:
    return Path(folder or os.environ.get("CITELOOM_WORKSPACE") or default).expanduser().resolve()


def configured_address() -> Address | None:
    """The existing server that the settings name, if they name one."""
    uri = os.environ.get("CITELOOM_NEO4J_URI")
    if not uri:
        return None
    return Address(
        uri,
        os.environ.get("CITELOOM_NEO4J_USER") or "neo4j",
        os.environ.get("CITELOOM_NEO4J_PASSWORD", ""),
        os.environ.get("CITELOOM_NEO4J_DATABASE") or "neo4j",
    )


def connect(folder: Path | str | None = None, *, create: bool = True) -> Graph:
    """Open the database, starting the workspace's own server if no other is configured."""
    graph = Graph(configured_address() or _local_address(workspace_folder(folder), create))
    try:
        ensure_schema(graph)
    except BaseException:
        graph.close()
        raise
    return graph


def local_server(folder: Path) -> LocalServer:
    """The workspace's own server, for commands that make no sense with another."""
    if address := configured_address():
        raise CiteloomError(
            f"CITELOOM_NEO4J_URI names the server at {address.uri}, which citeloom does not run. "
            "Use neo4j-admin there, or unset the variable for the workspace's own server."
        )
    return LocalServer(folder)


def _local_address(folder: Path, create: bool) -> Address:
    if not (create or folder.exists()):
        raise CiteloomError(
            f"There is no workspace at {folder}. Make one with `citeloom load PATH`, "
            "or name another with --workspace."
        )
    server = LocalServer(folder)
    server.start()
    return Address(f"bolt://127.0.0.1:{server.home.port}", "neo4j", server.home.password)
