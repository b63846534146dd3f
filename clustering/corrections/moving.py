"""Moves papers between topics. Each array has one entry a paper, and a topic is its number."""

from collections.abc import Collection, Iterator

import numpy as np

from ..arrays.kmeans import kmeans
from ..arrays.vectors import by_size, close_gaps, closest, rows_by_label, spread, totals, unit
from ..consensus.partition import fill_empty

UNDECIDED = -1
SPLIT_SAMPLE = 10_000
FEWEST_TO_FOLLOW = 3  # A stray paper or two in a cluster draw no new papers after them.


def groups(labels: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Each label that occurs, with its rows."""
    values, places = np.unique(labels, return_inverse=True)
    return zip(values.tolist(), rows_by_label(places, len(values)), strict=True)


def commonest(labels: np.ndarray) -> int:
    values, counts = np.unique(labels, return_counts=True)
    return int(values[counts.argmax()])


def fill_nearest(labels: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Give each `UNDECIDED` paper the label whose papers' centre is nearest."""
    open_, filled = labels == UNDECIDED, labels.copy()
    if open_.any() and not open_.all():
        values = np.unique(labels[~open_])
        centres = unit(totals(vectors, close_gaps(labels), len(values)))
        filled[open_] = values[closest(vectors[open_], centres)]
    return filled


def divide(vectors: np.ndarray, parts: int, seed: int) -> np.ndarray:
    """Split one topic's papers into `parts`, by how they differ. Part 0 is the largest."""
    inner = unit(vectors - vectors.mean(axis=0) / 2)
    sample = inner[spread(len(inner), max(SPLIT_SAMPLE, parts))]
    labels = kmeans(sample, parts, np.random.default_rng(seed), starts=8)
    return by_size(fill_empty(inner, closest(inner, unit(totals(sample, labels, parts))), parts))


def carry_over(
    now: np.ndarray,
    then: np.ndarray,
    settled: Collection[int],
    ended: Collection[int],
    vectors: np.ndarray,
) -> np.ndarray:
    """The topics `now`, with a correction that was made in another run.

    `then` is each paper's topic right after the correction, or -1 for a paper that is new since.
    The papers of the `settled` topics go back to them. A cluster that consists mostly of those is
    broken up, and each new paper follows the papers of its own cluster that it is most like.
    """
    known, claimed = then >= 0, np.isin(then, list(settled))
    if not claimed.any():
        return now
    result = np.where(claimed, then, now)
    sizes_then = np.bincount(then[known])

    def is_broken_up(topic: int, rows: np.ndarray) -> bool:
        if topic in settled:
            return True
        if known[rows].mean() < known.mean() / 4:  # A new theme.
            return False
        others = np.bincount(then[rows[known[rows] & ~claimed[rows]]], minlength=len(sizes_then))
        holds_another_topic = (others > sizes_then / 2).any()
        mostly_claimed = claimed[rows].sum() > known[rows].sum() / 2
        return not holds_another_topic and (mostly_claimed or topic in ended)

    clusters = dict(groups(now))
    broken = {topic for topic, rows in clusters.items() if is_broken_up(topic, rows)}
    lasting = [topic for topic in clusters if topic not in broken]
    for topic, rows in clusters.items():
        if topic in broken:
            left = rows[~claimed[rows]]
            result[left] = np.where(np.isin(then[left], lasting), then[left], UNDECIDED)
        elif claimed[rows].sum() >= FEWEST_TO_FOLLOW:
            result[rows[~known[rows]]] = UNDECIDED
        guides = rows[claimed[rows] | ~known[rows]] if topic in broken else rows
        result[guides] = fill_nearest(result[guides], vectors[guides])
    return fill_nearest(result, vectors)


def make_room(
    before: np.ndarray,
    after: np.ndarray,
    protected: Collection[int],
    most: int,
    vectors: np.ndarray,
) -> np.ndarray | None:
    """`after` with at most so many topics, or None if too many are `protected`.

    The topics that lost the greatest share of their papers since `before` give way first.
    """
    sizes, sizes_before = np.bincount(after), np.bincount(before, minlength=after.max() + 1)
    topics = np.flatnonzero(sizes).tolist()
    free = [topic for topic in topics if topic not in protected]
    excess = max(len(topics) - most, 0)
    if excess > len(free):
        return None
    free.sort(key=lambda topic: (sizes[topic] / sizes_before[topic], sizes[topic]))
    return fill_nearest(np.where(np.isin(after, free[:excess]), UNDECIDED, after), vectors)


def fit_of(vectors: np.ndarray, members: np.ndarray) -> np.ndarray:
    """From 0 to 1: each vector's cosine with the centre of the members' vectors."""
    return np.clip(vectors @ unit(members.sum(axis=0, keepdims=True))[0], 0, 1)
