"""Which topic each new cluster is, what changed since the run before, and the map's orientation."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import squareform

from .describe.summaries import overlaps

SNAPSHOT_PAPERS = 50_000
SAME_TOPIC = 0.5  # The Dice overlap, on the papers that both have, that a match must exceed.


def hash_ids(ids: Sequence[str]) -> np.ndarray:
    digests = b"".join(hashlib.blake2b(id_.encode(), digest_size=8).digest() for id_ in ids)
    return np.frombuffer(digests, "<u8")


def rows_among(wanted: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The place of each wanted hash among the known ones, or -1."""
    rows = np.full(len(wanted), -1)
    _, here, there = np.intersect1d(wanted, known, return_indices=True)
    rows[here] = there
    return rows


@dataclass(frozen=True)
class Snapshot:
    """The group of each paper in a run, with papers given as hashes of their ids.

    A large run keeps only the smallest hashes, so any two runs keep largely the same papers.
    """

    papers: np.ndarray
    groups: np.ndarray

    @classmethod
    def of(cls, ids: Sequence[str], groups: np.ndarray) -> Self:
        """Papers of group -1 are left out."""
        papers = hash_ids(ids)[groups >= 0]
        sample = np.argsort(papers)[:SNAPSHOT_PAPERS]
        return cls(papers[sample], groups[groups >= 0][sample].astype("<i4"))

    @classmethod
    def from_bytes(cls, papers: bytes, groups: bytes) -> Self:
        return cls(np.frombuffer(papers, "<u8"), np.frombuffer(groups, "<i4"))

    def over(self, older: "Snapshot") -> Self:
        """With the papers added that only the older one has."""
        papers, rows = np.unique(np.append(self.papers, older.papers), return_index=True)
        groups = np.append(self.groups, older.groups)[rows].astype("<i4")
        return type(self)(papers[:SNAPSHOT_PAPERS], groups[:SNAPSHOT_PAPERS])

    def groups_of(self, ids: Sequence[str]) -> np.ndarray:
        """-1 for a paper that it lacks."""
        return np.append(self.groups, -1)[rows_among(hash_ids(ids), self.papers)]


@dataclass(frozen=True)
class Change:
    """What became of a cluster: `new`, `continued`, `split`, `merged` or `returned`."""

    kind: str
    sources: list[int]
    """The topics that it was split from or merged from."""


def match_topics(
    clusters: Snapshot, same_settings: Snapshot | None, history: Sequence[Snapshot]
) -> dict[int, int]:
    """The topic that each cluster inherits, if any. No topic is given twice.

    The last run with the same settings speaks first, so that going back to a granularity brings
    back its topics. After it, the best overlap in `history` (newest first) wins.
    """
    topics: dict[int, int] = {}
    for snapshots in ([same_settings] if same_settings else [], history):
        candidates = [pair for old in snapshots for pair in _candidates(clusters, old)]
        for _, cluster, topic in sorted(candidates, key=lambda pair: -pair[0]):
            if cluster not in topics and topic not in topics.values():
                topics[cluster] = topic
    return topics


def _candidates(clusters: Snapshot, old: Snapshot) -> list[tuple[float, int, int]]:
    _, here, there = np.intersect1d(clusters.papers, old.papers, True, return_indices=True)
    now, then = clusters.groups[here], old.groups[there]
    cluster_sizes, topic_sizes = np.bincount(now), np.bincount(then)
    pairs = [
        (2 * shared / (cluster_sizes[cluster] + topic_sizes[topic]), cluster, topic)
        for cluster, topic, shared in overlaps(now, then)
    ]
    return [pair for pair in pairs if pair[0] > SAME_TOPIC]


def describe_changes(
    labels: np.ndarray, old_topics: np.ndarray, inherited: dict[int, int], live: Collection[int]
) -> list[Change]:
    """What became of each cluster.

    `old_topics` is where the run before clustered each paper, or -1. `live` holds its topics.
    """
    both = (labels >= 0) & (old_topics >= 0)
    cluster_sizes = np.bincount(labels[labels >= 0])
    topic_sizes = Counter(old_topics[both].tolist())
    absorbed: dict[int, list[int]] = defaultdict(list)
    origin: dict[int, int] = {}
    for cluster, topic, shared in overlaps(labels[both], old_topics[both]):
        if shared > topic_sizes[topic] / 2:
            absorbed[cluster].append(topic)
        if shared > cluster_sizes[cluster] / 2:
            origin[cluster] = topic

    def change(cluster: int) -> Change:
        if cluster in inherited and inherited[cluster] not in live:
            return Change("returned", [])
        if len(absorbed[cluster]) > 1:
            return Change("merged", absorbed[cluster])
        if cluster in inherited:
            return Change("continued", [])
        return Change("split", [origin[cluster]]) if cluster in origin else Change("new", [])

    return [change(cluster) for cluster in range(len(cluster_sizes))]


def orient(positions: np.ndarray, previous: np.ndarray) -> np.ndarray:
    """Turn or mirror a map to lie as the previous one did. New papers are NaN in that one."""
    known = np.isfinite(previous).all(axis=1) & np.isfinite(positions).all(axis=1)
    if known.sum() < 3:
        return positions
    centre, old_centre = positions[known].mean(axis=0), previous[known].mean(axis=0)
    turn = orthogonal_procrustes(positions[known] - centre, previous[known] - old_centre)[0]
    return (positions - centre) @ turn + old_centre


def tree_over(tree: np.ndarray, leaves: Sequence[int]) -> np.ndarray:
    """A linkage over some of a tree's leaves. A leaf may repeat, for clusters that came from it."""
    if len(leaves) < 2:
        return np.empty((0, 4))
    heights = squareform(cophenet(tree)) if len(tree) else np.zeros((1, 1))
    return linkage(squareform(heights[np.ix_(leaves, leaves)]), "average")
