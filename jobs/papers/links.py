"""Writes the papers' links, and the outside works that they lead to."""

from functools import lru_cache

import numpy as np

from ...core.pipeline import by_weight, write_ahead
from ...core.progress import stage
from ...graph.connection import BATCH_ROWS, WRITERS, Graph, Row
from ...graph.papers import writing as stored
from ...graph.status import counts
from ...loaders.resolution.best_values import describe_work
from ...loaders.resolution.citations.links import Links
from ...loaders.resolution.grouping import Papers

BATCH_LINKS = 120_000

LinkRow = tuple[int, int, list[int], list[int]]


def work_keys(hashes: np.ndarray) -> list[str]:
    """As `Reference` nodes have them."""
    return [f"{key:016x}" for key in hashes.view(np.uint64).tolist()]


def write_links(
    graph: Graph,
    papers: Papers,
    links: Links,
    changed: np.ndarray,
    numbers: np.ndarray,
    digests: np.ndarray,
) -> None:
    """Replace the links of the `changed` papers. Each paper has a node number and a link digest."""
    nodes = np.concatenate([numbers, _write_works(graph, papers, links, changed)])
    starts = np.searchsorted(links.citing, np.arange(papers.count + 1, dtype=links.citing.dtype))

    def row(paper: int) -> LinkRow:
        cited = links.cited[starts[paper] : starts[paper + 1]]
        targets, split = nodes[cited].tolist(), cited.searchsorted(papers.count)
        return numbers.item(paper), digests.item(paper), targets[:split], targets[split:]

    def rows(batch: np.ndarray) -> list[LinkRow]:
        return list(map(row, batch.tolist()))

    with stage("Writing citations", int(changed.sum())) as advance:
        batches = by_weight(np.flatnonzero(changed), np.diff(starts) + 2, BATCH_LINKS)
        write_ahead(batches, rows, lambda _, ready: stored.replace_links(graph, ready), advance)


def _write_works(graph: Graph, papers: Papers, links: Links, changed: np.ndarray) -> np.ndarray:
    """Write the cited works that changed papers describe, and find the others that they cite.

    Gives the node number of each such work.
    """
    numbers = np.zeros(len(links.works), np.int64)
    record, all_new = lru_cache(maxsize=1)(papers.index.record), not counts(graph)["references"]
    described = np.flatnonzero(changed[papers.paper_of[links.shown_by]])
    described = described[np.argsort(links.shown_by[described], kind="stable")]
    needed = np.zeros(len(links.works), bool)
    needed[links.cited[changed[links.citing] & (links.cited >= papers.count)] - papers.count] = True
    needed[described] = False

    def keys(batch: np.ndarray) -> list[str]:
        return work_keys(links.works[batch])

    def rows(batch: np.ndarray) -> list[Row]:
        shown = zip(links.shown_by[batch].tolist(), links.shown_entry[batch].tolist(), strict=True)
        return [
            describe_work(record(row), entry) | {"key": key}
            for key, (row, entry) in zip(keys(batch), shown, strict=True)
        ]

    def write(batch: np.ndarray, ready: list[Row]) -> None:
        numbers[batch] = stored.write_references(graph, ready, all_new=all_new)

    def find(batch: np.ndarray, ready: list[str]) -> None:
        numbers[batch] = stored.find_references(graph, ready)

    if total := len(described) + int(needed.sum()):
        with stage("Writing references", total) as advance:
            write_ahead(_in_batches(described), rows, write, advance, WRITERS)
            write_ahead(_in_batches(np.flatnonzero(needed)), keys, find, advance, WRITERS)
    return numbers


def _in_batches(works: np.ndarray) -> list[np.ndarray]:
    return [works[start : start + BATCH_ROWS] for start in range(0, len(works), BATCH_ROWS)]
