"""Empties a scratch database, for the benchmarks and the tests alike."""

from citeloom.graph.connection import Graph


def empty(graph: Graph) -> None:
    with graph.session() as session:
        for query in (
            "MATCH (n) WHERE NOT n:Citeloom CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
            "MATCH (w:Citeloom) SET w = w {.name, .indexes, .schema_version}",
            "MATCH (w:Citeloom) SET w.revision = randomUUID()",
        ):
            session.run(query).consume()
