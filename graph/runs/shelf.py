"""The memberships that are not in force, and how they come back.

A paper's memberships in one run form layers: what the run gave it, then one layer for each edit
that moved it, then its pin. The top layer is in force, as `Membership` nodes. The others lie on
the shelf, as do all layers of a paper that is excluded or absent. So nothing that a run or the
user decided is overwritten, and taking a layer away uncovers exactly what was there before.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..connection import Graph, Transaction, batches
from .memberships import count_members, on_map
from .tidying import tidy

BATCH_PAPERS = 4_000


class Move(NamedTuple):
    paper: str
    cluster: str
    subcluster: str | None
    score: float | None
    """None keeps the score of the layer below."""


@contextmanager
def restacking(tx: Transaction, papers: Sequence[str], run: int | None = None) -> Iterator[None]:
    """Shelve all that these papers have in one run, or in all, while the block changes it.

    Afterwards their top layers are in force, and counts and clusters are in step with them.
    """
    papers = list(dict.fromkeys(papers))
    count_members(tx, papers, -1, run)
    tx.run("shelf/shelve", papers=papers, run=run)
    yield
    tx.run("shelf/unshelve", papers=papers, run=run)
    count_members(tx, papers, +1, run)
    tx.run("shelf/mark_waiting", papers=papers)
    tidy(tx)


def add_layer(graph: Graph, run: int, moves: Sequence[Move], edit: int | None) -> None:
    """Move papers for an edit, or for their pins if `edit` is None."""

    def add(tx: Transaction, batch: list[Move]) -> None:
        if edit and not (batch := _cover(tx, run, batch, edit)):
            return tidy(tx)
        papers = [move.paper for move in batch]
        share = tx.run("memberships/map_share", run=run)[0]["share"]
        rows = [move._asdict() | {"on_map": on_map(move.paper, share)} for move in batch]
        with restacking(tx, papers, run):
            _drop(tx, papers, run, edit)
            tx.run("shelf/add_layer", rows=rows, run=run, edit=edit, via=None if edit else "user")

    for batch in batches(moves, BATCH_PAPERS):
        graph.transaction(lambda tx, batch=batch: add(tx, batch))


def _cover(tx: Transaction, run: int, moves: list[Move], edit: int) -> list[Move]:
    """A short cut for the papers whose top layer is in force. Returns the other papers' moves."""
    scope = {"run": run, "edit": edit}
    papers = tx.run("shelf/coverable", papers=[move.paper for move in moves], **scope)[0]["papers"]
    covered, groups = set(papers), defaultdict(list)
    for move in moves:
        if move.paper in covered:
            groups[move.cluster, move.subcluster].append((move.paper, move.score))
    rows = [{"cluster": c, "subcluster": s, "moves": group} for (c, s), group in groups.items()]
    count_members(tx, papers, -1, run)
    tx.run("shelf/cover", groups=rows, **scope)
    count_members(tx, papers, +1, run)
    return [move for move in moves if move.paper not in covered]


def drop_layer(graph: Graph, papers: Sequence[str], run: int | None, edit: int | None) -> None:
    """Take away an edit's layer, if one is given, and the pin on top of it, in one run or in all.

    The pin's layer was made from the one below it. `jobs.runs.upkeep` makes it again.
    """

    def drop(tx: Transaction, batch: list[str]) -> None:
        with restacking(tx, batch, run):
            _drop(tx, batch, run, None)
            if edit:
                _drop(tx, batch, run, edit)

    for batch in batches(papers, BATCH_PAPERS):
        graph.transaction(lambda tx, batch=batch: drop(tx, batch))


def _drop(tx: Transaction, papers: list[str], run: int | None, edit: int | None) -> None:
    tx.run("shelf/drop_layer" if edit else "shelf/drop_pins", papers=papers, run=run, edit=edit)
