"""The OpenAlex searches that a workspace remembers, and how far each has got."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from ...loaders.records import Record
from ..connection import Graph, Transaction
from ..openalex.replies import Reply, delete_replies, read_replies, write_reply


@dataclass
class Search:
    name: str
    search: str
    filter: str
    limit: int
    cursor: str = "*"
    """Where the current pass continues; empty once it has seen every work."""
    read: int = 0
    """The works read in the current pass."""
    since: str = ""
    """The first publication date of a pass over recent works; empty for a pass over all."""
    started: str = ""
    """The date on which the current pass began."""
    gave_all: bool = False
    """Whether a pass has read every matching work, without being stopped by the limit."""
    full_text: bool = True
    """True by default, because that is what the searches of version 0.1 covered."""


def read_searches(graph: Graph) -> list[Search]:
    return [Search(**row["search"]) for row in graph.read("searches/list")]


def write_progress(graph: Graph, search: Search, reply: Reply, works: Sequence[Record]) -> None:
    """Store a page of works and the search's new place, both or neither."""

    def work(tx: Transaction) -> None:
        write_reply(tx, reply, works)
        tx.run("searches/write", search=asdict(search))

    graph.transaction(work)


def delete_searches(graph: Graph, names: Sequence[str]) -> None:
    """Forget whatever OpenAlex was asked for the sources of these names."""
    for name in names:
        if name.startswith("openalex"):
            delete_replies(graph, read_replies(graph, name))
    graph.write("searches/delete", names=list(names))
