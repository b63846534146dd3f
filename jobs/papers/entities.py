"""Keeps the Author, Venue, Keyword, Institution and Country nodes in step with the papers.

It reads only the papers and entities that are stale, and those that share a block with them. The
result is what starting from nothing would give. Whatever writes a paper or takes a link away marks
the nodes stale in the same transaction. The marks go last, so the next call completes an
interrupted one.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ...core.garbage import rarely_collecting
from ...core.progress import stage
from ...core.scratch import Scratch
from ...core.workers import in_processes
from ...graph.connection import Graph
from ...graph.papers import entities as stored
from ...loaders.entities.authors import Authors
from ...loaders.entities.entity import PaperFacts
from ...loaders.entities.terms import KINDS, PaperTerms
from ...loaders.entities.thesaurus import Thesaurus
from ..entities.authors import AuthorLinker, PackedMentions, pack_mentions
from ..entities.terms import TermLinker

MANY_PAPERS = 10_000
"""Fewer are linked before other processes would be of use, and are quickly indexed later."""


@rarely_collecting()
def refresh_entities(graph: Graph, *, thorough: bool) -> None:
    """Call with the lease, after papers or the thesaurus have changed.

    `thorough` also goes through all nodes, for changes that left no mark, such as those by hand.
    """
    wanted, _, applied = stored.read_thesaurus(graph)
    # Of two entries for one name the later counts, so their order matters.
    former = None if list(wanted.items()) == list(applied.items()) else Thesaurus(applied)
    thesaurus, is_first = Thesaurus(wanted), not stored.has_entities(graph)
    if thorough and not is_first:
        stored.mark_unmarked_stale(graph)
    # A dropped author has no node that leads to their papers.
    if former and Authors(thesaurus).may_bring_back(Authors(former)):
        stored.mark_all_stale(graph)
    with stage("Linking authors, venues and keywords", 3) as advance:
        _relink(graph, thesaurus, former, advance, is_first=is_first)
        stored.mark_all_fresh(graph)
    if former:
        stored.mark_thesaurus_applied(graph)


def _relink(
    graph: Graph,
    thesaurus: Thesaurus,
    former: Thesaurus | None,
    advance: Callable[[int], None],
    *,
    is_first: bool,
) -> None:
    """With `is_first`, there is no entity yet, so nothing is looked up."""
    stale = stored.stale_papers(graph)
    are_many = len(stale) >= MANY_PAPERS
    if are_many or not is_first:
        stored.require_block_index(graph)
    run = in_processes if are_many else _in_this_process
    scratch, names = Scratch(), Authors(thesaurus)
    terms = [TermLinker(graph, kind, thesaurus, scratch) for kind in KINDS]
    authors = AuthorLinker(graph, names, scratch)
    for written, mentions in run(_prepare, stored.read_papers(graph, stale), names):
        authors.add(mentions)
        for linker, papers in zip(terms, written, strict=True):
            linker.add(papers)
    advance(1)
    if not is_first:
        stored.unlink(graph, stale)

    def link_terms() -> None:
        while terms:
            linker = terms.pop()
            if not is_first:
                linker.look_up(former)
            linker.write()

    # Neo4j writes the terms while Python works out the authors.
    with ThreadPoolExecutor(1) as pool:
        linked = pool.submit(link_terms)
        try:
            if not is_first:
                authors.look_up(former)
            authors.resolve(run)
            linked.result()
        finally:
            terms.clear()  # After Ctrl-C, no further kind is begun.
    advance(1)
    authors.write()
    advance(1)


def _prepare(
    papers: list[PaperFacts], authors: Authors
) -> tuple[list[list[PaperTerms]], PackedMentions]:
    return [list(map(kind.terms, papers)) for kind in KINDS], pack_mentions(papers, authors)


def _in_this_process(work: Callable[..., Any], items: Iterable[Any], *shared: Any) -> Iterator[Any]:
    return (work(item, *shared) for item in items)
