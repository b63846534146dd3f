"""Finds the papers that are about what a text is about, whether or not they use its words."""

from dataclasses import dataclass

import numpy as np

from ...core.advice import Step, advice, option
from ...core.errors import CiteloomError
from ...graph.connection import Graph
from ...graph.papers.similar import read_captions, read_texts, sharing_words
from ...graph.runs.reading import require_run
from ...graph.status import counts
from .compared import whole_corpus
from .vectors import ENCODED_PAPERS, Meaning


@dataclass(frozen=True)
class Found:
    paper: str
    title: str
    year: int | None
    meaning: float
    """The cosine of the paper's sentence vector and the text's."""


@dataclass(frozen=True)
class MeaningReport:
    papers: list[Found]
    """The nearest first."""
    note: str
    """Empty, or which papers were not searched."""


def search_by_meaning(graph: Graph, text: str, limit: int = 20) -> MeaningReport:
    """The papers nearest in meaning to a phrase, a question or an abstract."""
    if limit < 1:
        raise CiteloomError(f"{option('limit')} is {limit}; give 1 or more.")
    run = require_run(graph)
    meaning = Meaning.of_run(graph, run)
    if not meaning.name:
        raise CiteloomError(
            f"Run {run['id']} has no sentence model, which a search by meaning needs. "
            f"Cluster the papers again with {option('model', 'auto')}."
        )
    if not text.strip():
        return MeaningReport([], "")
    [wanted] = meaning.encode([text])
    if not len(wanted):
        raise CiteloomError(
            f"A search by meaning needs the sentence model {meaning.name}, which is not available."
        )
    if counts(graph)["papers"] <= ENCODED_PAPERS:
        corpus, note = whole_corpus(graph).corpus, ""
        if unread := int(np.sum(~corpus.meanings.known)):
            note = (
                f"{unread:,} of the papers were not searched: they have no text that the model "
                "reads, or are new."
            )
            note += f" {advice(Step.ASSIGN)}" if counts(graph)["unassigned"] else ""
    else:
        corpus = meaning.add_to(read_texts(graph, sharing_words(graph, text)))
        note = (
            f"With more than {ENCODED_PAPERS:,} papers, only the {len(corpus)} that share the most "
            "words with the text were ranked by their meaning."
        )
    rows = np.flatnonzero(corpus.meanings.known)
    cosines = corpus.meanings[rows] @ wanted if len(rows) else np.empty(0)
    best = np.argsort(-cosines, kind="stable")[:limit]
    cosine_of = {corpus.ids[rows.item(i)]: min(cosines.item(i), 1.0) for i in best}
    captions = read_captions(graph, list(cosine_of))
    return MeaningReport([Found(**c, meaning=cosine_of[c["paper"]]) for c in captions], note)
