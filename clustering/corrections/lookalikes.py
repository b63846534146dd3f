"""Tells which group of papers each new paper is most like, by its words."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from ..arrays.sparse_rows import unit_rows
from ..arrays.vectors import members
from ..assignment.paper_vectors import choose_terms, paper_vectors
from ..corpus import Corpus
from ..text.paper_terms import paper_terms

MOST_TERMS = 20_000


def nearest_groups(corpus: Corpus, groups: np.ndarray, stop_words: Iterable[str]) -> np.ndarray:
    """For each paper of group -1, the group with the nearest centre, or -1 if it shares no word."""
    terms = paper_terms(corpus, stop_words)
    counts = terms.together()
    columns, idf = choose_terms(counts, MOST_TERMS)
    vectors = paper_vectors(counts, terms.vocabulary, [terms.vocabulary[c] for c in columns], idf)
    centres = unit_rows(csr_array(members(groups, int(groups.max()) + 1).T @ vectors))
    similarities = vectors[np.flatnonzero(groups < 0)] @ centres.T.toarray()
    return np.where(similarities.any(axis=1), similarities.argmax(axis=1), -1)
