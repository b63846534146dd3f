"""Keeps the Author, Venue, Keyword, Institution and Country nodes in step with the papers.

It reads only the papers that are stale, and those that share a node whose meaning changes. The
result is what starting from nothing would give. A paper is marked stale before its links change
and fresh after all are written, so the next call completes an interrupted one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...core.pipeline import pipelined
from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.papers import entities as stored
from ...graph.papers.entities import AUTHOR, TERM_LABELS, StoredEntity, StoredPaper
from ...loaders.entities.authors import Authors, author_links
from ...loaders.entities.entity import Entity, Link
from ...loaders.entities.terms import KINDS, Kind, Vocabulary
from ...loaders.entities.thesaurus import Thesaurus


@dataclass(frozen=True)
class _Change:
    """For one label: `entities` take the place of `old`, and these papers get these links."""

    label: str
    entities: Mapping[str, Entity]
    old: Mapping[str, StoredEntity]
    links: Mapping[int, list[Link]]


def refresh_entities(graph: Graph) -> None:
    """Call with the lease, after papers or the thesaurus have changed."""
    wanted, _, applied = stored.read_thesaurus(graph)
    # What was dropped has no node that leads to its papers, and may be wanted again.
    if "" in applied.values() and applied.items() - wanted.items():
        stored.mark_all_stale(graph)
    with stage("Linking authors, venues and keywords", 1 + len(KINDS)) as advance:
        stale = stored.stale_papers(graph)
        stored.unlink(graph, stale, (AUTHOR, *TERM_LABELS))
        refresh = _Refresh(graph, stored.read_papers(graph, stale), Thesaurus(wanted))
        relinked = set(stale)
        for changes in pipelined(refresh.write, refresh.changes(Thesaurus(applied))):
            relinked.update(paper for change in changes for paper in change.links)
            advance(len(changes))
        stored.mark_fresh(graph, relinked)
    stored.mark_thesaurus_applied(graph)


@dataclass(frozen=True)
class _Refresh:
    graph: Graph
    stale: dict[int, StoredPaper]
    thesaurus: Thesaurus

    def changes(self, former_thesaurus: Thesaurus) -> Iterator[Sequence[_Change]]:
        """The terms come first, so that they are written while the authors are worked out."""
        old = stored.read_terms(self.graph)
        yield [self._terms(kind, old[kind.label]) for kind in KINDS]
        yield [self._authors(former_thesaurus)]

    def write(self, changes: Sequence[_Change]) -> Sequence[_Change]:
        for change in changes:
            graph, label, old = self.graph, change.label, change.old
            stored.unlink(graph, sorted(change.links.keys() - self.stale.keys()), [label])
            stored.write_entities(graph, label, change.entities, old)
            stored.write_links(graph, label, change.links.items())
            stored.delete_entities(graph, (old[key] for key in old.keys() - change.entities.keys()))
        return changes

    def _terms(self, kind: Kind, old: Mapping[str, StoredEntity]) -> _Change:
        uses = Counter(
            text for paper in self.stale.values() for text in kind.spellings(paper.facts)
        )
        for node in old.values():
            uses.update(node.uses)
        vocabulary = Vocabulary(kind, uses, self.thesaurus)
        regrouped = [
            node
            for key, node in old.items()
            if any(vocabulary.key_of.get(spelling) != key for spelling in node.uses)
        ]
        papers = self._with_papers_of(regrouped)
        links = {node: vocabulary.links(paper.facts) for node, paper in papers.items()}
        return _Change(kind.label, vocabulary.entities, old, links)

    def _authors(self, former_thesaurus: Thesaurus) -> _Change:
        authors = Authors(self.thesaurus)
        blocks = {block for paper in self.stale.values() for block in authors.blocks(paper.facts)}
        if former_thesaurus.entries != self.thesaurus.entries:
            blocks |= authors.thesaurus_blocks() | Authors(former_thesaurus).thesaurus_blocks()
        old, blocks = self._authors_around(blocks)
        papers = self._with_papers_of(list(old.values()))
        entities, key_of = authors.resolve((paper.facts for paper in papers.values()), blocks)
        links = {}
        for node, (facts, linked) in papers.items():
            keys = {place: key for place, key in linked.items() if key not in old}
            places = range(len(facts.authors))
            keys |= {at: key_of[facts.id, at] for at in places if (facts.id, at) in key_of}
            if keys != linked:
                links[node] = author_links(facts, keys)
        return _Change(AUTHOR, entities, old, links)

    def _authors_around(self, blocks: set[str]) -> tuple[dict[str, StoredEntity], set[str]]:
        """The authors in these blocks, then those in their other blocks, and so on; all blocks."""
        while True:
            found = stored.read_authors(self.graph, blocks)
            theirs = {block for node in found.values() for block in node.entity.get("blocks", ())}
            if theirs <= blocks:
                return found, blocks
            blocks = blocks | theirs

    def _with_papers_of(self, entities: list[StoredEntity]) -> dict[int, StoredPaper]:
        others = stored.papers_linked_to(self.graph, entities) - self.stale.keys()
        return self.stale | stored.read_papers(self.graph, sorted(others))
