"""Decides which mentions of an author, each a name on one paper, are one person.

Ids decide first. Then names that do not contradict each other are joined where they have enough
in common: co-authors, an institution, a subject. Last, a distinctive name joins the one person
whom it can mean, and a misspelt one the person whose clues it shares.

Only mentions that share a block or an id are compared. So the people in a few blocks can be worked
out again without reading the rest of the corpus.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product, starmap
from operator import mul
from typing import Self

from msgspec import Struct

from ..storage.keys import hash_of
from .person_names import PersonName, can_be_one, differ_by_a_slip

# The kinds of thing that two mentions may share, and how much each counts. ENOUGH joins them.
COAUTHOR, COMMON_COAUTHOR, INSTITUTION, SUBJECT = KINDS = range(4)
WEIGHTS = (4, 2, 2, 1)
MOST_FROM_SUBJECT = 2
SAME_FULL_NAME = 2
ENOUGH = 4
# Whatever more people of one block share says little about any two, and is slow to compare.
MOST_SHARING = 50
ROUNDS = 3
SEVERAL_PAPERS = 3

Clue = int
"""Made by `make_clue`. A number, because a large corpus has tens of millions."""


class Mention(Struct, array_like=True, gc=False):
    paper: str
    node: int
    """The paper's number in the graph."""
    position: int
    is_corresponding: bool
    written: str
    name: PersonName
    block: str
    """That of the name."""
    ids: tuple[str, ...]
    """Such as `orcid:0000-…` or `scopus:123`, surest first."""
    clues: list[Clue]


def make_clue(kind: int, key: str) -> Clue:
    digest = hash_of(key)
    return digest - digest % len(KINDS) + kind


@dataclass(eq=False, slots=True)
class Person:
    mentions: list[Mention]
    names: set[PersonName]
    full_names: set[str]
    """The letters of each name that has a given name in full."""
    papers: set[str]
    orcids: set[str]
    joined_to: "Person | None" = None

    @classmethod
    def of(cls, mention: Mention) -> Self:
        name, orcids = mention.name, {id_ for id_ in mention.ids if id_.startswith("orcid:")}
        full = {"".join(name.surname + name.given)} if name.is_full else set[str]()
        return cls([mention], {name}, full, {mention.paper}, orcids)

    def clues(self) -> Iterable[Clue]:
        """Each once."""
        if len(self.mentions) == 1:
            return self.mentions[0].clues
        return set[Clue]().union(*[mention.clues for mention in self.mentions])

    def now(self) -> "Person":
        """Who this has become after all joins so far."""
        person = self
        while person.joined_to:
            person = person.joined_to
        return person

    def join(self, other: "Person") -> None:
        small, large = (self, other) if len(self.mentions) < len(other.mentions) else (other, self)
        large.mentions += small.mentions
        large.names |= small.names
        large.full_names |= small.full_names
        large.papers |= small.papers
        large.orcids |= small.orcids
        small.joined_to = large

    def is_known_to_differ(self, other: "Person") -> bool:
        two_orcids = self.orcids and other.orcids and self.orcids.isdisjoint(other.orcids)
        return bool(two_orcids) or not self.papers.isdisjoint(other.papers)

    def can_be(self, other: "Person") -> bool:
        if other is self or self.is_known_to_differ(other):
            return False
        pairs = product(self.names, other.names)
        return self.shares_full_name(other) or all(starmap(can_be_one, pairs))

    def is_misspelling_of(self, other: "Person") -> bool:
        """A name on one paper that nearly matches that of someone with several."""
        if (
            len(self.papers) > 1
            or len(other.papers) < SEVERAL_PAPERS
            or self.is_known_to_differ(other)
        ):
            return False
        return any(differ_by_a_slip(a, b) for a in self.names for b in other.names)

    def shares_full_name(self, other: "Person") -> bool:
        return not self.full_names.isdisjoint(other.full_names)


