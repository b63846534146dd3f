"""Witsenburg's content, contextual and combined similarity (thesis section 5.4).

With unit rows X, the content similarities are C = XXᵀ. With the row-normalised adjacency P and
B = (c·I + (1−c)·P) / 2, the combined ones are BC + CBᵀ. That is bilinear, so the average for two
groups of papers is the same form on their mean rows, and no n × n matrix is needed.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, hstack, triu

from ...core.errors import BadValueError
from ..arrays.sparse_rows import scale_rows, unit_rows
from ..corpus import Corpus
from ..text.counting import count_terms, count_words


def word_vectors(corpus: Corpus, stop_words: Iterable[str] = (), min_papers: int = 2) -> csr_array:
    """papers × words, binary: the words that are in enough papers, less stop words.

    A paper speaks through its abstract, else its title, else the words that its source supplies.
    """
    texts = [a.strip() or t.strip() for a, t in zip(corpus.abstracts, corpus.titles, strict=True)]
    counts, _ = count_terms(texts, stop_words)
    shared = np.bincount(counts.indices, minlength=counts.shape[1]) >= min_papers
    supplied, _ = count_words([() if t else w for t, w in zip(texts, corpus.words, strict=True)])
    return csr_array(hstack([counts[:, shared], supplied], format="csr") > 0)


def group_means(labels: np.ndarray) -> csr_array:
    """groups × papers: the weights that average each group's papers."""
    sizes = np.bincount(labels)
    places = labels.astype(np.int32), np.arange(len(labels), dtype=np.int32)
    return csr_array((1 / sizes[labels], places))


@dataclass(frozen=True)
class Similarity:
    """The combined similarity of n papers. Weight 1 is content alone, and 0 context alone."""

    words: csr_array
    """X: papers × words, with unit rows."""
    neighbours: csr_array
    """P: n × n, with rows that sum to 1."""
    content_weight: float

    def __post_init__(self) -> None:
        if not 0 <= self.content_weight <= 1:
            raise BadValueError(
                f"The content weight is {self.content_weight}. Give one from 0 to 1."
            )

    @classmethod
    def of(cls, words: Any, citations: Any = None, content_weight: float = 0.5) -> Self:
        """From dense or sparse matrices: papers × words, and n × n links in either direction."""
        words = csr_array(words, dtype=np.float64, copy=True)
        words.sum_duplicates()
        if words.ndim != 2 or not np.isfinite(words.data).all():
            raise BadValueError("The words must be a papers × words matrix of finite numbers.")
        n = words.shape[0]
        links = abs(csr_array((n, n) if citations is None else citations, dtype=np.float64))
        if links.shape != (n, n):
            raise BadValueError(f"The citations have shape {links.shape}. Give {n} × {n}.")
        return cls(unit_rows(words), _neighbourhoods(links), content_weight)

    def __len__(self) -> int:
        return self.words.shape[0]

    def weighted(self, content_weight: float) -> Self:
        return replace(self, content_weight=content_weight)

    @cached_property
    def blend(self) -> csr_array:
        """B: each paper mixed with its neighbours."""
        c = self.content_weight
        return csr_array(c / 2 * eye_array(len(self)) + (1 - c) / 2 * self.neighbours)

    def to_groups(self, groups: csr_array) -> np.ndarray:
        """n × g: each paper's average similarity to some rows of `group_means`."""
        own, blended = (groups @ self.words).T, (groups @ self.blend @ self.words).T
        return self.blend @ (self.words @ own.toarray()) + self.words @ blended.toarray()

    def parts(self, row: int) -> np.ndarray:
        """2 × n: one paper's content and contextual similarity to every paper."""
        return np.hstack([self.weighted(c).to_papers(np.array([row])) for c in (1, 0)]).T

    def to_papers(self, rows: np.ndarray) -> np.ndarray:
        """n × len(rows): these columns of the similarity matrix."""
        return self.to_groups(csr_array(eye_array(len(self)))[rows])


def _neighbourhoods(links: csr_array) -> csr_array:
    """Links count once, in either direction. A paper with none is its own neighbourhood."""
    upper = csr_array(triu(links + links.T, 1)).sign()
    adjacency = csr_array(upper + upper.T)
    degrees = adjacency.sum(axis=1)
    return scale_rows(csr_array(adjacency + diags_array(1.0 * (degrees == 0))), degrees)
