"""How alike the names of two journals or conferences are."""

import re
from enum import IntEnum
from functools import lru_cache

from ...storage.keys import words_of
from ...storage.titles import SMALL_WORDS

LONGEST = 300

_FILLERS = SMALL_WORDS | frozenset(
    "annual d de del der des di du e et fur i l la proc proceedings und y".split()
)
# Embase adds the meeting to the journal that printed its abstracts.
_MEETING_NOTE = re.compile(r"[. ]+Conference:.*")
# What follows may be a subtitle, a translation, an acronym or a place.
_PART = re.compile(r" [/=-] |[:;\[\]()]")
_MEETING = re.compile(
    r"\b(?:conf|conference|congress|symp|symposium|workshops?|meeting|colloquium|lecture notes)\b"
    r"|\b\d{4} proceedings|\bproceedings of the \d",
    re.IGNORECASE,
)

Words = tuple[str, ...]


class VenueMatch(IntEnum):
    DIFFERENT = 0
    MISSING = 1
    CONTAINED = 2
    """One name has all the words of the other, and more."""
    SAME = 3


def names_a_meeting(venue: str) -> bool:
    return bool(_MEETING.search(venue))


@lru_cache(maxsize=2**14)
def compare_venues(a: str, b: str) -> VenueMatch:
    forms_a, forms_b = _forms(a), _forms(b)
    if not (forms_a and forms_b):
        return VenueMatch.MISSING
    # Two names that only start alike, such as two series of one journal, are not the same.
    pairs = [(forms_a[0], form) for form in forms_b] + [(form, forms_b[0]) for form in forms_a]
    if any(_same_name(x, y) for x, y in pairs):
        return VenueMatch.SAME
    contained = _is_within(forms_a[0], forms_b[0]) or _is_within(forms_b[0], forms_a[0])
    return VenueMatch.CONTAINED if contained else VenueMatch.DIFFERENT


@lru_cache(maxsize=2**14)
def _forms(venue: str) -> list[Words]:
    """The words of the whole name, and then of each of its parts."""
    whole = _MEETING_NOTE.sub("", venue[:LONGEST])
    forms = (
        tuple(word for word in words_of(part) if word not in _FILLERS and not word[0].isdigit())
        for part in (whole, *_PART.split(whole))
    )
    return list(dict.fromkeys(filter(None, forms)))


@lru_cache(maxsize=2**14)
def _same_name(a: Words, b: Words) -> bool:
    """Word for word, where a word may be abbreviated or stand for several by their initials."""
    if "".join(a) == "".join(b):
        return True
    if not (a and b):
        return False
    if _same_word(a[0], b[0]) and _same_name(a[1:], b[1:]):
        return True
    return _starts_with_acronym(a, b) or _starts_with_acronym(b, a)


def _starts_with_acronym(short: Words, long: Words) -> bool:
    letters = len(short[0])
    initials = "".join(word[0] for word in long[:letters])
    return letters > 1 and short[0] == initials and _same_name(short[1:], long[letters:])


def _is_within(short: Words, long: Words) -> bool:
    remaining = iter(long)
    return all(any(_same_word(word, other) for other in remaining) for word in short)


def _same_word(a: str, b: str) -> bool:
    """An abbreviation keeps a word's start, or some of its letters in order: "Natl", "Jpn"."""
    short, long = sorted((a, b), key=len)
    if long.startswith(short):
        return True
    letters = iter(long)
    return 2 < len(short) < 6 and short[0] == long[0] and all(c in letters for c in short)
