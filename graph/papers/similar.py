"""Reads what comparing papers needs: of all of them, or of a few and their neighbours."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict, cast

import numpy as np
from scipy.sparse import csr_array

from ...clustering.corpus import Corpus
from ...clustering.text.counting import is_term
from ..connection import Graph
from .corpus import PaperReader
from .full_text import papers_with_any_word

CANDIDATES = 200
NEIGHBOURS = 100
_EMPTY = {"titles": "", "abstracts": "", "keywords": (), "words": ()}


class Caption(TypedDict):
    paper: str
    title: str
    year: int | None


def read_everything(graph: Graph) -> Corpus:
    reader = PaperReader(graph)
    return replace(read_texts(graph, reader.ids), citations=reader.citations())


def read_surroundings(graph: Graph, papers: Sequence[str]) -> Corpus:
    """These papers, each linked to at most `NEIGHBOURS` of its neighbours."""
    found = graph.read("similar/neighbours", ids=list(papers), limit=NEIGHBOURS)
    links = [(row["id"], other) for row in found for other in row["neighbours"]]
    ids = sorted({*papers, *(other for _, other in links)})
    row_of = {paper: row for row, paper in enumerate(ids)}
    ends = np.array([row_of[paper] for link in links for paper in link], int).reshape(-1, 2)
    citations = csr_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), (len(ids), len(ids)))
    return replace(read_texts(graph, ids), citations=citations)


def read_texts(graph: Graph, ids: Sequence[str]) -> Corpus:
    """These papers without their links. One that has just been removed has no text."""
    row_of = {paper: row for row, paper in enumerate(ids)}
    columns = {name: [empty] * len(ids) for name, empty in _EMPTY.items()}
    for page in graph.read_pages("similar/texts", "ids", ids):
        for name, column in columns.items():
            for paper, value in zip(page["ids"], page[name], strict=True):
                column[row_of[paper]] = value
    return Corpus.of(ids, **columns)


def closely_linked(graph: Graph, paper: str) -> list[str]:
    """Up to `CANDIDATES` papers within two links of this one."""
    return _not_excluded(graph, graph.read("similar/linked", id=paper, limit=CANDIDATES)[0]["ids"])


def sharing_words(graph: Graph, text: str, limit: int = CANDIDATES) -> list[str]:
    """The papers that the search index finds for the text's most used words, best first."""
    words = Counter(word.strip(".,;:()") for word in text.lower().split())
    telling = " ".join(word for word, _ in words.most_common() if is_term(word))
    return _not_excluded(graph, papers_with_any_word(graph, telling, CANDIDATES))[:limit]


def read_captions(graph: Graph, ids: Sequence[str]) -> list[Caption]:
    """In the order of `ids`, without the papers that have just been removed."""
    found = {row["paper"]: row for row in graph.read("similar/captions", ids=list(ids))}
    return [cast(Caption, found[paper]) for paper in ids if paper in found]


def _not_excluded(graph: Graph, ids: list[str]) -> list[str]:
    included = set(graph.read("similar/not_excluded", ids=ids)[0]["ids"])
    return [paper for paper in ids if paper in included]
