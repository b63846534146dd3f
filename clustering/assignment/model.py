"""What a run keeps so that papers can join it later, and its form as plain arrays."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from ..text.paper_terms import PaperTerms
from .meaning_model import MeaningModel
from .neighbourhood import Neighbourhood
from .paper_vectors import known_shares, paper_vectors

PREFIX = "assign."
MEANING_PREFIX = PREFIX + "meaning."
BY_TERMS, BY_VOTES = slice(0, 3), slice(3, 5)
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


@dataclass(frozen=True)
class Model:
    """k clusters and s subclusters over v terms. No part grows with the number of papers."""

    terms: list[str]
    surface: list[str]
    """How to show each term; empty for an unnamed word."""
    idf: np.ndarray
    paper_length: int
    """The terms that an old paper's vector is cut to."""
    sums: csr_array
    """k × v: the sum of each cluster's paper vectors, when the run was made."""
    added: csr_array
    """k × v: what assigned papers have added since. The only part that ever changes."""
    smoothing: float
    """The weight that every term has in every cluster, so that none is impossible."""
    regressions: np.ndarray
    """(2, v, k) the weights of ridge and logistic regression."""
    weights: np.ndarray
    """(5,) how much each of `signals` counts, for a paper with no sentence vector."""
    least_support: np.ndarray
    """(3, 2) below this a paper fits poorly: by `text_kinds`, and without or with votes."""
    least_known_share: float
    """A paper with no votes also fits poorly if less of its text than this is known to the run."""
    subcluster_vectors: csr_array
    """s × v."""
    subcluster_parents: np.ndarray
    centres: np.ndarray
    """(k + s, 3): where each cluster and then each subcluster lies, and its radius."""
    meaning: MeaningModel | None = None
    """For papers that have a sentence vector, if the run has a sentence model."""

    @property
    def clusters(self) -> int:
        return self.sums.shape[0]

    def vectors(self, counts: csr_array, terms: list[str]) -> csr_array:
        return paper_vectors(counts, terms, self.terms, self.idf)

    @cached_property
    def term_signals(self) -> list[np.ndarray]:
        """Three views (v × k) of how much a term speaks for a cluster, which err differently.

        The last is naive Bayes: the log of the term's share there over its share anywhere.
        """
        uses = (self.sums + self.added).T.toarray(order="C") + np.float32(self.smoothing)
        lift = uses / uses.sum(axis=0) / (uses.sum(axis=1, keepdims=True) / uses.sum())
        return [*self.regressions.astype(np.float32), np.log(lift)]

    def signals(self, vectors: csr_array, neighbourhood: Neighbourhood) -> np.ndarray:
        """(n, k, 5) the case for each cluster, `BY_TERMS` and `BY_VOTES`."""
        # The few familiar words of a text from another field are no reason to believe it fits.
        known = known_shares(vectors)[:, None]
        by_terms = [known * (vectors @ signal) for signal in self.term_signals]
        return np.stack([*by_terms, *neighbourhood.votes(self.clusters)], axis=2)

    def to_arrays(self, *names: str) -> dict[str, np.ndarray]:
        """The named fields, or all of them."""
        arrays = {}
        for name in names or [field.name for field in fields(self)]:
            value = getattr(self, name)
            if name == "meaning":
                parts = vars(value) if value else {}
                arrays |= {f"meaning.{part}": array for part, array in parts.items()}
            elif isinstance(value, csr_array):
                arrays |= {f"{name}.{part}": getattr(value, part) for part in _SPARSE_PARTS}
            elif isinstance(value, list):
                arrays[name] = np.frombuffer(json.dumps(value).encode(), np.uint8)
            else:
                arrays[name] = value
        return {PREFIX + name: np.asarray(value) for name, value in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        values: dict[str, Any] = {}
        for field in fields(cls):
            name = PREFIX + field.name
            if field.name == "meaning":
                parts = {
                    key.removeprefix(MEANING_PREFIX): array
                    for key, array in arrays.items()
                    if key.startswith(MEANING_PREFIX)
                }
                values[field.name] = MeaningModel(**parts) if parts else None
            elif field.type is csr_array:
                data, indices, indptr, shape = (arrays[f"{name}.{p}"] for p in _SPARSE_PARTS)
                values[field.name] = csr_array((data, indices, indptr), (shape[0], shape[1]))
            elif field.type == list[str]:
                values[field.name] = json.loads(arrays[name].tobytes())
            else:
                values[field.name] = arrays[name] if arrays[name].ndim else arrays[name].item()
        return cls(**values)


def text_kinds(terms: PaperTerms, vectors: csr_array) -> np.ndarray:
    """For each paper: 0 with no known term, 1 with its own text alone, 2 with reference terms."""
    return (np.diff(vectors.indptr) > 0) * (1 + (np.diff(terms.cited.indptr) > 0))
