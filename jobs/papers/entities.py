"""Keeps the Author, Venue, Keyword, Institution and Country nodes in step with the papers.

It reads only the papers that are stale, and those that share a node whose meaning changes. The
result is what starting from nothing would give. A paper is marked stale before its links change
and fresh after all are written, so the next call completes an interrupted one.
"""

from collections import Counter
from collections.abc import Mapping

from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.papers import entities as stored
from ...graph.papers.entities import AUTHOR, TERM_LABELS, StoredEntity, StoredPaper
from ...loaders.entities.authors import Authors, author_links
from ...loaders.entities.entity import Entity, Link
from ...loaders.entities.terms import KINDS, Kind, Vocabulary
from ...loaders.entities.thesaurus import Thesaurus


def refresh_entities(graph: Graph) -> None:
    """Call with the lease, after papers or the thesaurus have changed."""
    wanted, _, applied = stored.read_thesaurus(graph)
    # What was dropped has no node that leads to its papers, and may be wanted again.
    if "" in applied.values() and applied.items() - wanted.items():
        stored.mark_all_stale(graph)
    with stage("Linking authors, venues and keywords", 1 + len(KINDS)) as advance:
        refresh = _Refresh(graph, Thesaurus(wanted))
        refresh.authors(Thesaurus(applied))
        advance(1)
        terms = stored.read_terms(graph)
        for kind in KINDS:
            refresh.terms(kind, terms[kind.label])
            advance(1)
        stored.mark_fresh(graph, refresh.relinked)
    stored.mark_thesaurus_applied(graph)


class _Refresh:
    def __init__(self, graph: Graph, thesaurus: Thesaurus) -> None:
        self.graph, self.thesaurus = graph, thesaurus
        nodes = stored.stale_papers(graph)
        stored.unlink(graph, nodes, (AUTHOR, *TERM_LABELS))
        self.stale = stored.read_papers(graph, nodes)
        self.relinked = set(nodes)

    def authors(self, former_thesaurus: Thesaurus) -> None:
        authors = Authors(self.thesaurus)
        blocks = {block for paper in self.stale.values() for block in authors.blocks(paper.facts)}
        if former_thesaurus.entries != self.thesaurus.entries:
            blocks |= authors.thesaurus_blocks() | Authors(former_thesaurus).thesaurus_blocks()
        old = self._close(blocks)
        papers = self._with_papers_of(list(old.values()))
        entities, key_of = authors.resolve((paper.facts for paper in papers.values()), blocks)
        links = {}
        for node, (facts, linked) in papers.items():
            keys = {place: key for place, key in linked.items() if key not in old}
            places = range(len(facts.authors))
            keys |= {at: key_of[facts.id, at] for at in places if (facts.id, at) in key_of}
            if keys != linked:
                links[node] = author_links(facts, keys)
        self._write(AUTHOR, entities, old, links)

    def terms(self, kind: Kind, old: Mapping[str, StoredEntity]) -> None:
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
        self._write(kind.label, vocabulary.entities, old, links)

    def _close(self, blocks: set[str]) -> dict[str, StoredEntity]:
        """The authors in these blocks. Adds their other blocks, until there are no more."""
        while True:
            found = stored.read_authors(self.graph, blocks)
            theirs = {block for node in found.values() for block in node.entity.get("blocks", ())}
            if theirs <= blocks:
                return found
            blocks |= theirs

    def _with_papers_of(self, entities: list[StoredEntity]) -> dict[int, StoredPaper]:
        others = stored.papers_linked_to(self.graph, entities) - self.stale.keys()
        return self.stale | stored.read_papers(self.graph, sorted(others))

    def _write(
        self,
        label: str,
        entities: Mapping[str, Entity],
        old: Mapping[str, StoredEntity],
        links: Mapping[int, list[Link]],
    ) -> None:
        """`entities` take the place of `old`, and `links` that of their papers' present ones."""
        stored.unlink(self.graph, sorted(links.keys() - self.stale.keys()), [label])
        self.relinked |= links.keys()
        stored.write_entities(self.graph, label, entities, old)
        stored.write_links(self.graph, label, links.items())
        stored.delete_entities(self.graph, (old[key] for key in old.keys() - entities.keys()))
