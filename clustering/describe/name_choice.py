"""Chooses one or two phrases for each of some rival groups of papers.

With a sentence model, a name is good if the group's papers are nearer to it than to the rivals'
names. Without one, it is good if its phrases are used by many of the papers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays.vectors import unit
from .candidates import Candidate

NAME_LENGTH = 60
MOST_TRIED = 16
WEAKEST = 0.2  # The least score of a phrase in a name, as a share of the best candidate's.
NEW_PAPERS = 0.05  # The share of the group that uses a second phrase but not the first, at least.
SHARPNESS = 25  # A name whose cosine is higher by 0.04 is e times as likely to get the paper.
SCORE_WEIGHT = 0.08  # Of the log of the phrases' scores, against the share of papers won.
SECOND_COST = 0.005
ROUNDS = 2

Parts = tuple[Candidate, ...]


@dataclass(frozen=True)
class Group:
    candidates: list[Candidate]
    papers: int
    """How many of its papers were read."""

    @property
    def strong(self) -> list[Candidate]:
        """The candidates that are good enough to be in a name."""
        best = self.candidates[:MOST_TRIED]
        return [candidate for candidate in best if candidate.score >= WEAKEST * best[0].score]

    def seconds(self, first: Candidate) -> Iterator[Candidate]:
        """The phrases that would add something to this one."""
        for other in self.strong:
            adds = len(other.papers - first.papers) >= NEW_PAPERS * self.papers
            fits = len(first.text + other.text) <= NAME_LENGTH
            if adds and fits and not other.shares_a_word(first):
                yield other


def choose_by_words(group: Group) -> Parts:
    """The best phrase, and the best for the papers that do not use it."""
    if not group.candidates:
        return ()
    first = group.candidates[0]
    second = max(
        group.seconds(first),
        key=lambda c: c.score * len(c.papers - first.papers) / len(c.papers),
        default=None,
    )
    return (first, second) if second else (first,)


def choose_by_meaning(
    groups: Sequence[Group],
    phrase_vectors: dict[str, np.ndarray],
    papers: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
) -> list[Parts]:
    """Improve each group's name in turn, while the others' stand still.

    `papers` holds the vectors of the groups' papers, `labels` their groups, and `weights` how many
    papers each stands for.
    """

    def pulls(names: Sequence[Parts]) -> np.ndarray:
        """papers × names. A paper's chance of going to a name is in proportion to its pull."""
        vectors = np.array([sum(phrase_vectors[part.text] for part in name) for name in names])
        return np.exp(SHARPNESS * (papers @ unit(vectors).T))

    def best(index: int, options: list[Parts]) -> Parts:
        mine, tried = labels == index, pulls(options)
        rivals = np.delete(current, index, axis=1).sum(axis=1, keepdims=True)
        rightly = np.where(mine[:, None], tried, current[np.arange(len(labels)), labels, None])
        won = weights @ (rightly / (rivals + tried)) / weights[mine].sum()
        form = [
            SCORE_WEIGHT * np.mean([np.log(part.score) for part in name]) - SECOND_COST * len(name)
            for name in options
        ]
        return options[int(np.argmax(won + form))]

    names = [choose_by_words(group) for group in groups]
    current = pulls(names)
    for _ in range(ROUNDS):
        for index, group in enumerate(groups):
            name = names[index]
            single = best(index, [(candidate,) for candidate in group.strong])
            options = [name, single]
            for kept in dict.fromkeys([*name, *single]):
                options += [(kept, second) for second in group.seconds(kept)]
            names[index] = best(index, options)
            current[:, index] = pulls([names[index]])[:, 0]
    return [tuple(sorted(name, key=lambda part: -part.score)) for name in names]
