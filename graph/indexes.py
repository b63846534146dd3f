"""Full-text indexes. They slow a load and the server's start, so each is made when it is needed."""

import time
from collections.abc import Iterator
from typing import LiteralString, cast

from ..core.errors import CiteloomError
from ..cypher import query_text
from .connection import Graph


def building(graph: Graph, name: str, create: str) -> Iterator[float]:
    """Gives the percentage that is done, again and again, until the index can be used.

    `create` is the query that makes it. One that failed earlier is made again.
    """
    created = False
    while (index := graph.one("indexes/state", name=name)) is None or index["state"] != "ONLINE":
        if index is None or index["state"] == "FAILED":
            if created:
                raise CiteloomError(f"Neo4j could not build the index {name}. Its log says why.")
            if index:
                _change_schema(graph, "indexes/drop", name=name)
            _change_schema(graph, create)
            created = True
        yield index["percent"] if index else 0
        time.sleep(0.1)


def _change_schema(graph: Graph, query: str, **parameters: str) -> None:
    with graph.session() as session:
        statement = cast(LiteralString, query_text(query))
        session.execute_write(lambda tx: tx.run(statement, dict(parameters)).consume())
