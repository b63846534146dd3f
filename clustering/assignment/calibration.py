"""Rehearses assignment on held-out members of a run, to weigh the evidence and set the bar."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from ..corpus import Corpus
from ..text.paper_terms import PaperTerms
from .model import BY_TERMS, Model
from .neighbourhood import Neighbourhood

DEFAULT_WEIGHTS = np.array([2, 0.3, 0.2, 2, 2])
"""Near what the labelled corpora learn. A run of a few papers stays close to them."""
POOR_SHARE = 0.05
"""A poor fit has less support than all but this share of the run's own papers."""


def calibrate(
    model: Model, corpus: Corpus, terms: PaperTerms, labels: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """`Model.weights` and `Model.least_support`, from rows that the model has not seen.

    Like new papers, they bring only the citations that they make.
    """
    hidden = labels.copy()
    hidden[rows] = -1
    neighbourhood = Neighbourhood.within(corpus, rows, hidden, cited_by=False)
    own = terms.own[rows]
    texts = [own[:, :0], own, own + terms.cited[rows]]
    vectors = [model.vectors(text, terms.vocabulary) for text in texts]
    signals = [model.signals(text, neighbourhood) for text in vectors]
    weights = _fit_weights(signals[-1], labels[rows])

    least_support = np.zeros((3, 2))
    for kind, (text, signal) in enumerate(zip(vectors, signals, strict=True)):
        has_text = np.diff(text.indptr) > 0
        with_votes = neighbourhood.has_votes & (has_text | (kind == 0))
        least_support[kind] = [
            _low_end(signal[has_text, :, BY_TERMS] @ weights[BY_TERMS]),
            _low_end(signal[with_votes] @ weights),
        ]
    return weights, least_support


def _low_end(support: np.ndarray) -> float:
    if not len(support):
        return 0
    return float(np.quantile(support.max(axis=1), POOR_SHARE, method="lower"))


def _fit_weights(signals: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A conditional logit: the softmax of `signals @ weights` is a paper's chance of each cluster.

    No weight reaches 0, as a paper may come with that signal alone.
    """
    scaled = (signals * DEFAULT_WEIGHTS).astype(np.float32)
    papers = np.arange(len(labels))
    flat = scaled.reshape(-1, len(DEFAULT_WEIGHTS))
    true = scaled[papers, labels].sum(axis=0, dtype=np.float64)

    def loss(factors: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax((flat @ factors).reshape(len(labels), -1), axis=1)
        pull = factors - 1
        gradient = np.exp(logs).ravel() @ flat - true + pull
        return pull @ pull / 2 - logs[papers, labels].sum(), gradient

    start = np.ones(len(DEFAULT_WEIGHTS))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[(0.1, None)] * len(start))
    return fitted.x * DEFAULT_WEIGHTS
