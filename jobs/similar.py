"""Witsenburg's three similarities and likeness of meaning: of a pair, or of the nearest papers."""

from dataclasses import dataclass

import numpy as np

from ..clustering.meanings import Meanings
from ..core.advice import option
from ..core.errors import BusyError, CiteloomError
from ..graph.connection import Graph
from ..graph.papers.identifiers import resolve_id
from ..graph.papers.similar import (
    closely_linked,
    read_captions,
    read_surroundings,
    read_texts,
    sharing_words,
)
from ..graph.runs.reading import current_run
from ..graph.status import counts
from .meaning.compared import Compared, whole_corpus
from .meaning.vectors import Meaning, paper_text

EXACT_PAPERS = 30_000


@dataclass(frozen=True)
class SimilarPaper:
    paper: str
    title: str
    year: int | None
    content: float
    contextual: float
    combined: float
    meaning: float | None
    """The cosine of the two sentence vectors, if both papers have one."""
    score: float
    """What the papers are ranked by: `combined`, blended with `meaning`."""


@dataclass(frozen=True)
class SimilarReport:
    paper: str
    papers: list[SimilarPaper]
    """The most similar first."""
    note: str
    """Empty, or how the answer falls short of the exact one."""


def similar(
    graph: Graph,
    paper: str,
    other: str | None = None,
    *,
    limit: int = 10,
    content_weight: float = 0.5,
    meaning_weight: float = 0.5,
) -> SimilarReport:
    """The papers nearest to one, or `other` alone. Each is an id or a DOI."""
    if limit < 1:
        raise CiteloomError(f"{option('limit')} is {limit}; give 1 or more.")
    for name, weight in {
        "content_weight": content_weight,
        "meaning_weight": meaning_weight,
    }.items():
        if not 0 <= weight <= 1:
            raise CiteloomError(f"{option(name)} is {weight}; give 0 to 1.")
    paper = resolve_id(graph, paper)
    pair = [] if other is None else [resolve_id(graph, other)]
    whole = whole_corpus(graph) if counts(graph)["papers"] <= EXACT_PAPERS else None
    if whole and all(id_ in whole.rows for id_ in [paper, *pair]):
        compared, note = whole, ""
        others = pair or [id_ for id_ in whole.rows if id_ != paper]
        meanings = whole.corpus.meanings.subset(np.array([whole.rows[p] for p in [paper, *others]]))
    else:
        others, note = (pair, "") if pair else _candidates(graph, paper)
        reason = (
            "For a paper outside the corpus" if whole else f"With more than {EXACT_PAPERS:,} papers"
        )
        note = f"{reason}, the values are estimates. {note}".strip()
        compared = Compared(read_surroundings(graph, [paper, *others]), whole=False)
        texts = compared.corpus.subset(np.array([compared.rows[p] for p in [paper, *others]]))
        meanings = Meaning.of_run(graph, current_run(graph)).add_to(texts).meanings

    columns = [compared.rows[id_] for id_ in others]
    content, contextual = compared.similarity.parts(compared.rows[paper])[:, columns]
    combined = content_weight * content + (1 - content_weight) * contextual
    cosines = _cosines_with_first(meanings)
    scores = _blend(combined, cosines, meaning_weight)
    best = {
        others[i]: i for i in np.argsort(-scores, kind="stable")[:limit] if pair or scores[i] > 0
    }
    papers = [
        SimilarPaper(
            **caption,
            content=content.item(i := best[caption["paper"]]),
            contextual=contextual.item(i),
            combined=combined.item(i),
            meaning=None if np.isnan(cosines[i]) else cosines.item(i),
            score=scores.item(i),
        )
        for caption in read_captions(graph, list(best))
    ]
    return SimilarReport(paper, papers, note)


def _candidates(graph: Graph, paper: str) -> tuple[list[str], str]:
    """The papers worth comparing with one, and a sentence on which they are."""
    found, chosen = closely_linked(graph, paper), "by their links and words"
    try:
        found += sharing_words(graph, paper_text(read_texts(graph, [paper]), 0))
    except BusyError:
        chosen = "by their links alone, as the search index is still being built"
    others = sorted(set(found) - {paper})
    return others, f"Only {len(others)} papers were compared, chosen {chosen}."


def _cosines_with_first(meanings: Meanings) -> np.ndarray:
    """Of each paper but the first. NaN where either has no vector."""
    vectors, known = meanings[:], meanings.known
    return np.where(known[0] & known[1:], np.minimum(vectors[1:] @ vectors[0], 1), np.nan)


def _blend(combined: np.ndarray, cosines: np.ndarray, weight: float) -> np.ndarray:
    """A paper with no vector gets the cosine of the paper that has its rank by `combined`."""
    known = ~np.isnan(cosines)
    if not known.any():
        return combined
    ranks = np.searchsorted(np.sort(combined[known]), combined).clip(max=known.sum() - 1)
    cosines = np.where(known, cosines, np.sort(cosines[known])[ranks] * (combined > 0))
    return (1 - weight) * combined + weight * cosines
