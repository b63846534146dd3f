"""Decides which clusters a batch of new papers belongs to, and why."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from ..arrays.sparse_rows import row_entries
from ..meanings import Meanings
from ..text.paper_terms import PaperTerms
from . import cs2cs
from .model import BY_TERMS, BY_VOTES, Model, text_kinds
from .neighbourhood import Neighbourhood
from .options import Options
from .paper_vectors import known_shares

EVIDENCE_TERMS = 8
EVIDENCE_NEIGHBOURS = 5


@dataclass(frozen=True)
class Decision:
    """One paper's clusters, and the evidence for the first."""

    ranking: list[tuple[int, float]]
    """The `top` clusters with their scores."""
    runner_up: tuple[int, float] | None
    poor_fit: bool
    terms: list[str]
    neighbours: list[int]
    """Its closest neighbours in that cluster, as columns of the `Neighbourhood`."""
    length: int | None
    curve: list[tuple[int, float]]


class Batch:
    """New papers against one model. No paper's result depends on the others' order."""

    def __init__(
        self,
        model: Model,
        terms: PaperTerms,
        neighbourhood: Neighbourhood,
        options: Options,
        meanings: Meanings | None = None,
    ) -> None:
        self.model, self._options = model, options
        self.vectors = model.vectors(terms.together(), terms.vocabulary)
        direct, coupling = neighbourhood.weights
        direct_weight, coupling_weight = model.weights[BY_VOTES]
        self._closeness = direct_weight * direct + coupling_weight * coupling
        self._neighbour_labels = neighbourhood.labels
        voters = neighbourhood if options.method == "auto" else Neighbourhood.empty(direct.shape[0])
        signals = model.signals(self.vectors, voters)
        kinds = np.array([text_kinds(terms, self.vectors), voters.has_votes])
        self._placeable = np.asarray(kinds.any(axis=0))
        self._support, self._bars = signals @ model.weights, model.least_support[*kinds]
        unfamiliar = known_shares(self.vectors) < model.least_known_share
        self._strange = unfamiliar & ~neighbourhood.has_votes
        if model.meaning and meanings and (encoded := meanings.known).any():
            by_meaning, self._strange[encoded] = model.meaning.read(meanings[encoded])
            self._support[encoded] = (
                np.dstack([signals[encoded], by_meaning]) @ model.meaning.weights
            )
            self._bars[encoded] = model.meaning.least_support[*kinds[:, encoded]]
            self._placeable |= encoded & ~self._strange
        if options.method == "auto":
            weights = model.weights[BY_TERMS].astype(np.float32)
            self._by_term = np.tensordot(weights, model.term_signals, axes=1)
        else:
            self._by_term = cs2cs.cluster_vectors(model.sums + model.added).T.toarray(order="C")
        self.decisions = [self._decide(row) for row in range(len(self._support))]
        """None for a paper with no usable words or links."""

    def updated_model(self) -> Model:
        """The model once these papers have joined. A second choice gets a share, by its score."""
        shares = np.zeros((self.model.clusters, len(self.decisions)), np.float32)
        lengths = np.full(len(self.decisions), self.model.paper_length)
        for row, decision in enumerate(self.decisions):
            if not decision:
                continue
            for cluster, score in decision.ranking:
                shares[cluster, row] = score / decision.ranking[0][1]
            if decision.length and self._options.update_length == "found":
                lengths[row] = decision.length
        added = self.model.added + csr_array(shares) @ cs2cs.cut(self.vectors, lengths)
        return replace(self.model, added=added)

    def _decide(self, row: int) -> Decision | None:
        options, (columns, weights) = self._options, row_entries(self.vectors, row)
        if options.method == "cs2cs":
            lengths = (options.min_length, options.max_length)
            found = cs2cs.compare(
                columns, weights, self._by_term, lengths, options.search, options.top
            )
            scores, length, curve = found.similarities, found.length, found.curve
        else:
            odds = np.exp(self._support[row] - self._support[row].max())
            scores, length, curve = odds / odds.sum() * self._placeable[row], None, []
        order = np.argsort(-scores, kind="stable")[: options.top + 1].tolist()
        ranking = [(c, min(float(scores[c]), 1.0)) for c in order if scores[c] > 0]
        if not ranking:
            return None
        best, used = ranking[0][0], np.lexsort((columns, -weights))[:length]
        weak = self._support[row, best] < self._bars[row]
        return Decision(
            ranking=ranking[: options.top],
            runner_up=ranking[1] if len(ranking) > 1 else None,
            poor_fit=bool(weak or self._strange[row]),
            terms=self._deciding_terms(columns[used], weights[used], best),
            neighbours=self._closest_neighbours(row, best),
            length=length,
            curve=curve,
        )

    def _deciding_terms(self, columns: np.ndarray, weights: np.ndarray, cluster: int) -> list[str]:
        strongest = _strongest(columns, weights * self._by_term[columns, cluster])
        named = filter(None, map(self.model.surface.__getitem__, strongest))
        return list(islice(named, EVIDENCE_TERMS))

    def _closest_neighbours(self, row: int, cluster: int) -> list[int]:
        columns, weights = row_entries(self._closeness, row)
        says = weights * (self._neighbour_labels[columns] == cluster)
        return _strongest(columns, says)[:EVIDENCE_NEIGHBOURS]


def _strongest(columns: np.ndarray, says: np.ndarray) -> list[int]:
    """The columns with a positive say, the greatest first."""
    order = np.lexsort((columns, -says))
    return columns[order[says[order] > 0]].tolist()
