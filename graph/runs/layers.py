"""Reads a run's memberships layer by layer. `shelf.py` explains the layers."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..connection import Graph
from .memberships import first_index
from .reading import Members, member_columns
from .rows import StoredCluster

OTHER_PAPERS = 2_000


@dataclass(frozen=True)
class Layers:
    clusters: dict[int, StoredCluster]
    """By topic, emptied ones too."""
    every: Members
    """All layers, with those in force first. `clusters` holds each one's `first_index`."""
    in_force: int
    """How many are in force."""

    @classmethod
    def read(cls, graph: Graph, run: int, topics: Collection[int] | None = None) -> Self:
        """All papers, or those of some `topics` and of the topics that edits have shaped.

        Then about `OTHER_PAPERS` stand for the rest, with a few from every topic.
        """
        clusters = [row["cluster"] for row in graph.read("runs/every_cluster", run=run)]
        clusters.sort(key=lambda cluster: first_index(cluster["id"]))
        shown = [cluster for cluster in clusters if cluster["size"]]
        total = sum(cluster["size"] for cluster in shown)
        limits = {
            cluster["topic"]: 10 + OTHER_PAPERS * cluster["size"] // total
            for cluster in shown
            if topics is not None and cluster["topic"] not in topics and not cluster["edit"]
        }
        pages = member_columns(graph, shown, limits)
        shelved = graph.read("shelf/of_run", run=run)[0]
        ids = [c["id"] for c, page in zip(shown, pages, strict=True) for _ in page["ids"]]
        places = {c["id"]: (first_index(c["id"]), c["topic"]) for c in clusters}
        pairs = np.reshape([places[id_] for id_ in ids + shelved["clusters"]], (-1, 2))
        every = Members.of([*pages, shelved], *pairs.T)
        return cls({cluster["topic"]: cluster for cluster in clusters}, every, len(ids))

    def shown(self) -> Members:
        return self.every.where(np.arange(self.in_force))

    def uncorrected(self) -> Members:
        """Where the method, or assignment, put each paper before any edit or pin."""
        return self.every.where(
            np.flatnonzero((self.every.edits == 0) & (self.every.via != "user"))
        )

    def corrected(self) -> Members:
        """Where each paper is after the edits, pins aside, in the order of ids.

        Like `uncorrected`, it covers excluded and absent papers, which may return.
        """
        rows = np.flatnonzero(self.every.via != "user")
        rising = rows[np.argsort(self.every.edits[rows], kind="stable")].tolist()
        top = {self.every.ids[row]: row for row in rising}
        return self.every.where(np.array([top[paper] for paper in sorted(top)], np.int64))
