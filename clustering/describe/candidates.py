"""The phrases that could name each group of papers: many of its papers use them, and few others."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..arrays.sparse_rows import row_entries
from ..arrays.vectors import members
from .phrases import Phrases

LOOKED_AT = 80  # The best phrases of a group. Many are only parts of others among them.
KEPT = 24  # The most candidates that are left of those.
WIDELY_USED = 0.2  # A phrase that fewer of the papers use speaks for only a corner of the group.
PHRASE_BONUS = 2  # Several words say more than one, though fewer papers use them.


@dataclass(frozen=True)
class Candidate:
    text: str
    stems: frozenset[int]
    score: float
    """How well it covers the group, sets it apart and reads."""
    papers: frozenset[int]
    """The group's papers that use it, as rows of the sample."""

    def repeats(self, other: "Candidate") -> bool:
        mine, its = self.stems, other.stems
        return mine <= its or its <= mine or len(mine & its) > 1

    def shares_a_word(self, other: "Candidate") -> bool:
        """Also in another form, as "genetic" and "genetics" do."""
        return bool(self.stems & other.stems or _roots(self.text) & _roots(other.text))


class Usage:
    """How much each group of a sample of papers uses each phrase."""

    def __init__(self, phrases: Phrases, labels: np.ndarray, weights: np.ndarray, k: int) -> None:
        """`weights` is the number of papers that each one of the sample stands for."""
        self._phrases, self._labels = phrases, labels
        groups = members(labels, k).T
        self.sizes = groups @ weights
        self.uses = csr_array((groups * weights) @ phrases.counts)
        self._papers = csr_array(groups @ phrases.counts.sign())
        self.uses.sort_indices()
        self._papers.sort_indices()

    def candidates(self, group: int, all_uses: np.ndarray, all_papers: float) -> list[Candidate]:
        """The best first. The group is one part of `all_papers`, which have `all_uses`."""
        phrases, size = self._phrases, self.sizes[group]
        found, uses = row_entries(self.uses, group)
        shares = uses / size
        elsewhere = (all_uses[found] - uses) / max(all_papers - size, 1)
        f_measure = 2 * uses / (size + all_uses[found])
        # The floor ranks phrases by their use where nothing is distinctive.
        contrast = np.maximum(1 - elsewhere / shares, 0.1) ** 2
        users = row_entries(self._papers, group)[1]
        repeated = 1 - 0.95 / users
        coverage = np.minimum(users / np.sum(self._labels == group) / WIDELY_USED, 1)
        form = phrases.substance[found] * np.where(phrases.lengths[found] > 1, PHRASE_BONUS, 1)
        scores = f_measure * contrast * repeated * coverage * form

        best: list[int] = np.argsort(-scores, kind="stable")[:LOOKED_AT].tolist()
        stems = {place: phrases.stems(found[place]) for place in best}
        chosen: dict[int, float] = {}
        for place in best:
            # A fragment gives way to the longer phrase that accounts for most of its uses.
            fuller = (p for p in best if stems[p] > stems[place] and shares[p] > shares[place] / 2)
            chosen.setdefault(next(fuller, place), scores[place])
        return [
            Candidate(
                phrases.text(found[place]), stems[place], score, self._users(found[place], group)
            )
            for place, score in list(chosen.items())[:KEPT]
        ]

    def _users(self, phrase: int, group: int) -> frozenset[int]:
        rows = self._phrases.users(phrase)
        return frozenset(rows[self._labels[rows] == group].tolist())


def _roots(text: str) -> set[str]:
    return {word[:5] for word in text.lower().replace("-", " ").split()}
