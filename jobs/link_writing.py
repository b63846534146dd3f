"""Rewrites the links of the papers whose links differ, and the outside works that they need."""

from functools import lru_cache

import numpy as np

from ..core.pipeline import by_weight, write_ahead
from ..core.progress import stage
from ..graph import papers as stored
from ..graph.connection import BATCH_ROWS, WRITERS, Graph, Row
from ..loaders.combining import describe_work
from ..loaders.keys import mix
from ..loaders.matching import Links
from ..loaders.merging import Papers

BATCH_LINKS = 120_000

LinkRow = tuple[int, int, list[int], list[int]]


def write_links(
    graph: Graph,
    papers: Papers,
    links: Links,
    ids: np.ndarray,
    numbers: np.ndarray,
    old_digests: np.ndarray,
) -> None:
    """The last three give, for each paper, its node's hashed id, number and link digest."""
    digests = _digests(papers, links, ids)
    changed = digests != old_digests
    targets = np.concatenate([numbers, _write_works(graph, papers, links, changed)])[links.cited]
    sizes = np.bincount(links.citing, minlength=papers.count)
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


def _digests(papers: Papers, links: Links, ids: np.ndarray) -> np.ndarray:
    """Covers the nodes that a paper links to, and the entries by which it describes works."""
    digests = np.zeros(papers.count, np.int64)
    np.add.at(digests, links.citing, mix(np.concatenate([ids, links.works]))[links.cited])
    describers = papers.catalogue.keys["digest"][links.shown_by]
    np.add.at(
        digests, papers.paper_of[links.shown_by], mix(links.works, describers, links.shown_entry)
    )
    return digests


def _write_works(graph: Graph, papers: Papers, links: Links, changed: np.ndarray) -> np.ndarray:
    """The node number of each outside work that a changed paper refers to."""
    numbers = np.zeros(len(links.works), np.int64)
    record = lru_cache(maxsize=1)(papers.catalogue.record)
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
