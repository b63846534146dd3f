"""Networks of what occurs together: keywords, authors, countries, cited works, citing papers."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from ..core.plurals import count
from .field import (
    NO_TOPIC,
    Field,
    Kind,
    LackingError,
    Topic,
    Work,
    lacking,
    largest,
    links_per_paper,
    papers_per_column,
)
from .layout import lay_out
from .rankings import require_links

NODES = 60
MOST_NODES = 1_000
FEWEST_NODES = 3
LARGEST_TEAM = 25  # A paper with more authors or countries says little about who works together.
NO_TOPIC_COLOUR = "#9DB4C8"
DRAWN_LINKS = 3  # For each node.


class Node(NamedTuple):
    key: str
    """An entity's key, a paper's id, or "" for a work outside the corpus."""
    label: str
    description: str
    doi: str | None
    weight: int
    topic: int | None


class Link(NamedTuple):
    source: int
    target: int
    together: int
    association: float
    drawn: bool
    """Whether it is among the strongest of either node. All links at once are unreadable."""


@dataclass(frozen=True)
class Network:
    title: str
    explanation: str
    unit: str
    """What a node's weight counts."""
    kind: Kind | None
    """None if the nodes are works."""
    nodes: list[Node]
    positions: np.ndarray
    links: list[Link]
    topics: list[Topic]
    """Those that colour a node."""

    @property
    def colours(self) -> list[str]:
        colour_of = {topic["topic"]: topic["colour"] for topic in self.topics}
        return [colour_of.get(node.topic or NO_TOPIC, NO_TOPIC_COLOUR) for node in self.nodes]

    def radii(self, largest: float) -> np.ndarray:
        """Area shows the weight, but no node is too small to see."""
        weights = np.array([node.weight for node in self.nodes])
        return largest * np.maximum(np.sqrt(weights / max(weights.max(), 1)), 0.15)


def association_strengths(together: np.ndarray) -> np.ndarray:
    """Each count divided by what chance would give two nodes with these totals.

    This is VOSviewer's form of van Eck and Waltman's measure. The diagonal of `together` is 0.
    """
    totals = together.sum(axis=1, dtype=float)
    return together * totals.sum() / np.maximum(np.outer(totals, totals), 1)


def keywords(field: Field, nodes: int = NODES) -> Network:
    rule = "The most used keywords, linked by the papers that have both."
    return _of_entities(field, "keyword", nodes, "Keyword co-occurrence", rule)


def coauthors(field: Field, nodes: int = NODES) -> Network:
    rule = "The authors with the most papers, linked by those that they wrote together."
    return _of_entities(field, "author", nodes, "Co-authorship", rule)


def countries(field: Field, nodes: int = NODES) -> Network:
    rule = "The countries with the most papers, linked by those with authors in both."
    return _of_entities(field, "country", nodes, "Collaboration between countries", rule)


def _of_entities(field: Field, kind: Kind, size: int, title: str, rule: str) -> Network:
    matrix, keys, names = require_links(field, kind)
    papers = papers_per_column(matrix)
    crowded = (links_per_paper(matrix) > LARGEST_TEAM) & (kind != "keyword")
    if crowded.any():
        rule += f" Left out: {count(int(crowded.sum()), 'paper')} with over {LARGEST_TEAM} of them."
    linking = matrix[~crowded & (links_per_paper(matrix) > 1)]
    chosen, together = _most_connected(
        linking, papers * (papers_per_column(linking) > 0), size, title
    )
    nodes = [
        Node(keys[at], names[at], names[at], None, int(papers[at]), topic)
        for at, topic in zip(chosen, field.main_topics(matrix[:, chosen]), strict=True)
    ]
    return _network(field, title, rule, "papers", kind, nodes, together)


