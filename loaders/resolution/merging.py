"""Joins entries into groups: first as the user decided, then the surest pairs first."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product

import numpy as np

from .candidates import CROWD
from .decisions import Decision, locate
from .entries import OWN_IDS, Entries
from .same_paper import Verdict

Pair = tuple[int, int]


class Merging:
    """Which entries are one paper, and the pairs that were compared to find out."""

    def __init__(self, entries: Entries, decisions: Sequence[Decision]) -> None:
        """`decisions` are in the order in which they were made."""
        self.entries = entries
        self.compared = entries.candidates()
        self.joined_by_user: list[Pair] = []
        self.joined_by_rule: list[Pair] = []
        self.separated_by_user: list[Pair] = []
        self._groups = _Groups()
        self._follow(decisions)
        self._apply_rules()

    @cached_property
    def leaders(self) -> np.ndarray:
        """For each entry, the lowest entry of its group."""
        leaders = np.arange(self.entries.count)
        for group in self._groups.all():
            leaders[group] = min(group)
        return leaders

    def kept_apart_by_ids(self) -> int:
        """How many pairs of groups would be one paper if their table gave its rows no ids."""
        return len(
            {
                frozenset(self.leaders[[a, b]].tolist())
                for a, b in self.compared
                if self.entries.judge(a, b).reason == OWN_IDS and self._groups.can_join(a, b)
            }
        )

    def _follow(self, decisions: Sequence[Decision]) -> None:
        """The latest decision goes first, so an earlier one holds only where it agrees."""
        groups, located = self._groups, locate(decisions, self.entries) if decisions else []
        for decision, (left, right) in reversed(list(zip(decisions, located, strict=True))):
            for paper in [left | right] if decision.joined else [left, right]:
                for a, b in combinations(sorted(paper), 2):
                    if groups.can_join(a, b):
                        groups.join(a, b)
                        self.joined_by_user.append((a, b))
            for a, b in product(sorted(left), sorted(right)):
                if not (decision.joined or groups.together(a, b)):
                    groups.keep_apart(a, b)
                    self.separated_by_user.append((a, b))

    def _apply_rules(self) -> None:
        """Never joins two groups that hold different papers, or an entry that fits two."""
        groups = self._groups

        def verdict(a: int, b: int) -> Verdict:
            return self.entries.judge(a, b).verdict

        matches = [(a, b) for a, b in self.compared if verdict(a, b) > Verdict.UNKNOWN]
        matches.sort(key=lambda pair: -verdict(*pair))
        equally_good: dict[tuple[int, Verdict], list[int]] = defaultdict(list)
        for a, b in matches:
            if not groups.apart(a, b):
                equally_good[a, verdict(a, b)].append(b)
                equally_good[b, verdict(a, b)].append(a)

        def differ(a: int, b: int) -> bool:
            if groups.together(a, b):
                return False
            return groups.apart(a, b) or verdict(a, b) == Verdict.DIFFERENT

        def in_doubt(entry: int, other: int) -> bool:
            rivals = equally_good[entry, verdict(entry, other)]
            return any(differ(rival, other) for rival in rivals)

        # Contradictions are sought only among what the rules joined: after a user has joined a
        # talk to its article, another record of the article must still find them.
        by_rule = _Groups()
        for a, b in matches:
            if by_rule.together(a, b) or groups.apart(a, b) or in_doubt(a, b) or in_doubt(b, a):
                continue
            sides = by_rule.members(a)[:CROWD], by_rule.members(b)[:CROWD]
            if not any(differ(*pair) for pair in product(*sides)):
                by_rule.join(a, b)
                groups.join(a, b)
                self.joined_by_rule.append((a, b))


class _Groups:
    """Disjoint sets of entries, some pairs of which must stay in different sets."""

    def __init__(self) -> None:
        self._members: dict[int, list[int]] = {}
        self._avoided: dict[int, set[int]] = {}
        """For a group's first member, the entries that the group may not take in."""

    def members(self, entry: int) -> list[int]:
        return self._members.get(entry) or [entry]

    def all(self) -> list[list[int]]:
        return [group for entry, group in self._members.items() if entry == group[0]]

    def together(self, a: int, b: int) -> bool:
        return self.members(a)[0] == self.members(b)[0]

    def apart(self, a: int, b: int) -> bool:
        return any(self.together(b, entry) for entry in self._avoided.get(self.members(a)[0], ()))

    def can_join(self, a: int, b: int) -> bool:
        return not (self.together(a, b) or self.apart(a, b))

    def keep_apart(self, a: int, b: int) -> None:
        self._avoided.setdefault(self.members(a)[0], set()).add(b)
        self._avoided.setdefault(self.members(b)[0], set()).add(a)

    def join(self, a: int, b: int) -> None:
        if self.together(a, b):
            return
        small, large = sorted((self.members(a), self.members(b)), key=len)
        if avoided := self._avoided.pop(small[0], None):
            self._avoided.setdefault(large[0], set()).update(avoided)
        large += small
        self._members.update(dict.fromkeys([large[0], *small], large))
