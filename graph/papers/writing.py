"""Writes papers, outside works and links. Each function is one transaction, or one a batch.

Nodes go by Neo4j's own numbers, which saves an index look-up for each end of a link. The numbers
hold for the length of a load, because it has the lease and deletes nodes last.
"""

from collections.abc import Sequence
from typing import Any

from ..connection import Graph, Row, Transaction, batches
from ..runs.absent_papers import bring_back, hand_over, shelve
from ..runs.memberships import count_members

PAGE = 50_000
DELETE_BATCH = 500


def read_nodes(graph: Graph) -> Row:
    """Every paper's id, number, digests and aliases, in columns."""
    columns: dict[str, Any] = {}
    after = ""
    while True:
        page = graph.read("load/nodes", after=after, limit=PAGE)[0]
        for name, values in page.items():
            columns.setdefault(name, []).extend(values)
        if len(page["ids"]) < PAGE:
            return columns | {"aliases": dict(columns["aliases"])}
        after = page["ids"][-1]


def read_nodes_with(graph: Graph, digests: list[int]) -> Row:
    """The same for the papers with these digests."""
    columns = graph.read("load/nodes_with_digests", digests=digests)[0]
    return columns | {"aliases": dict(columns["aliases"])}


def digests_of_names(graph: Graph, names: list[str]) -> list[int]:
    """Of the papers that have any of these names as their id or as an alias."""
    return graph.read("load/digests_of_names", names=names)[0]["digests"]


def read_aliases(graph: Graph, ids: list[str]) -> list[Row]:
    """Each paper's `id` and `aliases`, and whether it was `loaded` or made by hand."""
    return graph.read("load/aliases", ids=ids)


def create_papers(graph: Graph, rows: list[Row]) -> list[int]:
    """Gives the node number for each row, as `write_references` and `find_references` do."""

    def work(tx: Transaction) -> list[Row]:
        _write_aliases(tx, rows)
        return tx.run("load/create_papers", rows=rows)

    return _numbers_of([row["id"] for row in rows], graph.transaction(work))


def update_papers(graph: Graph, rows: list[Row]) -> list[str]:
    """Set properties; None removes one. Gives the ids of the papers whose values changed."""

    def work(tx: Transaction) -> list[str]:
        years = [(row["id"], row.get("year") or 0) for row in rows]
        moved = tx.run("load/changing_years", rows=years)[0]["ids"]
        count_members(tx, moved, -1)
        tx.run("load/delete_aliases", ids=[row["id"] for row in rows])
        changed = tx.run("load/update_papers", rows=rows)[0]["ids"]
        _write_aliases(tx, rows)
        count_members(tx, moved, +1)
        return changed

    return graph.transaction(work)


def add_aliases(graph: Graph, names: Sequence[tuple[str, str]]) -> None:
    """The paper that answers to the first name of a pair also answers to the second."""
    graph.write_batches("load/add_aliases", names)


def write_references(graph: Graph, rows: list[Row], *, all_new: bool) -> list[int]:
    """MERGE would take over twice as long as creating the nodes that are known to be new."""

    def work(tx: Transaction) -> list[Row]:
        old = [] if all_new else tx.run("load/update_references", rows=rows)
        known = {key for found in old for key, _ in found["numbers"]}
        new = [row for row in rows if row["key"] not in known]
        return old + tx.run("load/create_references", rows=new)

    return _numbers_of([row["key"] for row in rows], graph.transaction(work))


def find_references(graph: Graph, keys: list[str]) -> list[int]:
    return _numbers_of(keys, graph.write("load/find_references", keys=keys))


def replace_links(graph: Graph, rows: list[tuple[int, int, list[int], list[int]]]) -> None:
    """Each row is a paper, its link digest, the papers that it cites and its outside works."""

    def work(tx: Transaction) -> None:
        tx.run("load/unlink", numbers=[row[0] for row in rows])
        tx.run("load/cite", rows=[row[:3] for row in rows])
        tx.run("load/refer", rows=[(row[0], row[3]) for row in rows if row[3]])

    graph.transaction(work)


def delete_papers(graph: Graph, heirs: Sequence[tuple[str, str | None]]) -> None:
    """Delete each paper. Its pin and memberships go to its heir, or wait for its return."""

    def work(tx: Transaction, pairs: list[tuple[str, str | None]]) -> None:
        ids = [paper for paper, _ in pairs]
        hand_over(tx, [(paper, heir) for paper, heir in pairs if heir])
        shelve(tx, ids)
        tx.run("load/delete_aliases", ids=ids)
        tx.run("load/delete_papers", ids=ids)

    for batch in batches(heirs, DELETE_BATCH):
        graph.transaction(lambda tx, batch=batch: work(tx, batch))


def welcome_back(graph: Graph, pairs: Sequence[tuple[str, str]]) -> None:
    """Each pair is the id of an `AbsentPaper`, and that of the paper which it has become."""
    for batch in batches(pairs, DELETE_BATCH):
        graph.transaction(lambda tx, batch=batch: bring_back(tx, batch))


def delete_uncited_references(graph: Graph, keys: list[str] | None = None) -> None:
    """Of those with these keys, or of all."""
    if keys is None:
        graph.write_until_done("load/delete_uncited_references")
    else:
        graph.write_batches("load/delete_references", keys)


def _numbers_of(keys: list[str], result: list[Row]) -> list[int]:
    """A query's rows come in no promised order, so each number comes with its key."""
    numbers = {key: number for row in result for key, number in row["numbers"]}
    return [numbers[key] for key in keys]


def _write_aliases(tx: Transaction, rows: list[Row]) -> None:
    if aliases := [(row["id"], row["aliases"]) for row in rows if row.get("aliases")]:
        tx.run("load/write_aliases", rows=aliases)
