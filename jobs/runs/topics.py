"""Names topics, and pins papers to them. Both outlast every run."""

from ...core.errors import CiteloomError
from ...graph.connection import Graph, Row, Transaction
from ...graph.lease import writing
from ...graph.papers.identifiers import resolve_id
from ...graph.runs.memberships import apply_pins
from ...graph.runs.reading import require_run
from ...graph.runs.topics import list_topics

NAME_LENGTH = 200


def topics(graph: Graph, *, ended: bool = False) -> list[Row]:
    """The current topics by number, and the ended ones on request."""
    return [topic for topic in list_topics(graph) if ended or not topic["ended"]]


def topic_history(graph: Graph, topic: int | None = None, run: int | None = None) -> list[Row]:
    """Each time that a topic was new, split off, merged, ended or returned, oldest first."""
    return graph.read("topics/history", topic=topic, run=run)


def rename_topic(graph: Graph, topic: int, name: str) -> None:
    """An empty name brings back the automatic one."""
    name = name.strip()
    if len(name) > NAME_LENGTH:
        raise CiteloomError(f"That name has {len(name)} characters. Use at most {NAME_LENGTH}.")
    with writing(graph, "rename a topic"):
        _require_topic(graph, topic)
        for other in topics(graph):
            if other["topic"] != topic and other["name"] == name:
                raise CiteloomError(
                    f"Topic {other['topic']} is called {name!r}. Choose another name."
                )
        graph.write("topics/rename", topic=topic, name=name or None)


def pin_paper(graph: Graph, paper: str, topic: int) -> None:
    """Move a paper to a topic now, and in every later run that has the topic."""
    with writing(graph, "pin a paper"):
        paper = resolve_id(graph, paper)
        if _require_topic(graph, topic)["ended"]:
            raise CiteloomError(
                f"Topic {topic} has ended. `citeloom topics` lists the current ones."
            )
        run = require_run(graph)["id"]

        def pin(tx: Transaction) -> None:
            tx.run("topics/unpin", paper=paper)
            tx.run("topics/pin", paper=paper, topic=topic)
            apply_pins(tx, run)

        graph.transaction(pin)


def unpin_paper(graph: Graph, paper: str) -> bool:
    """Let the next run place the paper. False if it had no pin."""
    with writing(graph, "unpin a paper"):
        return bool(graph.write("topics/unpin", paper=resolve_id(graph, paper)))


def _require_topic(graph: Graph, number: int) -> Row:
    for topic in list_topics(graph):
        if topic["topic"] == number:
            return topic
    raise CiteloomError(f"There is no topic {number}. `citeloom topics` lists them.")
