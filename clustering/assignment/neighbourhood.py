"""A new paper's neighbours: the papers that it cites, is cited by, or shares references with."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from ..arrays.sparse_rows import (
    Columns,
    keep_entries,
    no_entries,
    row_of_entries,
    scale_rows,
    with_data,
)
from ..corpus import Corpus

# A work that more papers than this cite is ignored. A limit of 1,000 placed hardly any more papers.
HUB = 20
BUDGET = 200  # A paper with few references shares this many citing papers between them instead.
# The vote of a neighbour that is a poor fit. With a whole vote, a new theme would seem to fit as
# soon as its papers cite each other.
POOR_FIT_SAY = 0.1


@dataclass(frozen=True)
class Neighbourhood:
    """n new papers, the w works that they cite, and p other papers."""

    linked: csr_array
    """n × p ones: citations in either direction, to papers that have a cluster."""
    cites: csr_array
    """n × w ones, `without_hubs`."""
    citers: csr_array
    """w × p ones: the papers with a cluster that cite each work."""
    labels: np.ndarray
    """(p,) each paper's cluster."""
    poor_fits: np.ndarray
    """(p,) whether it was assigned there as a poor fit."""

    @classmethod
    def within(cls, corpus: Corpus, rows: np.ndarray, labels: np.ndarray, cited_by: bool) -> Self:
        """The neighbourhood of these rows of a corpus. Papers labelled -1 have no vote."""
        cites, citers, degrees = [], [], []
        for links in (corpus.citations, corpus.references):
            works = Columns(np.unique(links[rows].indices), links.shape[1])
            cites.append(works.of_block(links[rows]))
            citers.append(works.of(links))
            degrees.append(citers[-1].sum(axis=0))

        def labelled(links: csr_array) -> csr_array:
            return keep_entries(links, labels[links.indices] >= 0)

        return cls(
            labelled((corpus.adjacency if cited_by else corpus.citations)[rows]),
            without_hubs(csr_array(hstack(cites, format="csr")), np.concatenate(degrees)),
            labelled(csr_array(hstack(citers, format="csr").T)),
            labels,
            np.zeros(len(labels), bool),
        )

    @classmethod
    def empty(cls, papers: int) -> Self:
        none = no_entries(papers, 0)
        return cls(none, none, no_entries(0, 0), np.empty(0, np.int32), np.empty(0, bool))

    @cached_property
    def weights(self) -> tuple[csr_array, csr_array]:
        """Each neighbour's say (n × p), by direct citation and by shared references.

        A row sums to less than 1, and to less the fewer neighbours there are.
        """
        coupling = self.cites @ _shares(self.citers, 1)
        says = np.where(self.poor_fits, POOR_FIT_SAY, 1)
        direct, coupling = (
            with_data(shares, shares.data * says[shares.indices])
            for shares in (_shares(self.linked, 1), _shares(coupling, 0.5))
        )
        return direct, coupling

    @property
    def has_votes(self) -> np.ndarray:
        direct, coupling = self.weights
        return np.diff(direct.indptr + coupling.indptr) > 0

    def votes(self, clusters: int) -> list[np.ndarray]:
        """`weights`, added up by cluster: n × k."""
        shape = (self.linked.shape[0], clusters)
        return [
            csr_array((weights.data, self.labels[weights.indices], weights.indptr), shape).toarray()
            for weights in self.weights
        ]


def without_hubs(cites: csr_array, degrees: np.ndarray) -> csr_array:
    """Drop the works that many papers cite. Sharing one says little, and costs much to read.

    Many is more than `HUB`, or for a paper with few references, more than their part of `BUDGET`.
    """
    limits = np.maximum(HUB, BUDGET / np.maximum(np.diff(cites.indptr), 1))
    return keep_entries(cites, degrees[cites.indices] <= limits[row_of_entries(cites)])


def _shares(links: csr_array, doubt: float) -> csr_array:
    return scale_rows(links, links.sum(axis=1) + doubt)
