"""Reads what Witsenburg's similarity needs: of all papers, or of a few and their neighbours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...clustering.corpus import Corpus
from ..connection import Graph, Row
from .corpus import PaperReader

CANDIDATES = 200
NEIGHBOURS = 100


def read_everything(graph: Graph) -> Corpus:
    reader = PaperReader(graph)
    return _with_texts(graph, reader.ids, reader.citations())


def read_surroundings(graph: Graph, papers: Sequence[str]) -> Corpus:
    """These papers, each linked to at most `NEIGHBOURS` of its neighbours."""
    found = graph.read("similar/neighbours", ids=list(papers), limit=NEIGHBOURS)
    links = [(row["id"], other) for row in found for other in row["neighbours"]]
    ids = sorted({*papers, *(other for _, other in links)})
    row_of = {paper: row for row, paper in enumerate(ids)}
    ends = np.array([row_of[paper] for link in links for paper in link], int).reshape(-1, 2)
    citations = csr_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), (len(ids), len(ids)))
    return _with_texts(graph, ids, citations)


def read_candidates(graph: Graph, paper: str) -> list[str]:
    """The papers most closely linked to one, topped up from its cluster."""
    ids = graph.read("similar/linked", id=paper, limit=CANDIDATES)[0]["ids"]
    if len(ids) < CANDIDATES:
        ids += graph.read("similar/same_cluster", id=paper, limit=CANDIDATES)[0]["ids"]
    return [other for other in dict.fromkeys(ids) if other != paper][:CANDIDATES]


def read_captions(graph: Graph, ids: Sequence[str]) -> list[Row]:
    """Each paper's `paper`, `title` and `year`."""
    return graph.read("similar/captions", ids=list(ids))


def _with_texts(graph: Graph, ids: Sequence[str], citations: csr_array) -> Corpus:
    columns: dict[str, list[Any]] = {}
    for page in graph.read_pages("similar/texts", "ids", ids):
        for name, values in page.items():
            columns.setdefault(name, []).extend(values)
    return Corpus.of(ids, citations=citations, **columns)
