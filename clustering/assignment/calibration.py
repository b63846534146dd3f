"""Rehearses assignment on held-out members of a run, to weigh the evidence and set the bar."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from ..corpus import Corpus
from ..text.paper_terms import PaperTerms
from .model import BY_VOTES, Model
from .neighbourhood import Neighbourhood

DEFAULT_WEIGHTS = np.array([2, 0.3, 0.2, 2, 2])
"""Near what the labelled corpora learn. A run of a few papers stays close to them."""
MEANING_WEIGHTS = np.array([1, 0.2, 0.15, 2, 2, 2, 1.5])
"""The same, with the two signals from a paper's meaning."""
POOR_SHARE = 0.05
"""A poor fit has less support than all but this share of the run's own papers."""
MEANING_POOR_SHARE = 0.015
"""Less for a paper with a sentence vector, which is a surer sign of another field."""


def calibrate(
    model: Model,
    rehearsal: Model,
    corpus: Corpus,
    terms: PaperTerms,
    labels: np.ndarray,
    rows: np.ndarray,
) -> Model:
    """The model with its `weights` and `least_support`, from rows that `rehearsal` has not seen.

    Like new papers, they bring only the citations that they make.
    """
    hidden = labels.copy()
    hidden[rows] = -1
    neighbourhood = Neighbourhood.within(corpus, rows, hidden, cited_by=False)
    own = terms.own[rows]
    texts = [own[:, :0], own, terms.together(rows)]  # In the order of `text_kinds`.
    vectors = [rehearsal.vectors(text, terms.vocabulary) for text in texts]
    signals = np.array([rehearsal.signals(text, neighbourhood) for text in vectors])
    has_text = np.array([np.diff(text.indptr) > 0 for text in vectors])
    has_votes, truth = neighbourhood.has_votes, labels[rows]

    weights = _fit_weights(signals[-1], truth, DEFAULT_WEIGHTS)
    bars = _least_support(signals, weights, has_text, has_votes, POOR_SHARE)
    model = replace(model, weights=weights, least_support=bars)
    encoded = corpus.meanings.known[rows]
    if model.meaning and rehearsal.meaning and encoded.any():
        by_meaning = rehearsal.meaning.read(corpus.meanings[rows[encoded]])[0]
        signals = np.array([np.dstack([kind[encoded], by_meaning]) for kind in signals])
        weights = _fit_weights(signals[-1], truth[encoded], MEANING_WEIGHTS)
        has_text, has_votes = has_text[:, encoded], has_votes[encoded]
        bars = _least_support(signals, weights, has_text, has_votes, MEANING_POOR_SHARE)
        model = replace(model, meaning=replace(model.meaning, weights=weights, least_support=bars))
    return model


def _least_support(
    signals: np.ndarray,
    weights: np.ndarray,
    has_text: np.ndarray,
    has_votes: np.ndarray,
    share: float,
) -> np.ndarray:
    """(3, 2) the support that all but `share` of the papers have. See `Model.least_support`."""

    def low_end(support: np.ndarray) -> float:
        if not len(support):
            return 0
        best = support.max(axis=1)
        # The low end of a few papers is uncertain, so they set the bar lower still.
        doubt = 2 * best.std() / np.sqrt(len(best))
        return float(np.quantile(best, share, method="lower") - doubt)

    without_votes = weights.copy()
    without_votes[BY_VOTES] = 0
    bars = np.zeros((3, 2))
    for kind, signal in enumerate(signals):
        voted = has_votes & (has_text[kind] | (kind == 0))
        bars[kind] = (
            low_end(signal[has_text[kind]] @ without_votes),
            low_end(signal[voted] @ weights),
        )
    return bars


def _fit_weights(signals: np.ndarray, labels: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """A conditional logit: the softmax of `signals @ weights` is a paper's chance of each cluster.

    The weights are pulled towards the `usual` ones. None reaches 0, as a paper may come with
    that signal alone.
    """
    scaled = (signals * usual).astype(np.float32)
    papers = np.arange(len(labels))
    flat = scaled.reshape(-1, len(usual))
    true = scaled[papers, labels].sum(axis=0, dtype=np.float64)

    def loss(factors: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax((flat @ factors).reshape(len(labels), -1), axis=1)
        pull = factors - 1
        gradient = np.exp(logs).ravel() @ flat - true + pull
        return pull @ pull / 2 - logs[papers, labels].sum(), gradient

    start = np.ones(len(usual))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[(0.1, None)] * len(start))
    return fitted.x * usual
