"""From a workspace folder, or the settings of an existing server, to a connection."""

import os
from dataclasses import replace
from pathlib import Path
from typing import LiteralString, cast

from ..core.errors import CiteloomError, DatabaseUnavailableError
from ..cypher import query_text
from .connection import Address, Graph
from .ownership import refuse_clashes
from .schema import ensure_schema
from .server.home import USER
from .server.local import LocalServer

DEFAULT_FOLDER = "citeloom-data"
OWN_SERVER_FILE = "own-server"


def workspace_folder(folder: Path | str | None = None, default: str = DEFAULT_FOLDER) -> Path:
    return Path(folder or os.environ.get("CITELOOM_WORKSPACE") or default).expanduser().resolve()


def keep_apart(folder: Path) -> Path:
    """Make this workspace use its own server, even when the settings name another."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / OWN_SERVER_FILE).touch()
    return folder


def configured_address(folder: Path | None = None) -> Address | None:
    """The existing server that the settings name, unless the workspace is kept apart from it."""
    uri = os.environ.get("CITELOOM_NEO4J_URI")
    if not uri or (folder and (folder / OWN_SERVER_FILE).exists()):
        return None
    return Address(
        uri,
        os.environ.get("CITELOOM_NEO4J_USER") or "neo4j",
        os.environ.get("CITELOOM_NEO4J_PASSWORD", ""),
        os.environ.get("CITELOOM_NEO4J_DATABASE", ""),
    )


def connect(folder: Path | str | None = None, *, create: bool = True) -> Graph:
    """Open the database, starting the workspace's own server if no other is configured."""
    folder = workspace_folder(folder)
    if address := configured_address(folder):
        return _prepared(Graph(address), configured=True)
    if not (create or folder.exists()):
        raise CiteloomError(
            f"There is no workspace at {folder}. Make one with `citeloom load PATH`, "
            "or name another with --workspace."
        )
    server = LocalServer(folder)
    was_running = server.process() is not None
    server.start()
    try:
        return _prepared(own_graph(server))
    except DatabaseUnavailableError:
        if not was_running or server.process():
            raise
    server.start()  # It had failed earlier, and the first query has just had it killed.
    return _prepared(own_graph(server))


def own_graph(server: LocalServer) -> Graph:
    """A connection to a workspace's running server, with no look at what it holds."""
    return Graph(Address(server.home.uri, USER, server.home.password), server)


def local_server(folder: Path) -> LocalServer:
    """The workspace's own server, for commands that make no sense with another."""
    if address := configured_address(folder):
        raise CiteloomError(
            f"CITELOOM_NEO4J_URI names the server at {address.uri}, which citeloom does not run. "
            "Use neo4j-admin there, or unset the variable for the workspace's own server."
        )
    return LocalServer(folder)


def _prepared(graph: Graph, *, configured: bool = False) -> Graph:
    try:
        if configured:
            graph.address = replace(graph.address, database=_database_name(graph))
            refuse_clashes(graph)
        ensure_schema(graph)
    except BaseException:
        graph.close()
        raise
    return graph


def _database_name(graph: Graph) -> str:
    """Asked outside a managed transaction, so that a wrong address fails with no retries."""
    with graph.session() as session:
        query = cast(LiteralString, query_text("ownership/database_name"))
        return session.run(query).value()[0]
