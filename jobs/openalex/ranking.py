"""Scores works outside the corpus by their links with its papers and the fit of their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from ...graph.openalex.papers import PaperText
from ...loaders.records import Record

# Added to a work's count of links, so that one link out of one is no certainty.
PRIOR_LINKS = 10
# Added to a cosine, so that links still decide among works that have no text.
LEAST_FIT = 0.01


@dataclass(frozen=True)
class Candidate:
    work: Record
    linked: set[str]
    """The ids of the workspace's papers that cite it or that it cites."""


def rank(
    candidates: Sequence[Candidate], papers: Sequence[PaperText]
) -> list[tuple[float, int | None]]:
    """Each candidate's score and best topic.

    Its links with the papers are divided by the root of all its links, as in Salton's cosine, so a
    textbook that every field cites scores low. The root of its text's cosine with the topic
    multiplies that.
    """
    topics = list(dict.fromkeys(paper.topic for paper in papers))
    column = {paper.id: topics.index(paper.topic) for paper in papers}
    links = np.zeros((len(candidates), len(topics)))
    for row, candidate in enumerate(candidates):
        np.add.at(links[row], [column[paper] for paper in candidate.linked], 1)
    works = [candidate.work for candidate in candidates]
    texts = [f"{work.title} {work.abstract}" for work in works]
    fit = np.sqrt(LEAST_FIT + _cosines(texts, papers, [column[paper.id] for paper in papers]))

    best = (links * fit).argmax(axis=1)
    all_links = np.array([(work.times_cited or 0) + len(work.cites) for work in works])
    scores = links.sum(axis=1) / np.sqrt(all_links + PRIOR_LINKS) * fit[range(len(best)), best]
    return [(float(score), topics[topic]) for score, topic in zip(scores, best, strict=True)]


def _cosines(texts: list[str], papers: Sequence[PaperText], columns: list[int]) -> np.ndarray:
    """Between each text and the sum of the papers in each column, by their TF-IDF vectors."""
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    all_texts = [*texts, *(paper.text for paper in papers)]
    if not any(map(vectorizer.build_analyzer(), all_texts)):
        return np.zeros((len(texts), max(columns) + 1))
    vectors: Any = vectorizer.fit_transform(all_texts)
    members = sparse.csr_array((np.ones(len(columns)), (columns, range(len(columns)))))
    centres: Any = normalize(members @ vectors[len(texts) :])
    return (vectors[: len(texts)] @ centres.T).toarray()
