"""Keeps a paper's pin, exclusion and memberships while its node is gone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

from ..connection import BATCH_ROWS, Graph, Transaction
from .shelf import restacking
from .tidying import discard_swayed_models


class AbsentPaper(TypedDict):
    id: str
    """Its own id, not the paper's."""
    names: list[str]
    """The paper's id, then its DOI, PubMed id and aliases."""
    title: str


def shelve(tx: Transaction, papers: Sequence[str]) -> None:
    """Take papers that are about to be deleted out of every run."""
    if papers:
        with restacking(tx, papers):
            if tx.run("absent/create", papers=list(papers)):
                discard_swayed_models(tx, len(papers))


def read_absent(graph: Graph) -> Iterator[AbsentPaper]:
    after = ""
    while rows := graph.read("absent/list", after=after, limit=BATCH_ROWS):
        yield from (row["paper"] for row in rows)
        after = rows[-1]["paper"]["id"]


def bring_back(tx: Transaction, pairs: Sequence[tuple[str, str]]) -> None:
    """Give what each `AbsentPaper` kept to a paper. What that has of its own comes first."""
    if pairs:
        with restacking(tx, [paper for _, paper in pairs]):
            _adopt(tx, pairs)
        discard_swayed_models(tx, len(pairs))


def hand_over(tx: Transaction, pairs: Iterable[tuple[str, str]]) -> None:
    """The same, from each paper that is about to be deleted to the one that it merges into."""
    if heirs := dict(pairs):
        with restacking(tx, [*heirs, *heirs.values()]):
            absent = tx.run("absent/create", papers=list(heirs))
            _adopt(tx, [(row["id"], heirs[row["paper"]]) for row in absent])


def _adopt(tx: Transaction, pairs: Sequence[tuple[str, str]]) -> None:
    """In rounds, so that a paper with several forerunners takes from one after the other."""
    remaining = list(pairs)
    while remaining:
        first = {paper: absent for absent, paper in reversed(remaining)}
        tx.run("absent/bring_back", pairs=[(absent, paper) for paper, absent in first.items()])
        tx.run("exclusions/show", papers=list(first))
        remaining = [(absent, paper) for absent, paper in remaining if first[paper] != absent]