def cocitation(field: Field, nodes: int = NODES) -> Network:
    if not field.references.nnz:
        raise lacking("references")
    title, citing = "Co-citation", papers_per_column(field.references)
    chosen, together = _most_connected(field.references, citing, nodes, title)
    topics = field.main_topics(field.references[:, chosen])
    found = _work_nodes(field.literature.works(chosen), citing[chosen], topics)
    rule = "The most cited works, in the corpus or not, linked by the papers that cite both."
    return _network(field, title, rule, "citing papers", None, found, together)


def coupling(field: Field, nodes: int = NODES) -> Network:
    if not field.references.nnz:
        raise lacking("references")
    title = "Bibliographic coupling"
    unit, cited = field.citation_counts
    weights = (cited + 1) * (links_per_paper(field.references) > 0)
    chosen, together = _most_connected(field.references.T, weights, nodes, title)
    topics = [None if t == NO_TOPIC else t for t in field.papers.topics[chosen].tolist()]
    found = _work_nodes(field.literature.works(field.rows[chosen]), cited[chosen], topics)
    rule = "The most cited papers, linked by the references that they share."
    return _network(field, title, rule, unit, None, found, together)


def _work_nodes(works: list[Work], weights: np.ndarray, topics: Sequence[int | None]) -> list[Node]:
    """Works with one label get letters, as in "Royle 2009a"."""
    total, seen, nodes = Counter(work.label for work in works), Counter[str](), []
    for work, weight, topic in zip(works, weights, topics, strict=True):
        letter = ascii_lowercase[seen[work.label] % 26] if total[work.label] > 1 else ""
        seen[work.label] += 1
        label = work.label + letter if work.label[-1:].isdigit() else work.label
        nodes.append(Node(work.id or "", label, work.citation, work.doi, int(weight), topic))
    return nodes


def _most_connected(
    matrix: csr_array | csc_array, weights: np.ndarray, size: int, title: str
) -> tuple[np.ndarray, np.ndarray]:
    """The heaviest columns that share a row with another of them, and how many rows each two do.

    An empty column has the weight 0.
    Only the candidates are multiplied, so the cost does not grow with the square of a row.
    """
    candidates = largest(weights, 2 * size)
    part = matrix[:, candidates]
    together = (part.T @ part).toarray()
    np.fill_diagonal(together, 0)
    kept = np.flatnonzero(together.any(axis=1))[:size]
    kept = kept[together[np.ix_(kept, kept)].any(axis=1)]
    if len(kept) < FEWEST_NODES:
        raise LackingError(f"{title}: these papers have too little in common for a network.")
    return candidates[kept], together[np.ix_(kept, kept)]


def _network(
    field: Field,
    title: str,
    rule: str,
    unit: str,
    kind: Kind | None,
    nodes: list[Node],
    together: np.ndarray,
) -> Network:
    association = association_strengths(together)
    # Association alone would favour two rare nodes that met once.
    evidence = together * np.log1p(association)
    strongest = np.argsort(-evidence, axis=1, kind="stable")[:, :DRAWN_LINKS]
    drawn = np.zeros(together.shape, bool)
    np.put_along_axis(drawn, strongest, True, axis=1)
    drawn = (drawn | drawn.T) & (together > 0)
    positions = lay_out(drawn * (0.5 + 1 / (1 + association)))
    links = [
        Link(a, b, int(together[a, b]), round(float(association[a, b]), 4), bool(drawn[a, b]))
        for a, b in np.argwhere(np.triu(together)).tolist()
    ]
    used = {node.topic for node in nodes}
    topics = [topic for topic in field.topics if topic["topic"] in used]
    colour = ", and colour the main topic" if topics else ""
    explanation = (
        f"{rule} Area shows {unit}{colour}. Each node's {DRAWN_LINKS} strongest links are drawn, "
        "shorter the greater their association strength."
    )
    return Network(title, explanation, unit, kind, nodes, positions, links, topics)


NETWORKS: dict[str, Callable[[Field, int], Network]] = {
    "keywords": keywords,
    "coauthors": coauthors,
    "countries": countries,
    "cocitation": cocitation,
    "coupling": coupling,
}
