"""Excludes and includes papers, and keeps the offers to exclude new ones."""

from collections.abc import Iterable, Sequence
from typing import TypedDict, cast

from ..connection import Graph, Transaction, batches
from ..runs.shelf import restacking
from ..runs.tidying import discard_swayed_models

BATCH_PAPERS = 1_000  # Each has memberships in every stored run.


class Offer(TypedDict):
    """A new paper that is like those of an earlier exclusion."""

    paper: str
    title: str
    edit: int
    reason: str


def apply_exclusion(graph: Graph, edit: int, papers: Sequence[str]) -> None:
    """Exclude or include papers, as the logged edit says."""
    _change(graph, "exclusions/push", edit, papers)


def undo_exclusion(graph: Graph, edit: int) -> list[str]:
    """Returns the papers that it concerned."""
    papers = graph.read("exclusions/of_edit", edit=edit)[0]["ids"]
    _change(graph, "exclusions/pop", edit, papers)
    return papers


def read_excluded(graph: Graph) -> dict[str, int]:
    """Each excluded paper, with the edit that excluded it."""
    row = graph.read("exclusions/list")[0]
    return dict(zip(row["ids"], row["edits"], strict=True))


def retracted_ids(graph: Graph) -> list[str]:
    return graph.read("exclusions/retracted")[0]["ids"]


def offer(graph: Graph, edit: int, papers: Iterable[str]) -> None:
    """A paper is offered once, and never if the user has already decided on it."""
    graph.write_batches("exclusions/offer", papers, edit=edit)


def decline(graph: Graph, papers: Iterable[str]) -> None:
    graph.write_batches("exclusions/decline", papers)


def read_offers(graph: Graph) -> list[Offer]:
    return cast(list[Offer], graph.read("exclusions/offered"))


def _change(graph: Graph, query: str, edit: int, papers: Sequence[str]) -> None:
    def change(tx: Transaction, batch: list[str]) -> None:
        with restacking(tx, batch):
            tx.run(query, papers=batch, edit=edit)
            tx.run("exclusions/show", papers=batch)
        discard_swayed_models(tx, len(papers))

    for batch in batches(papers, BATCH_PAPERS):
        graph.transaction(lambda tx, batch=batch: change(tx, batch))
