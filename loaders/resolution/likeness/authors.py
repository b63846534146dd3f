"""How alike two lists of authors are, however each database splits and orders a name."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ...parsing.names import split_name
from ...parsing.values import is_initials
from ...storage.keys import fold, surname, words_of

COMPARED = 10
"""Databases cut long lists at different lengths, so only this many names count."""
SAME_LIST = 0.75
"""The share of the shorter list that the longer must have."""

_PARTICLES = frozenset("al da de del della den der di dos du el la le st van von".split())
_UMLAUT = re.compile(r"(?<=[aou])e(?=\w)")  # "Boehm" is "Böhm".
_NO_NAME = frozenset(("etal", "al", "others", "unknown", "noauthorshipindicated"))


class AuthorMatch(IntEnum):
    DIFFERENT = 0
    MISSING = 1
    REORDERED = 2
    """Most of the authors are shared, but not the first."""
    SAME_FIRST = 3
    SAME = 4


class Name(NamedTuple):
    family: frozenset[str]
    """The surname, and each word that may be part of it."""
    words: frozenset[str]
    """Those and the given names, because a database may have swapped the two."""
    initials: frozenset[str]


def read_names(authors: list[str]) -> list[Name]:
    return [name for name in map(_read_name, authors[:COMPARED]) if name]


def compare_authors(a: list[Name], b: list[Name]) -> AuthorMatch:
    if not (a and b):
        return AuthorMatch.MISSING
    if a == b:
        return AuthorMatch.SAME
    shared = min(_count_in(a, b), _count_in(b, a))
    most = shared >= SAME_LIST * min(len(a), len(b))
    if _same_person(a[0], b[0]):
        return AuthorMatch.SAME if most else AuthorMatch.SAME_FIRST
    return AuthorMatch.REORDERED if most and shared > 1 else AuthorMatch.DIFFERENT


def share_an_author(a: list[Name], b: list[Name]) -> bool:
    return _count_in(a, b) > 0


def _count_in(names: list[Name], others: list[Name]) -> int:
    return sum(any(_same_person(name, other) for other in others) for name in names)


def _same_person(a: Name, b: Name) -> bool:
    if a.family == b.family and a.initials and b.initials:
        return bool(a.initials & b.initials)
    if a.family & b.words or b.family & a.words:
        return True
    # A letter with an accent may have been lost: "Bu?lova".
    return any(
        min(len(x), len(y)) > 4 and OSA.distance(x, y) <= 1 for x in a.family for y in b.family
    )


@lru_cache(maxsize=2**16)
def _read_name(written: str) -> Name | None:
    initials = frozenset(fold(split_name(written).initials))
    written = _UMLAUT.sub("", written)
    last = surname(written)
    if not last or last in _NO_NAME:
        return None
    before_comma, comma, _ = written.partition(",")
    family = words_of(before_comma)
    if not comma and family[-1:] == [last]:
        family = family[1:]  # "Given Family"
    spelled_out = " ".join(part for part in written.split() if not is_initials(part))
    words = {word for word in words_of(spelled_out) if len(word) > 1} - _PARTICLES
    surnames = {last, *(word for word in family if len(word) > 2)} - _PARTICLES
    # In "del, Rio K" the surname has slipped behind the comma, and "Le, T." has no other.
    surnames = surnames or {last, *words}
    return Name(frozenset(surnames), frozenset(surnames | words), initials)
