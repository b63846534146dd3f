"""The OpenAlex searches that a workspace remembers, and how far each has got."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from ..connection import Graph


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
    """The first publication date of a refreshing pass; empty for a full one."""
    started: str = ""
    """The date on which the current pass began."""


def read_searches(graph: Graph) -> list[Search]:
    return [Search(**row["search"]) for row in graph.read("searches/list")]


def write_search(graph: Graph, search: Search) -> None:
    graph.write("searches/write", search=asdict(search))


def delete_searches(graph: Graph, names: Sequence[str]) -> None:
    graph.write("searches/delete", names=list(names))
