"""Witsenburg's three similarities, for one pair or for the papers nearest to one."""

from dataclasses import dataclass
from threading import Lock

import numpy as np

from ..clustering.corpus import Corpus
from ..clustering.linkage.similarity import Similarity, word_vectors
from ..core.errors import CiteloomError
from ..core.progress import stage
from ..graph.connection import Graph
from ..graph.papers.identifiers import resolve_id
from ..graph.papers.similar import (
    read_candidates,
    read_captions,
    read_everything,
    read_surroundings,
)
from ..graph.status import counts, revision

EXACT_PAPERS = 30_000


@dataclass(frozen=True)
class SimilarPaper:
    paper: str
    title: str
    year: int | None
    content: float
    contextual: float
    combined: float


@dataclass(frozen=True)
class SimilarReport:
    paper: str
    papers: list[SimilarPaper]
    """The most similar first."""
    note: str
    """Empty, or how the answer falls short of the exact one."""


@dataclass(frozen=True)
class _Space:
    rows: dict[str, int]
    similarity: Similarity

    @classmethod
    def of(cls, corpus: Corpus, min_papers: int) -> "_Space":
        words = word_vectors(corpus, min_papers=min_papers)
        rows = {paper: row for row, paper in enumerate(corpus.ids)}
        return cls(rows, Similarity.of(words, corpus.citations))


_latest: dict[tuple[object, str], _Space] = {}
_reading = Lock()


def similar(
    graph: Graph,
    paper: str,
    other: str | None = None,
    *,
    limit: int = 10,
    content_weight: float = 0.5,
) -> SimilarReport:
    """The nearest papers by combined similarity, or `other` alone. Each is an id or a DOI."""
    if limit < 1:
        raise CiteloomError(f"--limit is {limit}; give 1 or more.")
    if not 0 <= content_weight <= 1:
        raise CiteloomError(f"--content-weight is {content_weight}; give 0 to 1.")
    paper = resolve_id(graph, paper)
    pair = [] if other is None else [resolve_id(graph, other)]
    if counts(graph)["papers"] <= EXACT_PAPERS:
        space, note = _whole_corpus(graph, [paper, *pair]), ""
        others = pair or [id_ for id_ in space.rows if id_ != paper]
    else:
        others = pair or read_candidates(graph, paper)
        # Which words are in two papers cannot be told without reading them all.
        space = _Space.of(read_surroundings(graph, [paper, *others]), min_papers=1)
        note = f"With more than {EXACT_PAPERS:,} papers, the values are estimates"
        note += "." if pair else f", and only {len(others)} closely related papers were compared."
    columns = [space.rows[other] for other in others]
    content, contextual = space.similarity.parts(space.rows[paper])[:, columns]
    combined = content_weight * content + (1 - content_weight) * contextual
    best = [i for i in np.argsort(-combined, kind="stable")[:limit] if pair or combined[i] > 0]
    captions = read_captions(graph, [others[i] for i in best])
    papers = [
        SimilarPaper(
            **caption,
            content=content.item(i),
            contextual=contextual.item(i),
            combined=combined.item(i),
        )
        for i, caption in zip(best, captions, strict=True)
    ]
    return SimilarReport(paper, papers, note)


def _whole_corpus(graph: Graph, needed: list[str]) -> _Space:
    """Kept until the next writing job ends, or one that is under way adds a needed paper."""
    key = graph.address, revision(graph)
    with _reading:
        if key not in _latest or any(paper not in _latest[key].rows for paper in needed):
            _latest.clear()
            with stage("Reading the papers"):
                _latest[key] = _Space.of(read_everything(graph), min_papers=2)
        return _latest[key]