def find_people(mentions: Iterable[Mention]) -> list[Person]:
    """The result does not depend on the order of the mentions."""
    ordered = sorted(mentions, key=lambda m: (-len(m.name.key), m.name, m.paper, m.position))
    people = [Person.of(mention) for mention in ordered]
    blocks: dict[str, list[Person]] = defaultdict(list)
    for mention, person in zip(ordered, people, strict=True):
        blocks[mention.block].append(person)
    _join_by_ids(ordered, people)
    for _, block in sorted(blocks.items()):
        if len(block) > 1:
            _join_same_full_names(_current(block))
        if len(block := _current(block)) > 1:
            for _ in range(ROUNDS):
                block = _current(block)
                if not _join_by_clues(block, block, Person.can_be):
                    break
            _join_distinctive_names(_current(block))
            _join_misspelt_names(_current(block))
    return _current(people)


def _current(people: Iterable[Person]) -> list[Person]:
    return list(dict.fromkeys(map(Person.now, people)))


def _join_by_ids(mentions: Sequence[Mention], people: Sequence[Person]) -> None:
    """The user's thesaurus is always followed. Another id may have been given to the wrong name."""
    first: dict[str, Person] = {}
    for mention, person in zip(mentions, people, strict=True):
        for id_ in mention.ids:
            holder, own = first.setdefault(id_, person).now(), person.now()
            decided = id_.startswith("thesaurus:")
            if holder is not own and (decided or not holder.is_known_to_differ(own)):
                holder.join(own)


def _join_same_full_names(people: list[Person]) -> None:
    """The usual case, which needs no clues: a distinctive name, written in full both times."""
    first: dict[PersonName, Person] = {}
    for person in people:
        for name in sorted(person.names):
            if name.is_full and name.is_distinctive:
                holder = first.setdefault(name, person).now()
                if holder.can_be(own := person.now()):
                    holder.join(own)


def _join_misspelt_names(people: list[Person]) -> None:
    if any(len(person.papers) >= SEVERAL_PAPERS for person in people):
        rare = [person for person in people if len(person.papers) == 1]
        _join_by_clues(rare, people, Person.is_misspelling_of)


def _join_by_clues(
    some: list[Person], people: list[Person], may_join: Callable[[Person, Person], bool]
) -> bool:
    """Join each of some people to the one with whom they have most in common. True if any was."""
    # Most blocks are small and hold no pair that could be joined, so that is checked first.
    if len(people) < 10 and not any(starmap(may_join, product(some, people))):
        return False
    holders: dict[Clue, list[Person]] = defaultdict(list)
    for person in people:
        for clue in person.clues():
            holders[clue].append(person)
    rank = {person: place for place, person in enumerate(people)}
    joined = False
    for person in some:
        if person.joined_to:
            continue
        shared: dict[Person, list[int]] = defaultdict(lambda: [0] * len(KINDS))
        for clue in person.clues():
            if 1 < len(sharing := holders[clue]) <= MOST_SHARING:
                for other in {one.now() if one.joined_to else one for one in sharing}:
                    shared[other][clue % len(KINDS)] += 1
        scores = {
            other: score + SAME_FULL_NAME * person.shares_full_name(other)
            for other, kinds in shared.items()
            if (score := _score(kinds)) + SAME_FULL_NAME >= ENOUGH and may_join(person, other)
        }
        best = max(scores, key=lambda other: (scores[other], -rank[other]), default=None)
        if best and scores[best] >= ENOUGH:
            best.join(person)
            joined = True
    return joined


def _score(shared: list[int]) -> int:
    """From the number of shared clues of each kind."""
    points = list(map(mul, WEIGHTS, shared))
    points[SUBJECT] = min(points[SUBJECT], MOST_FROM_SUBJECT)
    return sum(points)


def _join_distinctive_names(people: list[Person]) -> None:
    """So "Gimenez, O" is Olivier Gimenez, unless there is also an Oscar Gimenez."""
    by_surname: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        if all(name.is_distinctive for name in person.names):
            by_surname[min(name.surname[-1:] for name in person.names)[0]].append(person)
    for candidates in by_surname.values():
        # The fullest names come first, so each is compared with those that say more.
        seen: list[Person] = []
        for person in candidates:
            fitting = [other for other in seen if person.can_be(other)]
            if len(fitting) > 1:
                fitting = [other for other in fitting if other.names == person.names][:1]
            if fitting:
                fitting[0].join(person)
                seen = _current(seen)
            else:
                seen.append(person)
