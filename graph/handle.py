"""A job's way into the database that can be sent to a worker. It holds no password."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..core.errors import BusyError, CiteloomError, DatabaseUnavailableError
from .connection import Graph
from .lease import holds_lease
from .server.local import LocalServer
from .workspace import configured_address, own_graph


class GraphHandle:
    """Here it opens as the job's own connection, and in another process as a new one.

    A worker takes the server's address from its own settings, like the password, so no task can
    make it send the password elsewhere. The job's lease shows that it has found the right server.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph: Graph | None = graph
        self._workspace, self._database = graph.own_workspace, graph.address.database
        self._token = graph.lease_token if holds_lease(graph) else None
        self._bookmarks = set(graph.bookmarks.get_bookmarks())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_graph": None}

    @contextmanager
    def open(self) -> Iterator[Graph]:
        """Its writes commit only while the job holds the lease."""
        if self._graph:
            yield self._graph
            return
        with self._connect() as graph:
            graph.bookmarks.update_bookmarks((), self._bookmarks)
            self._check(graph)
            graph.lease_token = self._token
            yield graph

    def _connect(self) -> Graph:
        if self._workspace:
            try:
                return own_graph(LocalServer(self._workspace))
            except OSError:
                raise self._out_of_reach() from None
        address = configured_address()
        if not address or not address.password:
            missing = "CITELOOM_NEO4J_PASSWORD" if address else "CITELOOM_NEO4J_URI"
            raise DatabaseUnavailableError(f"{_worker()} has no {missing}. {_SETTINGS}")
        return Graph(replace(address, database=self._database))

    def _check(self, graph: Graph) -> None:
        try:
            holder = graph.one("lease/read")
        except CiteloomError as error:
            if self._workspace:
                raise self._out_of_reach() from error
            raise DatabaseUnavailableError(
                f"{_worker()} cannot use the database. {_SETTINGS} It was told: {error}"
            ) from error
        if self._token and (not holder or holder["token"] != self._token):
            raise BusyError(
                f"{_worker()} does not find this job's lease at {graph.address.uri}. Either the "
                "job stalled and another one took over, or the worker has a different Neo4j."
            )

    def _out_of_reach(self) -> DatabaseUnavailableError:
        return DatabaseUnavailableError(
            f"{_worker()} cannot reach the workspace's own Neo4j, which serves only its owner, on "
            "its own machine. For workers elsewhere, run a Neo4j server that all can reach, and "
            "name it in CITELOOM_NEO4J_URI here and on every worker."
        )


_SETTINGS = (
    "Start every worker with CITELOOM_NEO4J_URI, CITELOOM_NEO4J_USER and CITELOOM_NEO4J_PASSWORD "
    "in its environment."
)


def _worker() -> str:
    return f"The Dask worker on {socket.gethostname()}"
