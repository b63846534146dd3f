"""Brings the authors in step with the stale papers.

Mentions and stored authors wait in scratch files. They are worked through a shard at a time: some
blocks, with all the others that an id or a stored author joins to them.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from msgspec import msgpack

from ...core.pipeline import pipelined
from ...core.scratch import KeptColumn, KeptList, Scratch
from ...graph.connection import Graph
from ...graph.papers import entities as stored
from ...graph.papers.entities import AUTHOR, StoredAuthor
from ...loaders.entities.authors import Authors, Authorship, authorships
from ...loaders.entities.entity import Entity, PaperFacts
from ...loaders.entities.people import Mention
from ...loaders.entities.shards import Blocks, deal
from ...loaders.entities.thesaurus import Thesaurus

SHARD_MENTIONS = 6_000

People = list[tuple[Entity, list[Authorship]]]

_decode = msgpack.Decoder(Mention).decode


class PackedMentions(NamedTuple):
    mentions: list[bytes]
    blocks: Blocks


class _Shard(NamedTuple):
    people: People
    old: np.ndarray
    """The rows of the stored authors whose place the people take."""


def pack_mentions(
    papers: Iterable[PaperFacts], authors: Authors, blocks: Container[str] | None = None
) -> PackedMentions:
    mentions = [mention for paper in papers for mention in authors.mentions(paper, blocks)]
    packed = list(map(msgpack.encode, mentions))
    return PackedMentions(packed, Blocks.of([(m.block, *m.ids) for m in mentions]))


class AuthorLinker:
    """`add` the stale papers, `look_up` what they touch, `resolve`, and `write`."""

    def __init__(self, graph: Graph, authors: Authors, scratch: Scratch) -> None:
        self._graph, self._authors = graph, authors
        self._mentions, self._mention_blocks = KeptColumn(b""), list[Blocks]()
        self._old, self._old_blocks = KeptColumn[Any](None), list[Blocks]()
        self._shards = KeptList[_Shard](scratch)

    def add(self, packed: PackedMentions) -> None:
        self._mentions.extend(packed.mentions)
        self._mention_blocks.append(packed.blocks)

    def look_up(self, former: Thesaurus | None) -> None:
        """Read the stored authors who may change, and their mentions. See `TermLinker`."""
        graph, papers = self._graph, set[int]()

        def visit(nodes: list[int]) -> Iterator[str]:
            for page in stored.read_authors(graph, nodes):
                theirs = [author.entity.get("blocks", []) for author in page]
                self._old.extend(page)
                self._old_blocks.append(Blocks.of(theirs))
                papers.update(link[0] for author in page for link in author.papers)
                yield from (block for own in theirs for block in own)

        blocks = {block for m in map(_decode, self._mentions) for block in (m.block, *m.ids)}
        if former:
            blocks |= self._authors.thesaurus_blocks() | Authors(former).thesaurus_blocks()
        blocks = stored.visit_related(graph, AUTHOR, blocks, visit)
        for page in stored.read_papers(graph, sorted(papers)):
            self.add(pack_mentions(page, self._authors, blocks))

    def resolve(self, run: Callable[..., Iterator[_Shard]]) -> None:
        """`run` is called as `in_processes` is."""
        count = len(self._mentions)  # In the rows, the stored authors follow the mentions.

        def fetch(rows: np.ndarray) -> tuple[list[bytes], np.ndarray]:
            mentions = [self._mentions[row] for row in rows[rows < count].tolist()]
            return mentions, rows[rows >= count] - count

        shards = map(fetch, deal([*self._mention_blocks, *self._old_blocks], SHARD_MENTIONS))
        for shard in run(_resolve, shards, self._authors):
            self._shards.extend([shard])

    def write(self) -> None:
        """One shard's new nodes are made while the one before is linked. They share no lock."""
        for people, old, nodes in pipelined(self._create, self._shards):
            _relink(self._graph, people, old, nodes)

    def _create(self, shard: _Shard) -> tuple[People, dict[str, StoredAuthor], dict[str, int]]:
        old = {a.entity["match_key"]: a for a in map(self._old.__getitem__, shard.old.tolist())}
        new = (entity for entity, _ in shard.people if entity["match_key"] not in old)
        return shard.people, old, stored.write_entities(self._graph, AUTHOR, new, old)


def _resolve(shard: tuple[list[bytes], np.ndarray], authors: Authors) -> _Shard:
    mentions, old = shard
    people = authors.resolve(map(_decode, mentions))
    return _Shard([(entity, authorships(own)) for entity, own in people], old)


def _relink(
    graph: Graph, people: People, old: dict[str, StoredAuthor], created: dict[str, int]
) -> None:
    """An author who only gains papers keeps their links. One who loses any is linked afresh."""
    links = {entity["match_key"]: own for entity, own in people}
    losing = {key: a for key, a in old.items() if not a.papers.issubset(links.get(key, ()))}
    papers = {link[0] for author in losing.values() for link in author.papers}
    stored.unlink(graph, sorted(papers), [author.node for author in losing.values()])
    staying = (entity for entity, _ in people if entity["match_key"] in old)
    nodes = created | stored.write_entities(graph, AUTHOR, staying, old)
    kept = {key: author.papers for key, author in old.items() if key not in losing}
    stored.write_links(
        graph,
        AUTHOR,
        (
            (nodes[key], paper, {"position": position, "corresponding": corresponding})
            for key, own in links.items()
            for paper, position, corresponding in own
            if (paper, position, corresponding) not in kept.get(key, ())
        ),
    )
    stored.delete_entities(graph, (author for key, author in old.items() if key not in nodes))
