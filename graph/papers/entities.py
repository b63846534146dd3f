"""Reads and writes Author, Venue, Keyword, Institution and Country nodes, and their links.

Only nodes with a `match_key` are citeloom's. Others with these labels are left alone.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, cast

from msgspec import convert

from ...loaders.entities.entity import Entity, Link, PaperFacts, stored_uses
from ..connection import Graph, Row, Transaction

AUTHOR = "Author"
TERM_LABELS = ("Venue", "Keyword", "Institution", "Country")
PAGE_PAPERS = 1_000


class StoredPaper(NamedTuple):
    node: int
    facts: PaperFacts
    author_keys: dict[int, str]
    """The Author node that each place in its author list is linked to."""


class StoredEntity(NamedTuple):
    node: int
    entity: Entity
    uses: Counter[str]
    """The spellings in use now, which the node's own counts may overstate."""


class StoredThesaurus(NamedTuple):
    entries: dict[str, str]
    files: dict[str, str]
    """The name of the file that each label came from, unless the user typed it."""
    applied: dict[str, str]
    """The entries that the nodes follow. They lag behind only until the job has finished."""


def stale_papers(graph: Graph) -> list[int]:
    return graph.read("entities/stale_papers")[0]["nodes"]


def mark_all_stale(graph: Graph) -> None:
    graph.write_until_done("entities/mark_all_stale")


def mark_fresh(graph: Graph, papers: Iterable[int]) -> None:
    graph.write_batches("entities/mark_fresh", papers)


def read_papers(graph: Graph, nodes: Iterable[int]) -> Iterator[list[StoredPaper]]:
    """A page at a time."""
    for page in graph.read_pages("entities/papers", "nodes", nodes, page=PAGE_PAPERS):
        yield [
            StoredPaper(node, convert(_present(facts), PaperFacts), dict(authors))
            for node, facts, authors in page["papers"]
        ]


def papers_linked_to(graph: Graph, entities: Iterable[StoredEntity]) -> set[int]:
    pages = graph.read_pages("entities/linked_papers", "nodes", (e.node for e in entities))
    return {paper for page in pages for paper in page["papers"]}


def read_terms(graph: Graph) -> dict[str, dict[str, StoredEntity]]:
    """For each label but Author, all its nodes by key."""
    found: dict[str, dict[str, StoredEntity]] = {label: {} for label in TERM_LABELS}
    for row in graph.read("entities/terms", labels=TERM_LABELS):
        for node, entity, written in row["nodes"]:
            uses = stored_uses(entity) if written is None else Counter(chain(*written))
            found[row["label"]][entity["match_key"]] = StoredEntity(node, entity, uses)
    return found


def read_authors(graph: Graph, blocks: Collection[str]) -> dict[str, StoredEntity]:
    """By key, the authors in these blocks and all who have lost a paper."""
    return {
        row["match_key"]: StoredEntity(node, cast(Entity, _present(row)), stored_uses(row))
        for node, row in graph.read("entities/authors", blocks=list(blocks))[0]["nodes"]
    }


def unlink(graph: Graph, papers: Iterable[int], labels: Sequence[str]) -> None:
    graph.write_batches("entities/unlink", papers, labels=labels)


def write_entities(
    graph: Graph, label: str, entities: Iterable[Entity], stored: Mapping[str, StoredEntity]
) -> None:
    """Write those that differ from what is stored."""

    def rows() -> Iterator[Row]:
        for entity in entities:
            if (key := entity["match_key"]) not in stored:
                yield dict(entity)
            elif (old := stored[key].entity) | entity != old or old.keys() - entity.keys():
                yield dict.fromkeys(old) | entity

    graph.write_batches("entities/write", rows(), label=label)


def write_links(graph: Graph, label: str, links: Iterable[tuple[int, list[Link]]]) -> None:
    """Each item is a paper that `unlink` has cleared, with its links."""
    rows = ((paper, key, facts) for paper, own in links for key, facts in own)
    graph.write_batches("entities/link", rows, label=label)


def delete_entities(graph: Graph, entities: Iterable[StoredEntity]) -> None:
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
