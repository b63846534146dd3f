"""The one write path: derive papers and links from the stored records, and write what differs.

Each node carries digests of what it was made from, so a killed job is completed by the next.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...core.pipeline import by_weight, write_ahead
from ...core.progress import stage
from ...graph.connection import BATCH_ROWS, WRITERS, Graph, Row
from ...graph.papers import writing as stored
from ...graph.runs.absent_papers import read_absent
from ...loaders.resolution.best_values import PROPERTIES, combine, describe_work, names_of
from ...loaders.resolution.citations.reference_matching import Links, match_references
from ...loaders.resolution.grouping import Papers
from ...loaders.resolution.paper_ids import Nodes, identify, others
from ...loaders.resolution.returning_papers import find_again
from ...loaders.storage.keys import hash_of, mix

BATCH_PAPERS = 4_000
BATCH_LINKS = 120_000

STALE = 1
"""Stands in for a node's digest when its links must be written, whatever the digest says."""

LinkRow = tuple[int, int, list[int], list[int]]


@dataclass(frozen=True)
class Outcome:
    papers: Papers
    is_new: np.ndarray
    """For each paper, whether the graph lacked it."""
    links: Links
    changed: int
    """How many papers that were there got other values."""
    deleted: int
    """How many left, not counting those that merged into another."""
    wrote: bool
    """Whether any paper or link was written at all."""


def reconcile(graph: Graph, papers: Papers, *, rewrite: bool = False) -> Outcome:
    """Make the graph show these papers. Nodes that no load made are left alone.

    With `rewrite`, papers whose records are unchanged are written too, as a migration needs.
    """
    with stage("Matching references"):
        writer = _PaperWriter(graph, papers)
        links = match_references(papers)
    numbers = writer.write(rewrite)
    old_digests = writer.of_nodes(writer.nodes.link_digests)
    # A node that was deleted by hand and is now made again has lost the links to it.
    old_digests[links.citing[np.isin(links.cited, np.flatnonzero(writer.absent))]] = STALE
    relinked = write_links(graph, papers, links, writer.hashed_ids, numbers, old_digests)
    deleted = writer.delete_the_rest()
    writer.welcome_back()
    stored.delete_uncited_references(graph)
    wrote = writer.wrote or relinked
    return Outcome(papers, writer.identities.is_new(), links, writer.changed, deleted, wrote)


class _PaperWriter:
    def __init__(self, graph: Graph, papers: Papers) -> None:
        self.graph, self.papers = graph, papers
        self.nodes = Nodes(**stored.read_nodes(graph))
        self.identities = identify(papers, self.nodes)
        self.changed, self.wrote = 0, False
        self.absent = self.identities.node_of < 0
        self.hashed_ids = self.of_nodes([hash_of(id_) for id_ in self.nodes.ids])

    def of_nodes(self, values: list[int]) -> np.ndarray:
        """For each paper, the value of its node, or 0."""
        return np.array([*values, 0], np.int64)[self.identities.node_of]

    def write(self, rewrite: bool) -> np.ndarray:
        """Create and update the nodes. Gives each paper's node number."""
        papers, graph, absent = self.papers, self.graph, self.absent
        changed = ~absent & (rewrite | (self.of_nodes(self.nodes.digests) != papers.digests))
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
            found = find_again(self.papers, self.identities.is_new(), names, titles).tolist()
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


def write_links(
    graph: Graph,
    papers: Papers,
    links: Links,
    ids: np.ndarray,
    numbers: np.ndarray,
    old_digests: np.ndarray,
) -> bool:
    """Replace the links of each paper whose links differ. False if there was none.

    `ids`, `numbers` and `old_digests` give each paper's hashed id, node number and link digest.
    """
    digests = _digests(papers, links, ids)
    changed = digests != old_digests
    targets = np.concatenate([numbers, _write_works(graph, papers, links, changed)])[links.cited]
    sizes = np.bincount(links.citing, minlength=papers.count)
    # A paper's links lie together in `targets`: papers up to `split`, then works up to `end`.
    ends = np.cumsum(sizes)
    splits = ends - np.bincount(links.citing[links.cited >= papers.count], minlength=papers.count)

    def rows(batch: np.ndarray) -> list[LinkRow]:
        columns = (column[batch].tolist() for column in (numbers, digests, sizes, splits, ends))
        return [
            (number, digest, targets[end - size : split].tolist(), targets[split:end].tolist())
            for number, digest, size, split, end in zip(*columns, strict=True)
        ]

    with stage("Writing citations", int(changed.sum())) as advance:
        batches = by_weight(np.flatnonzero(changed), sizes + 2, BATCH_LINKS)
        write_ahead(batches, rows, lambda _, ready: stored.replace_links(graph, ready), advance)
    return bool(changed.any())


def _digests(papers: Papers, links: Links, ids: np.ndarray) -> np.ndarray:
    """A number for each paper that changes when its links must be written again.

    That is when it links to other nodes, or when a reference of its own that gives a cited work
    its text has changed.
    """
    digests = np.zeros(papers.count, np.int64)
    np.add.at(digests, links.citing, mix(np.concatenate([ids, links.works]))[links.cited])
    describers = papers.index.keys["digest"][links.shown_by]
    np.add.at(
        digests, papers.paper_of[links.shown_by], mix(links.works, describers, links.shown_entry)
    )
    return digests


def _write_works(graph: Graph, papers: Papers, links: Links, changed: np.ndarray) -> np.ndarray:
    """Write the cited works that changed papers describe, and find the others that they cite.

    Gives the node number of each such work.
    """
    numbers = np.zeros(len(links.works), np.int64)
    record = lru_cache(maxsize=1)(papers.index.record)
    described = np.flatnonzero(changed[papers.paper_of[links.shown_by]])
    described = described[np.argsort(links.shown_by[described], kind="stable")]
    needed = np.zeros(len(links.works), bool)
    needed[links.cited[changed[links.citing] & (links.cited >= papers.count)] - papers.count] = True
    needed[described] = False

    def keys(batch: np.ndarray) -> list[str]:
        return [f"{key:016x}" for key in links.works[batch].view(np.uint64).tolist()]

    def rows(batch: np.ndarray) -> list[Row]:
        shown = zip(links.shown_by[batch].tolist(), links.shown_entry[batch].tolist(), strict=True)
        return [
            describe_work(record(row), entry) | {"key": key}
            for key, (row, entry) in zip(keys(batch), shown, strict=True)
        ]

    def write(batch: np.ndarray, ready: list[Row]) -> None:
        numbers[batch] = stored.write_references(graph, ready)

    def find(batch: np.ndarray, ready: list[str]) -> None:
        numbers[batch] = stored.find_references(graph, ready)

    if total := len(described) + int(needed.sum()):
        ones, rest = np.ones(len(numbers)), np.flatnonzero(needed)
        with stage("Writing references", total) as advance:
            write_ahead(by_weight(described, ones, BATCH_ROWS), rows, write, advance, WRITERS)
            write_ahead(by_weight(rest, ones, BATCH_ROWS), keys, find, advance, WRITERS)
    return numbers
