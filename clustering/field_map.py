"""The output of every method: what a run stores about its papers and clusters."""

from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class Name:
    """What a cluster or subcluster is called. A corpus with no named words has no terms."""

    name: str
    """Unique within the run; empty when there is no text to name it by."""
    terms: list[str]


@dataclass(frozen=True)
class FieldMap:
    """n papers in k clusters and s subclusters. In the integer arrays, -1 means none."""

    labels: np.ndarray
    """(n,) each paper's best cluster. Every cluster from 0 to k-1 has a paper."""
    scores: np.ndarray
    """(n,) from 0 to 1: how well the paper fits that cluster. The highest are its centre."""
    second_labels: np.ndarray
    """(n,) the other cluster of a paper that lies between two."""
    second_scores: np.ndarray
    """(n,) how well it fits that one, which can be better: its links chose the first."""
    sublabels: np.ndarray
    """(n,) each paper's subcluster, numbered across the whole run."""
    subcluster_parents: np.ndarray
    """(s,) the cluster that each subcluster is part of."""
    positions: np.ndarray
    """(n, 2) coordinates on the map."""
    names: list[Name]
    subcluster_names: list[Name]
    cohesion: np.ndarray
    """(k,) from 0 to 1."""
    tree: np.ndarray
    """(k-1, 4) average linkage of the clusters, in scipy's format."""
    vectors: np.ndarray = field(default_factory=lambda: np.empty((0, 0), np.float32))
    """(n, d) unit rows: each paper's vector, averaged with the papers around it."""
    poor_fits: np.ndarray = field(default_factory=lambda: np.empty(0, bool))
    """(n,) whether the paper has little in common with its cluster, or with the whole field."""
    steadiness: np.ndarray = field(default_factory=lambda: np.empty(0))
    """(k,) from 0 to 1: how well the voters agree on the cluster. Empty if there was no vote."""
    blurs_into: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    """(k,) the cluster that the voters mix it with, or -1. Empty if there was no vote."""
