"""Reads new papers with the few old ones around them. It never reads the whole corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypedDict

import numpy as np
from scipy.sparse import csr_array

from ...clustering.arrays.sparse_rows import row_entries
from ...clustering.assignment.map_spots import Spot
from ...clustering.assignment.neighbourhood import Neighbourhood, without_hubs
from ...clustering.corpus import NO_TEXTS, Corpus
from ...clustering.text.counting import tally
from ...clustering.text.reference_terms import with_cited_titles
from ..connection import Graph, Row, Transaction
from ..papers.corpus import read_text_columns

MOST_CITING = 300  # Of the papers that cite a new one.


@dataclass(frozen=True)
class NewPapers:
    corpus: Corpus
    neighbourhood: Neighbourhood
    neighbour_ids: list[str]
    """The ids of the neighbourhood's other papers."""
    nodes: list[list[int]]
    """Each paper's node number and its cited works'. Two papers are neighbours if these overlap."""


class UnplacedRow(TypedDict):
    id: str
    title: str
    has_abstract: bool
    has_links: bool


def is_waiting(tx: Transaction, paper: str) -> bool:
    return bool(tx.run("assign/is_waiting", id=paper))


def mark_unplaced(graph: Graph, run: int, ids: Iterable[str]) -> None:
    graph.write_batches("assign/mark_unplaced", ids, run=run)


def read_unplaced(graph: Graph, limit: int) -> list[UnplacedRow]:
    return graph.read("assign/unplaced", limit=limit)[0]["papers"]


def count_unplaced(graph: Graph) -> int:
    return graph.read("assign/unplaced", limit=0)[0]["total"]


def waiting_ids(graph: Graph) -> list[str]:
    """The papers that the current run lacks, once the label is gone from any that it has."""
    graph.write_until_done("runs/unmark_placed")
    return graph.read("assign/waiting")[0]["ids"]


def read_new_papers(graph: Graph, run: int, ids: Sequence[str]) -> NewPapers:
    rows = graph.read("assign/links", ids=ids, limit=MOST_CITING)
    texts = read_text_columns(graph, [row["node"] for row in rows], NO_TEXTS)
    corpus = Corpus.of([row["id"] for row in rows], **texts)
    return NewPapers(
        with_cited_titles(corpus, [row["cited_titles"] for row in rows]),
        *_neighbourhood(graph, run, rows),
        [[row["node"], *row["works"]] for row in rows],
    )


def read_spots(graph: Graph, run: int, ids: Iterable[str]) -> dict[str, Spot]:
    return {
        row["id"]: Spot(
            row["subcluster"] and int(row["subcluster"].partition(":")[2]), row["x"], row["y"]
        )
        for row in graph.read("assign/spots", run=run, ids=list(ids))
    }


def _neighbourhood(graph: Graph, run: int, rows: list[Row]) -> tuple[Neighbourhood, list[str]]:
    """Papers are ordered by id and works by who cites them, so load order leaves no trace."""
    cites, citer_lists = _cited_works(graph, rows)
    linked = [row["linked"] for row in rows]
    nodes = sorted({*chain(*citer_lists, *linked)})
    found = graph.read("assign/clusters_of", run=run, nodes=nodes)[0]
    by_id = sorted(range(len(found["ids"])), key=found["ids"].__getitem__)
    placed = {name: [values[i] for i in by_id] for name, values in found.items()}

    citers = _ones(citer_lists, placed["nodes"])
    keys = [row_entries(citers, work)[0].tolist() for work in range(len(citer_lists))]
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int32)
    neighbourhood = Neighbourhood(
        _ones(linked, placed["nodes"]),
        cites[:, order].sorted_indices(),
        citers[order],
        np.array(placed["clusters"], np.int32),
        np.array(placed["poor_fits"], bool),
    )
    return neighbourhood, placed["ids"]


def _cited_works(graph: Graph, rows: list[Row]) -> tuple[csr_array, list[list[int]]]:
    """Papers × the works that they cite, hubs aside, and the nodes that cite each work."""
    degree_of = {w: d for row in rows for w, d in zip(row["works"], row["degrees"], strict=True)}
    works = list(degree_of)
    cites = _ones([row["works"] for row in rows], works)
    cites = without_hubs(cites, np.array(list(degree_of.values())))
    used = np.unique(cites.indices)
    citers_of: dict[int, list[int]] = {works[column]: [] for column in used}
    found = graph.read("assign/citers", nodes=list(citers_of))[0]
    for work, paper in zip(found["works"], found["papers"], strict=True):
        citers_of[work].append(paper)
    return cites[:, used], list(citers_of.values())


def _ones(lists: Sequence[Sequence[int]], columns: Sequence[int]) -> csr_array:
    """A row for each list of nodes, with a one for each that is among the columns."""
    place = {node: column for column, node in enumerate(columns)}
    found = np.array([place.get(node, -1) for nodes in lists for node in nodes], np.int32)
    rows = np.repeat(np.arange(len(lists), dtype=np.int32), [len(nodes) for nodes in lists])
    ones = tally(rows[found >= 0], found[found >= 0], (len(lists), len(columns)))
    ones.data[:] = 1
    return ones
