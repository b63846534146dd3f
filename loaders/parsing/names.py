"""Splits a person's name into surname and given names, however it is written.

"Gimenez, O", "Gimenez O.", "O. Gimenez" and "Olivier Gimenez" all have the surname "Gimenez".
"""

import re
from functools import lru_cache
from typing import NamedTuple

_PARTICLES = (
    "af al av ben bin da dal das de degli dei del dela della den der des di do dos du el la las "
    "le los op st ten ter van vande vanden vander von zu zum zur"
)
PARTICLES = frozenset(_PARTICLES.split())
"""Small words that begin a surname, as in "van der Berg"."""

_ALSO_GIVEN_NAMES = frozenset(("Al", "Ben", "Bin", "Da", "Do", "Du"))
_GROUP_WORD = re.compile(
    r"\b(?:group|grp|consortium|collaborat\w+|team|committee|society|organi[sz]ation|university"
    r"|institute|network|study|investigators|association|council|project|program(?:me)?|agency"
    r"|cent(?:er|re)s?|department|ministry|commission|foundation|initiative|alliance|federation"
    r"|academy|college|task force|panel|trialists|contributors|inc|ltd|of|for|and)\b",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"[JS]r\.?|[JS]R\.|II|III|IV|2nd|3rd|4th")
_DOTTED_INITIALS = re.compile(r"(?:[^\W\d_a-z][a-z]?\.-?)+[^\W\d_a-z]?|[^\W\d_a-z](?:-\w\.?)*")
_INITIAL = re.compile(r"(-?)([^\W\d_][a-z]?)")
_VOWEL = re.compile("[AEIOUY]")


class Name(NamedTuple):
    surname: str
    """The whole name of a group, or of a person whose name is one word."""
    given: str = ""
    """Given names and initials, with a full stop after each initial: "J. Andrew", "J.-D."."""
    suffix: str = ""
    """Such as "Jr."."""
    is_group: bool = False

    @property
    def initials(self) -> str:
        """The first letter of each given name: "JD" for "Jean-Dominique"."""
        return "".join(word[0] for word in re.findall(r"[^\s.\-‐]+", self.given)).upper()

    @property
    def inverted(self) -> str:
        """As "Last, First", which reference managers read without guessing."""
        return ", ".join(filter(None, (self.surname, self.given, self.suffix)))


@lru_cache(maxsize=2**15)
def split_name(text: str) -> Name:
    """The letters keep their case and accents."""
    parts = [words for part in text.split(",") if (words := part.split())]
    if not parts:
        return Name("")
    if _is_group(parts):
        return Name(" ".join(text.split()).strip(", "), is_group=True)
    suffix = _take_suffix(parts)
    all_capitals = text.isupper()
    if len(parts) > 1:
        surname, given = parts[0], [word for part in parts[1:] for word in part]
        # "WANG, YU" cannot be told from "ROYLE, JA", but "SMITH, IAN" can.
        most_initials = 2 if all_capitals else 4
    else:
        most_initials = 3 if all_capitals else 4
        surname, given = _split_without_comma(parts[0], most_initials)
    written = [_dotted(word) if _is_initials(word, most_initials) else word for word in given]
    return Name(" ".join(surname), " ".join(written), suffix)


def _is_group(parts: list[list[str]]) -> bool:
    """A word such as "Council" marks a group, but not in "Council, Sarah" or "Council S."."""
    words = parts[0]
    if len(words) < 2 or (len(parts) > 1 and len(words) < 3):
        return False
    has_initials = any(_DOTTED_INITIALS.fullmatch(word) for word in words)
    too_short = len(words) == 2 and (has_initials or _is_initials(words[1], 2))
    return not too_short and bool(_GROUP_WORD.search(" ".join(words)))


def _take_suffix(parts: list[list[str]]) -> str:
    """Remove "Jr." or the like from the words, and give it. In "Ivanov II" they are initials."""
    if sum(map(len, parts)) < 3:
        return ""
    for number, words in enumerate(parts):
        if _SUFFIX.fullmatch(words[-1]) and (number or len(words) > 1):
            suffix = words.pop()
            if not words:
                del parts[number]
            return suffix
    words = parts[0]
    return words.pop(-2) if len(words) > 2 and _SUFFIX.fullmatch(words[-2]) else ""  # "Li Jr. A."


def _split_without_comma(words: list[str], most_initials: int) -> tuple[list[str], list[str]]:
    """The words of the surname, and those of the given names."""
    if len(words) == 1:
        return words, []
    starts_with_initial = _DOTTED_INITIALS.fullmatch(words[0]) and words[0] != "St."
    if not starts_with_initial or _DOTTED_INITIALS.fullmatch(words[-1]):
        end = len(words)
        while end > 1 and _is_initials(words[end - 1], most_initials):
            end -= 1
            if words[end - 1].isupper() and not _DOTTED_INITIALS.fullmatch(words[end - 1]):
                break  # In "DE LEO GA", only the last word is initials.
        if end < len(words):
            return words[:end], words[end:]
        if words[0].isupper() and len(words[0]) > 4 and not words[-1].isupper():
            return words[:1], words[1:]  # "GIMENEZ Olivier"
    if words[0] in PARTICLES:
        return words, []  # "van der Berg"
    start = next((at for at in range(1, len(words)) if _is_particle(words[at])), len(words) - 1)
    return words[start:], words[:start]


def _is_particle(word: str) -> bool:
    return word.lower().rstrip(".") in PARTICLES and word not in _ALSO_GIVEN_NAMES


def _is_initials(word: str, most: int) -> bool:
    """Whether a word is like "J.A." or "JA". Above `most` letters, it must lack vowels."""
    if _DOTTED_INITIALS.fullmatch(word):
        return word[0].isupper()
    letters = word.replace("-", "").removesuffix(".")
    if not (letters.isalpha() and letters.isupper()):
        return False
    return len(letters) <= most or (len(letters) <= 5 and not _VOWEL.search(letters))


def _dotted(initials: str) -> str:
    """Gives "J. A." for "JA" or "J.A.", and "J.-D." for "J-D"."""
    found = _INITIAL.findall(initials)
    return "".join(f"{hyphen or ' '}{letter}." for hyphen, letter in found).strip()
