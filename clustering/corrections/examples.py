"""Finds the papers that are like a few examples, or like a sentence."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from ..arrays.vectors import PASS, blocks, fill_rows, rows_by_label, spread
from ..assignment.paper_vectors import choose_terms, paper_vectors
from ..corpus import Corpus
from ..text.paper_terms import paper_terms

# Kernel ridge regression, with the kernel exp(CURVATURE * (cosine - 1)).
CURVATURE = 0.5
PENALTY = 0.1
MOST_EXAMPLES = 1_500  # Of all topics together. The cost grows with the cube of this.
BACKGROUND = 300  # Papers that stand for the rest of the field.
BACKGROUND_WEIGHT = 4  # What those weigh together, against 1 for each topic's examples.
ALIKE = 0.5  # A paper follows if it scores this much of what the examples themselves score.
RELATED = 0.2  # With less than this for every topic, it is on a subject that none of them covers.
# Several topics to which this share of all papers is related are a whole scheme, and get them all.
WHOLE_SCHEME = 0.95
FEWEST_IN_SCHEME = 3

SENTENCE_EXAMPLES = 10
NEARLY_AS_CLOSE = 0.6  # An example has this share of the closest paper's similarity, at least.


def follow_examples(
    vectors: np.ndarray, examples: np.ndarray, classes: np.ndarray, *, place_all: bool = False
) -> np.ndarray:
    """The class that each paper follows, or -1. `examples` are vectors, in classes 0 to k-1.

    One regression chooses among the classes. A second, which also sees a sample of all papers as
    one more class, decides whether a paper is like any of them.
    """
    k = int(classes.max()) + 1
    each = max(MOST_EXAMPLES // k, 1)
    rows = np.concatenate([r[spread(len(r), each)] for r in rows_by_label(classes, k)])
    examples, classes = examples[rows], classes[rows]
    weights = 1 / np.bincount(classes)[classes]
    best = _predict(vectors, examples, _fit(examples, classes, weights)).argmax(axis=1)
    if place_all:
        return best

    background = vectors[spread(len(vectors), BACKGROUND)]
    sample, count = np.vstack([examples, background]), len(background)
    coefficients = _fit(
        sample,
        np.append(classes, np.full(count, k)),
        np.append(weights, np.full(count, BACKGROUND_WEIGHT / count)),
    )[:, :k]
    own_scores = _predict(examples, sample, coefficients)[np.arange(len(classes)), classes]
    typical = np.bincount(classes, own_scores * weights)
    scores, known = _predict(vectors, sample, coefficients), np.any(vectors, axis=1)
    related = (scores > RELATED * typical).any(axis=1) & known
    if k >= FEWEST_IN_SCHEME and related.sum() >= WHOLE_SCHEME * max(known.sum(), 1):
        return best
    return np.where((scores > ALIKE * typical).any(axis=1) & known, best, -1)


def word_similarities(corpus: Corpus, text: str, stop_words: Iterable[str] = ()) -> np.ndarray:
    """Each paper's TF-IDF cosine with a text."""
    papers = paper_terms(corpus, stop_words)
    asked = paper_terms(Corpus.of([""], abstracts=[text]), stop_words)
    columns, idf = choose_terms(papers.own, len(papers.vocabulary))
    known = [papers.vocabulary[column] for column in columns]
    sentence = paper_vectors(asked.own[:], asked.vocabulary, known, idf).toarray()[0]
    parts = (papers.own[rows] for rows in blocks(len(corpus), PASS))
    return np.concatenate(
        [paper_vectors(part, papers.vocabulary, known, idf) @ sentence for part in parts]
    )


def closest_to_sentence(similarities: np.ndarray) -> list[int]:
    """The rows of the papers that can stand for it as examples."""
    top = np.argsort(-similarities, kind="stable")[:SENTENCE_EXAMPLES]
    return top[similarities[top] > NEARLY_AS_CLOSE * similarities.max(initial=0)].tolist()


def _kernel(vectors: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.exp(CURVATURE * (vectors @ others.T - 1))


def _fit(sample: np.ndarray, classes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    targets = np.eye(classes.max() + 1)[classes]
    return np.linalg.solve(_kernel(sample, sample) + np.diag(PENALTY / weights), targets)


def _predict(vectors: np.ndarray, sample: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    scores = np.empty((len(vectors), coefficients.shape[1]), np.float32)
    return fill_rows(scores, partial(_predict_block, vectors, sample, coefficients))


def _predict_block(
    vectors: np.ndarray, sample: np.ndarray, coefficients: np.ndarray, rows: slice
) -> np.ndarray:
    return _kernel(vectors[rows], sample) @ coefficients
