"""Gives an assigned paper a subcluster and a place on the run's map."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from .model import Model

NUDGE = 0.1  # Of a cluster's radius: enough to keep a paper from hiding its only neighbour.


class Spot(NamedTuple):
    subcluster: int | None
    x: float
    y: float


def subcluster_similarities(model: Model, vectors: csr_array) -> np.ndarray:
    return (vectors @ model.subcluster_vectors.T).toarray()


def find_spot(
    model: Model, paper: str, cluster: int, similarities: np.ndarray, neighbours: Sequence[Spot]
) -> Spot:
    """Beside its neighbours in the cluster, or else somewhere in the middle of its subcluster."""
    subcluster = _subcluster(model, cluster, similarities, neighbours)
    *centre, radius = model.centres[cluster if subcluster is None else model.clusters + subcluster]
    if near := [spot for spot in neighbours if spot.subcluster == subcluster]:
        centre, radius = np.median([(spot.x, spot.y) for spot in near], axis=0), radius * NUDGE
    turn, area = (part / 2**16 for part in divmod(zlib.crc32(paper.encode()), 2**16))
    offset = radius * np.sqrt(area) * np.exp(2j * np.pi * turn)
    return Spot(subcluster, float(centre[0] + offset.real), float(centre[1] + offset.imag))


def _subcluster(
    model: Model, cluster: int, similarities: np.ndarray, neighbours: Sequence[Spot]
) -> int | None:
    """Text and neighbours have an equal say."""
    parts = np.flatnonzero(model.subcluster_parents == cluster)
    if not len(parts):
        return None
    votes = np.array([sum(spot.subcluster == part for spot in neighbours) for part in parts])
    by_text = similarities[parts] / (similarities[parts].max() or 1)
    return int(parts[np.argmax(by_text + votes / (len(neighbours) + 1))])
