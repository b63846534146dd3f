"""Reads and writes Author, Venue, Keyword, Institution and Country nodes, and their links.

Only nodes with a `match_key` are citeloom's. Others with these labels are left alone. Nodes go by
Neo4j's own numbers, which hold while a job has the lease.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, cast

from msgspec import convert

from ...core.pipeline import pipelined
from ...loaders.entities.authors import Authorship
from ...loaders.entities.entity import Entity, PaperFacts
from ..connection import READERS, Graph, Row, Transaction, batches
from ..indexes import building

AUTHOR = "Author"
DROPPED = "DroppedTerm"
LINK_TYPES = {
    AUTHOR: "WROTE",
    "Venue": "PUBLISHED_IN",
    "Keyword": "HAS_KEYWORD",
    "Institution": "FROM_INSTITUTION",
    "Country": "FROM_COUNTRY",
    DROPPED: "HAS_DROPPED_TERM",
}
PAGE_PAPERS = 1_000
PAGE_BLOCKS = 500  # Lucene takes at most 1,024 alternatives in a query.
LARGE_TERM = 1_000  # Links.


class StoredTerm(NamedTuple):
    node: int
    entity: Entity
    uses: dict[str, int]
    """The spellings in use now, which the node's own counts may overstate."""


class StoredAuthor(NamedTuple):
    node: int
    entity: Entity
    papers: set[Authorship]


class StoredThesaurus(NamedTuple):
    entries: dict[str, str]
    files: dict[str, str]
    """The name of the file that each label came from, unless the user typed it."""
    applied: dict[str, str]
    """The entries that the nodes follow. They lag behind only until the job has finished."""


def has_entities(graph: Graph) -> bool:
    return bool(graph.read("entities/any"))


def require_block_index(graph: Graph) -> None:
    """`visit_related` needs it."""
    for _ in building(graph, "citeloom_entity_blocks", "entities/create_index"):
        pass


def stale_papers(graph: Graph) -> list[int]:
    """Those whose links must be made."""
    return graph.read("entities/stale_papers")[0]["nodes"]


def mark_unmarked_stale(graph: Graph) -> None:
    """Go through all papers and entities for those that are stale and not marked so."""
    found = graph.read("entities/unmarked")[0]
    graph.write_batches("entities/mark_stale", found["papers"], label="StalePaper")
    graph.write_batches("entities/mark_stale", found["entities"], label="StaleEntity")


def mark_all_stale(graph: Graph) -> None:
    papers = graph.read("entities/loaded_papers")[0]["nodes"]
    graph.write_batches("entities/mark_stale", papers, label="StalePaper")


def mark_all_fresh(graph: Graph) -> None:
    graph.write_until_done("entities/mark_fresh")
    graph.write_until_done("entities/mark_entities_fresh")


def read_papers(graph: Graph, nodes: Iterable[int]) -> Iterator[list[PaperFacts]]:
    """A page at a time."""
    for page in graph.read_pages("entities/papers", "nodes", nodes, page=PAGE_PAPERS):
        yield convert([_present(facts) for facts in page["papers"]], list[PaperFacts])


def papers_linked_to(graph: Graph, terms: Iterable[StoredTerm]) -> set[int]:
    pages = graph.read_pages("entities/linked_papers", "nodes", (term.node for term in terms))
    return {paper for page in pages for paper in page["papers"]}


def visit_related(
    graph: Graph, label: str, blocks: set[str], visit: Callable[[list[int]], Iterable[str]]
) -> set[str]:
    """Find the entities that are stale or in these blocks, then those that these lead to.

    `visit` gets each node once, and gives the blocks that they lead to. Returns all the blocks.
    """

    def find(some: list[str]) -> list[int]:
        text = " ".join('"{}"'.format(b.replace("\\", "\\\\").replace('"', '\\"')) for b in some)
        keys = [] if label == AUTHOR else some
        return graph.read("entities/in_blocks", label=label, text=text, keys=keys)[0]["nodes"]

    nodes = set(graph.read("entities/stale_entities", label=label)[0]["nodes"])
    seen, searched = set[int](), set[str]()
    while blocks or nodes:
        for found in pipelined(find, batches(blocks, PAGE_BLOCKS), READERS):
            nodes.update(found)
        searched |= blocks
        blocks = set(visit(sorted(nodes - seen))) - searched
        seen |= nodes
        nodes = set[int]()
    return searched


