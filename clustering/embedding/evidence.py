"""What the default method knows about papers, in an order that their content alone decides.

Every later step works in that order, so ids and load order cannot change a result.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from ..arrays.sparse_rows import unit_rows, with_data
from ..arrays.vectors import blocks
from ..meanings import Meanings

CITED_WEIGHT = 0.75  # Of reference terms, against 1 for a paper's own.
# What a paper's cited works and its neighbours weigh, against 1 for all its terms together.
REFERENCE_WEIGHT = 0.5
NEIGHBOUR_WEIGHT = 0.2

Counts = tuple[csr_array, csr_array, csr_array, csr_array]
"""Some papers' own terms, reference terms, cited works and neighbours."""
Rarities = tuple[np.ndarray, np.ndarray]
"""The weight of each term, as a paper's own and as a reference term."""


@dataclass(frozen=True)
class Evidence:
    order: np.ndarray
    """Row i of every result is the caller's row `order[i]`."""
    own: csr_array
    """Counts of each paper's terms, in the caller's order: too large to copy."""
    cited: csr_array
    """Counts of its reference terms, likewise."""
    references: csr_array
    """TF-IDF of the outside works that it shares with another paper."""
    adjacency: csr_array
    meanings: Meanings

    @classmethod
    def of(
        cls,
        own: csr_array,
        cited: csr_array,
        references: csr_array,
        links: csr_array,
        meanings: Meanings,
    ) -> Self:
        references = references[:, np.flatnonzero(_papers_with(references) > 1)]
        papers, works = _fingerprints(own, cited, references, links)
        order = np.argsort(papers, kind="stable")
        references = references[order][:, np.argsort(works, kind="stable")].sorted_indices()
        links = links[order][:, order].sorted_indices()
        references = _weigh(references, _rarity(references))
        return cls(order, own, cited, references, links, meanings.subset(order))

    def __len__(self) -> int:
        return len(self.order)

    def restore(self, values: np.ndarray) -> np.ndarray:
        """Rows of results, back in the caller's order."""
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored

    def profiles(self, rows: Any) -> csr_array:
        """These papers' weighted words, references and neighbours, side by side. Unit rows."""
        return weigh_profiles(self.counts(rows), self.rarities)

    def counts(self, rows: Any) -> Counts:
        papers = self.order[rows]
        return self.own[papers], self.cited[papers], self.references[rows], self._neighbours[rows]

    @cached_property
    def rarities(self) -> Rarities:
        return _rarity(self.own), _rarity(self.cited)

    @cached_property
    def _neighbours(self) -> csr_array:
        closed = csr_array(self.adjacency + eye_array(len(self), dtype=np.float32))
        return _weigh(closed, _rarity(closed))


def weigh_profiles(counts: Counts, rarities: Rarities) -> csr_array:
    """`Evidence.profiles`, for a worker that is sent only its own papers."""
    own, cited, references, neighbours = counts
    terms = _weigh(own, rarities[0]) + CITED_WEIGHT * _weigh(cited, rarities[1])
    parts = [unit_rows(terms), REFERENCE_WEIGHT * references, NEIGHBOUR_WEIGHT * neighbours]
    return unit_rows(csr_array(hstack(parts, format="csr")))


def _papers_with(counts: csr_array) -> np.ndarray:
    """For each column, the number of rows that have it."""
    found = np.zeros(counts.shape[1], dtype=np.int64)
    for entries in blocks(counts.nnz, 1 << 24):
        found += np.bincount(counts.indices[entries], minlength=len(found))
    return found


def _rarity(counts: csr_array) -> np.ndarray:
    """Smoothed inverse document frequency. A column that only one paper has gets 0."""
    found = _papers_with(counts)
    return ((1 + np.log((1 + counts.shape[0]) / (1 + found))) * (found > 1)).astype(np.float32)


def _weigh(counts: csr_array, rarity: np.ndarray) -> csr_array:
    damped = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    return unit_rows(with_data(counts, damped * rarity[counts.indices]))


def _fingerprints(
    own: csr_array, cited: csr_array, references: csr_array, links: csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """A hash of each paper and each outside work, from words and then from neighbours' hashes."""
    draws = np.random.default_rng(0).random((own.shape[1], 2), dtype=np.float32)
    papers = np.ascontiguousarray(own @ draws + cited @ draws[::-1]).view(np.uint64)[:, 0]
    references, links = (with_data(m, np.ones(m.nnz, np.uint64)) for m in (references, links))
    for _ in range(3):
        papers = _scramble(papers)
        papers = _scramble(papers) + links @ papers + references @ _scramble(references.T @ papers)
    return papers, references.T @ _scramble(papers)


def _scramble(keys: np.ndarray) -> np.ndarray:
    keys = (keys + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return keys ^ keys >> np.uint64(29)
