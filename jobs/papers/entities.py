"""Keeps the Author, Venue, Keyword, Institution and Country nodes in step with the papers.

It reads only the papers that are stale, and those that share a node whose meaning changes. The
result is what starting from nothing would give. A paper is marked stale before its links change
and fresh after all are written, so the next call completes an interrupted one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from ...core.garbage import rarely_collecting
from ...core.pipeline import pipelined
from ...core.progress import stage
from ...core.scratch import KeptList, Scratch
from ...core.workers import in_processes
from ...graph.connection import Graph
from ...graph.papers import entities as stored
from ...graph.papers.entities import AUTHOR, TERM_LABELS, StoredEntity, StoredPaper
from ...loaders.entities.authors import Authors, author_links, resolve_shard
from ...loaders.entities.entity import Entity, Link, PaperFacts
from ...loaders.entities.terms import KINDS, Kind, Vocabulary
from ...loaders.entities.thesaurus import Thesaurus

SHARD_MENTIONS = 6_000


@dataclass(frozen=True)
class _Change:
    """For one label: `entities` take the place of `old`, and some papers get new links."""

    label: str
    entities: Iterable[Entity]
    old: Mapping[str, StoredEntity]
    papers: Collection[int]
    links: Iterable[tuple[int, list[Link]]]
    """Each of `papers` with its links."""


@rarely_collecting()
def refresh_entities(graph: Graph, *, thorough: bool) -> None:
    """Call with the lease, after papers or the thesaurus have changed."""
    wanted, _, applied = stored.read_thesaurus(graph)
    # What was dropped has no node that leads to its papers, and may be wanted again.
    if "" in applied.values() and applied.items() - wanted.items():
        stored.mark_all_stale(graph)
    with stage("Linking authors, venues and keywords", 1 + len(KINDS)) as advance:
        stale = stored.stale_papers(graph)
        stored.unlink(graph, stale, (AUTHOR, *TERM_LABELS))
        refresh = _Refresh(graph, stale, Thesaurus(wanted))
        relinked = set(stale)
        for changes in pipelined(refresh.write, refresh.changes(Thesaurus(applied))):
            relinked.update(*(change.papers for change in changes))
            advance(len(changes))
        stored.mark_fresh(graph, relinked)
    stored.mark_thesaurus_applied(graph)


class _Refresh:
    """The papers' facts wait in a scratch file, and are gone through a page at a time."""

    def __init__(self, graph: Graph, stale: Sequence[int], thesaurus: Thesaurus) -> None:
        self._graph, self._thesaurus, self._scratch = graph, thesaurus, Scratch()
        self._stale_nodes, self._stale = set(stale), self._read(stale)

    def changes(self, former_thesaurus: Thesaurus) -> Iterator[Sequence[_Change]]:
        """The terms come first, so that they are written while the authors are worked out."""
        old = stored.read_terms(self._graph)
        uses = {kind: Counter[str]() for kind in KINDS}
        for paper in self._stale:
            for kind in KINDS:
                uses[kind].update(kind.spellings(paper.facts))
        yield [self._terms(kind, uses[kind], old[kind.label]) for kind in KINDS]
        yield [self._authors(former_thesaurus)]

    def write(self, changes: Sequence[_Change]) -> Sequence[_Change]:
        for change in changes:
            graph, label, old = self._graph, change.label, change.old
            stored.unlink(graph, sorted(set(change.papers) - self._stale_nodes), [label])
            stored.write_entities(graph, label, change.entities, old)
            stored.write_links(graph, label, change.links)
            gone = old.keys() - (entity["match_key"] for entity in change.entities) if old else ()
            stored.delete_entities(graph, (old[key] for key in gone))
        return changes

    def _terms(self, kind: Kind, uses: Counter[str], old: Mapping[str, StoredEntity]) -> _Change:
        for node in old.values():
            uses.update(node.uses)
        vocabulary = Vocabulary(kind, uses, self._thesaurus)
        regrouped = [
            node
            for key, node in old.items()
            if any(vocabulary.key_of.get(spelling) != key for spelling in node.uses)
        ]
        others = self._other_papers_of(regrouped)
        papers = chain(self._stale, self._read(others))
        links = ((paper.node, vocabulary.links(paper.facts)) for paper in papers)
        nodes = [*self._stale_nodes, *others]
        return _Change(kind.label, vocabulary.entities.values(), old, nodes, links)

    def _authors(self, former_thesaurus: Thesaurus) -> _Change:
        authors = Authors(self._thesaurus)
        blocks = {block for paper in self._stale for block in authors.blocks(paper.facts)}
        if former_thesaurus.entries != self._thesaurus.entries:
            blocks |= authors.thesaurus_blocks() | Authors(former_thesaurus).thesaurus_blocks()
        old, blocks = self._authors_around(blocks)
        others = self._read(self._other_papers_of(old.values()))

        entities = KeptList[Entity](self._scratch)
        keys_of: dict[str, dict[int, str]] = defaultdict(dict)
        shards = self._shards(authors, blocks, self._stale, others)
        for found, key_of in in_processes(resolve_shard, shards, self._thesaurus):
            entities.extend(found.values())
            for (paper, place), key in key_of.items():
                keys_of[paper][place] = key

        changed, links = [], KeptList[tuple[int, list[Link]]](self._scratch)
        for page in chain(self._stale.batches(), others.batches()):
            relinked = {}
            for node, facts, linked in page:
                keys = {place: key for place, key in linked.items() if key not in old}
                if (keys := keys | keys_of.pop(facts.id, {})) != linked:
                    relinked[node] = author_links(facts, keys)
            changed += relinked
            links.extend(relinked.items())
        return _Change(AUTHOR, entities, old, changed, links)

    def _shards(
        self, authors: Authors, blocks: set[str], *papers: KeptList[StoredPaper]
    ) -> Iterator[tuple[list[PaperFacts], set[str]]]:
        """Some of the blocks at a time, with the papers that mention someone in them."""
        shard_of = authors.shards((p.facts for p in chain(*papers)), blocks, SHARD_MENTIONS)
        shards = defaultdict(lambda: KeptList[PaperFacts](self._scratch))
        for page in chain(*(some.batches() for some in papers)):
            dealt = defaultdict(list)
            for paper in page:
                for shard in set(map(shard_of.get, authors.blocks(paper.facts))) - {None}:
                    dealt[shard].append(paper.facts)
            for shard, facts in dealt.items():
                shards[shard].extend(facts)
        blocks_of = defaultdict(set)
        for block, shard in shard_of.items():
            blocks_of[shard].add(block)
        return ((list(shards[shard]), own) for shard, own in blocks_of.items())

    def _authors_around(self, blocks: set[str]) -> tuple[dict[str, StoredEntity], set[str]]:
        """The authors in these blocks, then those in their other blocks, and so on; all blocks."""
        while True:
            found = stored.read_authors(self._graph, blocks)
            theirs = {block for node in found.values() for block in node.entity.get("blocks", ())}
            if theirs <= blocks:
                return found, blocks
            blocks = blocks | theirs

    def _other_papers_of(self, entities: Iterable[StoredEntity]) -> list[int]:
        """Those that are not stale."""
        return sorted(stored.papers_linked_to(self._graph, entities) - self._stale_nodes)

    def _read(self, nodes: Iterable[int]) -> KeptList[StoredPaper]:
        papers = KeptList[StoredPaper](self._scratch)
        for page in stored.read_papers(self._graph, nodes):
            papers.extend(page)
        return papers
