"""The papers that assignment has tried and could not place, and what each of them lacks."""

from dataclasses import dataclass

from ...graph.connection import Graph
from ...graph.runs import assignments


@dataclass(frozen=True)
class Unplaced:
    paper: str
    title: str
    lacks: str
    """A sentence on why it fits nowhere."""


def unplaced_papers(graph: Graph, limit: int = 100) -> list[Unplaced]:
    """In the order of their ids. A paper that has changed since is waiting again instead."""
    return [
        Unplaced(paper["id"], paper["title"], _lacks(paper))
        for paper in assignments.read_unplaced(graph, limit)
    ]


def count_unplaced(graph: Graph) -> int:
    return assignments.count_unplaced(graph)


def _lacks(paper: assignments.UnplacedRow) -> str:
    if paper["has_abstract"]:
        text = "its title and abstract have no word that the topics use"
    elif paper["title"]:
        text = "it has no abstract, and its title has no word that the topics use"
    else:
        text = "it has no title or abstract"
    if paper["has_links"]:
        links = "Its references and citations lead to no paper with a topic."
    else:
        links = "It has no references, and no paper cites it."
    return f"{text.capitalize()}. {links}"
