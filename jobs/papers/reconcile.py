"""The one write path: derive papers and links from the stored records, and write what differs.

Each node carries digests of what it was made from, so a killed job is completed by the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.pipeline import by_weight, write_ahead
from ...core.progress import stage
from ...graph.connection import WRITERS, Graph, Row
from ...graph.papers import writing as stored
from ...graph.papers.sources import mark_caught_up, read_papers_digest
from ...graph.runs.absent_papers import read_absent
from ...graph.status import counts
from ...loaders.changes.cache import rules_version
from ...loaders.changes.scope import Scope
from ...loaders.resolution.best_values import PROPERTIES, combine, names_of
from ...loaders.resolution.citations.reference_matching import match_references
from ...loaders.resolution.grouping import Papers
from ...loaders.resolution.paper_ids import Nodes, identify, others
from ...loaders.resolution.returning_papers import find_again
from ...loaders.storage.keys import hash_of, mix, name_of
from .links import work_keys, write_links

BATCH_PAPERS = 4_000


@dataclass(frozen=True)
class Outcome:
    papers: Papers
    is_new: np.ndarray
    """For each paper, whether the graph lacked it."""
    waiting: np.ndarray
    """For each record that was just read, how many of its `cites` lack a paper at either end."""
    notes: Sequence[str]
    changed: int
    """How many papers that were there got other values."""
    deleted: int
    """How many left, not counting those that merged into another."""
    wrote: bool
    """Whether any paper or link was written at all."""
    saw_all: bool
    """Whether every paper was looked at, not just a scope."""


def shows(graph: Graph, papers: Papers) -> bool:
    """Whether the last job left just these papers, and none was made or deleted by hand since."""
    totals = counts(graph)
    nodes = totals["papers"] + totals["excluded"]
    return 0 < nodes == papers.count and read_papers_digest(graph) == _digest_of_all(papers)


def mark_shown(graph: Graph, papers: Papers) -> None:
    """Call when the graph has followed these papers in every way."""
    index = papers.index
    left_out = index.live & ~index.removed & ~index.keys["list_only"] & (papers.paper_of < 0)
    mark_caught_up(graph, removed_records=int(left_out.sum()), papers_digest=_digest_of_all(papers))


def _digest_of_all(papers: Papers) -> str:
    return f"{rules_version()} {mix(papers.whole_digests).sum()}"


def reconcile(
    graph: Graph, papers: Papers, scope: Scope | None = None, *, rewrite: bool = False
) -> Outcome:
    """Make the graph show these papers. Nodes that no load made are left alone.

    With a scope, only its papers are looked at. With `rewrite`, papers whose records are unchanged
    are written too, as a migration needs.
    """
    if scope and (nodes := _nodes_in(graph, papers, scope)):
        links, checked = scope.links, scope.papers
    else:
        with stage("Matching references"):
            scope, nodes = None, Nodes(**stored.read_nodes(graph))
            links, checked = match_references(papers), np.ones(papers.count, bool)
    writer = _PaperWriter(graph, papers, nodes, checked)
    numbers = writer.write(rewrite)
    digests = links.digests(papers, writer.hashed_ids)
    relinked = checked & (digests != writer.of_nodes(nodes.link_digests))
    # A node that was deleted by hand and is now made again has lost the links to it.
    relinked[links.citing[np.append(writer.absent, False).take(links.cited, mode="clip")]] = True
    write_links(graph, papers, links, relinked, numbers, digests)
    deleted = writer.delete_the_rest()
    writer.welcome_back()
    if scope:
        stored.delete_uncited_references(graph, work_keys(scope.former_works))
    elif counts(graph)["references"] > len(links.works):
        stored.delete_uncited_references(graph)
    wrote = writer.wrote or bool(relinked.any())
    return Outcome(
        papers, writer.is_new, links.waiting, links.notes, writer.changed, deleted, wrote, not scope
    )


def _nodes_in(graph: Graph, papers: Papers, scope: Scope) -> Nodes | None:
    """The nodes of a scope's papers, as they were, and of the papers that they cite.

    None if one is missing, or if a changed paper has a name of a node outside the scope.
    """
    needed, links = scope.papers.copy(), scope.links
    needed[links.cited[scope.papers[links.citing] & (links.cited < papers.count)]] = True
    former = scope.former_digests.tolist()
    digests = former + papers.digests[needed & ~scope.changed].tolist()
    nodes = Nodes(**stored.read_nodes_with(graph, digests))
    rows = papers.rows[scope.changed[papers.papers]].tolist()
    namesakes = stored.digests_of_names(graph, [name_of(papers.index.record(row)) for row in rows])
    is_whole = sorted(nodes.digests) == sorted(digests) and set(namesakes) <= set(former)
    return nodes if is_whole else None


class _PaperWriter:
    def __init__(self, graph: Graph, papers: Papers, nodes: Nodes, checked: np.ndarray) -> None:
        """`checked` marks the papers that are among the nodes if they have one at all."""
        self.graph, self.papers, self.nodes = graph, papers, nodes
        self.identities = identify(papers, nodes)
        self.changed, self.wrote = 0, False
        self.absent = checked & (self.identities.node_of < 0)
        self.is_new = checked & self.identities.is_new()
        self.hashed_ids = self.of_nodes([hash_of(id_) for id_ in nodes.ids])

    def of_nodes(self, values: list[int]) -> np.ndarray:
        """For each paper, the value of its node, or 0."""
        return np.array([*values, 0], np.int64)[self.identities.node_of]

    def write(self, rewrite: bool) -> np.ndarray:
        """Create and update the nodes. Gives each paper's node number."""
        papers, graph, absent = self.papers, self.graph, self.absent
        changed = rewrite | (self.of_nodes(self.nodes.digests) != papers.digests)
        changed &= self.identities.node_of >= 0
        self.wrote = bool((absent | changed).any())
        numbers = self.of_nodes(self.nodes.numbers)
        # A long reference list weighs as much as several papers.
        entries = papers.index.keys["references"][papers.parts]
        weights = 1 + np.bincount(papers.paper_of[papers.parts], entries, papers.count) / 5

        def create(batch: np.ndarray, rows: list[Row]) -> None:
            numbers[batch] = stored.create_papers(graph, rows)
            self.hashed_ids[batch] = [hash_of(row["id"]) for row in rows]

        def update(_: np.ndarray, rows: list[Row]) -> None:
            self.changed += len(stored.update_papers(graph, rows))

        with stage("Writing papers", int((absent | changed).sum())) as advance:
            for chosen, write, threads in ((changed, update, 1), (absent, create, WRITERS)):
                batches = by_weight(np.flatnonzero(chosen), weights, BATCH_PAPERS)
                write_ahead(batches, self._rows, write, advance, threads)
        return numbers

    def delete_the_rest(self) -> int:
        """Delete the nodes that merged into others or lost their records. Counts the latter."""
        dropped = others(np.flatnonzero(self.nodes.digests), self.identities.node_of)
        heirs = self.identities.paper_of[dropped].tolist()
        pairs = [
            (self.nodes.ids[node], self._id(heir) if heir >= 0 else None)
            for node, heir in zip(dropped.tolist(), heirs, strict=True)
        ]
        stored.delete_papers(self.graph, pairs)
        self.wrote |= bool(pairs)
        return sum(heir < 0 for heir in heirs)

    def welcome_back(self) -> None:
        """Give the papers that have returned the pins and memberships that they had."""
        if absent := list(read_absent(self.graph)):
            names, titles = [a["names"] for a in absent], [a["title"] or "" for a in absent]
            found = find_again(self.papers, self.is_new, names, titles).tolist()
            pairs = [(a["id"], self._id(p)) for a, p in zip(absent, found, strict=True) if p >= 0]
            stored.welcome_back(self.graph, pairs)

    def _id(self, paper: int) -> str:
        """A paper keeps the id of its node. A new one takes the best of its records' names."""
        if (node := self.identities.node_of[paper]) >= 0:
            return self.nodes.ids[node]
        return names_of([self.papers.index.record(row) for row in self.papers.parts_of(paper)])[0]

    def _rows(self, batch: np.ndarray) -> list[Row]:
        return [self._row(paper) for paper in batch.tolist()]

    def _row(self, paper: int) -> Row:
        index, rows = self.papers.index, self.papers.parts_of(paper)
        records = [index.record(row) for row in rows]
        names, node = names_of(records), self.identities.node_of[paper]
        row = combine(records)
        row["id"] = names[0] if node < 0 else self.nodes.ids[node]
        row["digest"] = int(self.papers.digests[paper])
        row["sources"] = sorted({index.page(row).file for row in rows})
        dois = {record.doi for record in records} - {"", row.get("doi")}
        if aliases := {*names, *dois, *self.identities.former_ids.get(paper, ())} - {row["id"]}:
            row["aliases"] = sorted(aliases)
        # None clears a value that the records no longer give. A node made by hand keeps its own.
        return dict.fromkeys(PROPERTIES) | row if node >= 0 and self.nodes.digests[node] else row
