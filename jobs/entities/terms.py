"""Brings the venues, keywords, institutions or countries in step with the stale papers."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from ...core.scratch import KeptList, Scratch
from ...graph.connection import Graph
from ...graph.papers import entities as stored
from ...graph.papers.entities import DROPPED, StoredTerm
from ...loaders.entities.terms import Kind, PaperTerms, Vocabulary
from ...loaders.entities.thesaurus import Thesaurus


class TermLinker:
    """For one kind of term. `add` the stale papers, `look_up` what they touch, and `write`."""

    def __init__(self, graph: Graph, kind: Kind, thesaurus: Thesaurus, scratch: Scratch) -> None:
        self._graph, self._kind, self._thesaurus = graph, kind, thesaurus
        self._papers = KeptList[PaperTerms](scratch)
        self._uses = Counter[str]()
        self._old: dict[str, StoredTerm] = {}

    def add(self, papers: list[PaperTerms]) -> None:
        self._papers.extend(papers)
        self._uses.update(chain.from_iterable(spellings for _, spellings, _ in papers))

    def look_up(self, former: Thesaurus | None) -> None:
        """Read the stored terms that may change. `former` is given if the thesaurus has."""
        kind = self._kind
        joined = kind.thesaurus_blocks(self._thesaurus)

        def with_joined(blocks: Iterable[str]) -> set[str]:
            found, waiting = set[str](), list(blocks)
            while waiting:
                if (block := waiting.pop()) not in found:
                    found.add(block)
                    waiting += joined.get(block, ())
            return found

        def visit(nodes: list[int]) -> set[str]:
            blocks: list[str] = []
            for term in stored.read_terms(self._graph, nodes):
                self._old[term.entity["match_key"]] = term
                self._uses.update(term.uses)
                blocks += term.entity["match_key"], *term.entity.get("blocks", ())
            return with_joined(blocks)

        blocks = kind.blocks(self._uses)
        if former:
            blocks.update(joined, kind.thesaurus_blocks(former))
        stored.visit_related(self._graph, kind.label, with_joined(blocks), visit)

    def write(self) -> None:
        graph, old = self._graph, self._old
        vocabulary = Vocabulary(self._kind, self._uses, self._thesaurus)
        regrouped = [
            term
            for key, term in old.items()
            if any(vocabulary.key_of.get(spelling) != key for spelling in term.uses)
        ]
        others = sorted(stored.papers_linked_to(graph, regrouped))
        for page in stored.read_papers(graph, others):
            self._papers.extend(map(self._kind.terms, page))
        stored.unlink(graph, others, [term.node for term in old.values()])
        gone = dict(old)
        for label in (self._kind.label, DROPPED):
            entities = vocabulary.entities(dropped=label == DROPPED)
            if nodes := stored.write_entities(graph, label, entities, old):
                stored.write_links(graph, label, vocabulary.links(self._papers, nodes))
                gone = {key: term for key, term in gone.items() if key not in nodes}
        stored.delete_entities(graph, gone.values())