def read_terms(graph: Graph, nodes: Iterable[int]) -> Iterator[StoredTerm]:
    for page in graph.read_pages("entities/terms", "nodes", nodes, large=LARGE_TERM):
        for node, row, spellings, counts in page["nodes"]:
            uses = dict(zip(spellings, counts, strict=True))
            yield StoredTerm(node, cast(Entity, _present(row)), uses)


def read_authors(graph: Graph, nodes: Iterable[int]) -> Iterator[list[StoredAuthor]]:
    """A page at a time."""
    for page in graph.read_pages("entities/authors", "nodes", nodes):
        yield [
            StoredAuthor(node, cast(Entity, _present(row)), set(map(tuple, papers)))
            for node, row, papers in page["nodes"]
        ]


def unlink(graph: Graph, papers: Iterable[int], entities: Collection[int] | None = None) -> None:
    """Take away the papers' links to these entities, or to all, and mark both ends stale."""
    only = None if entities is None else list(entities)
    graph.write_batches("entities/unlink", papers, entities=only)


def write_entities(
    graph: Graph,
    label: str,
    entities: Iterable[Entity],
    stored: Mapping[str, StoredTerm | StoredAuthor],
) -> dict[str, int]:
    """Write those that differ from what is stored. Gives the node of each key."""
    nodes: dict[str, int] = {}
    for batch in batches(entities):
        new, changed = [], []
        for entity in batch:
            if old := stored.get(entity["match_key"]):
                nodes[entity["match_key"]] = old.node
                if old.entity != entity:
                    changed.append((old.node, dict.fromkeys(old.entity) | entity))
            else:
                new.append(entity)
        graph.write_batches("entities/update", changed)
        if new:
            nodes.update(graph.write("entities/create", rows=new, label=label)[0]["numbers"])
    return nodes


def write_links(graph: Graph, label: str, links: Iterable[tuple[int, int, Row]]) -> None:
    """Each link is the node where it starts, the node where it ends, and its properties."""

    def write(batch: list[tuple[int, int, Row]]) -> None:
        graph.write("entities/link", rows=batch, type=LINK_TYPES[label])

    # One writer, because two that link the same nodes wait for each other's locks.
    for _ in pipelined(write, batches(links)):
        pass


def delete_entities(graph: Graph, entities: Iterable[StoredTerm | StoredAuthor]) -> None:
    graph.write_batches("entities/delete", (entity.node for entity in entities))


def count_entities(graph: Graph) -> dict[str, int]:
    return graph.read("entities/counts")[0]


def read_commonest(graph: Graph, label: str, limit: int) -> list[Entity]:
    """Those with the most papers first."""
    return [row["entity"] for row in graph.read("entities/commonest", label=label, limit=limit)]


def read_thesaurus(graph: Graph) -> StoredThesaurus:
    row = graph.read("entities/thesaurus")[0]
    return StoredThesaurus(**{name: json.loads(text) for name, text in row.items()})


def write_thesaurus(tx: Transaction, entries: Mapping[str, str], files: Mapping[str, str]) -> None:
    tx.run("entities/set_thesaurus", entries=json.dumps(entries), files=json.dumps(files))


def mark_thesaurus_applied(graph: Graph) -> None:
    graph.write("entities/thesaurus_applied")


def _present(properties: Row) -> Row:
    return {name: value for name, value in properties.items() if value is not None}
