"""Keys for a reference that names a book or journal, however the name is abbreviated.

Stored pages hold their hashes, so a change here needs a new schema version.
"""

import re
from functools import lru_cache

from ..records import Reference
from .keys import fold, surname, words_of
from .titles import SMALL_WORDS

TELLING_START = 12
"""The characters that a name's first two words must fill. Web of Science keeps 20 in all."""

_FILLERS = SMALL_WORDS | {"j", "journal"}
_KINDS_OF_DOCUMENT = frozenset(
    "annual final guide guidelines manual progress report technical user users".split()
)
# What follows a comma, or an initial. `names.split_name` would be too slow for every reference.
_GIVEN_NAME = re.compile(r"(?:, ?|\s(?=[^\W\d_a-z]{1,3}\b)|^(?=\w\.))(\w)")
_SUBTITLE = re.compile(r"[:.,(]| [-–—] ")
_NUMBERED_PART = re.compile(r"\b(?:part|vol|volume|no|chapter)\b|\b[ivx]+\b", re.IGNORECASE)


def source_keys(entry: Reference) -> tuple[str, str]:
    """The first author with the name of the book or journal, and with only that name's start.

    Both are empty for a reference that has neither, or that is plainly to a titled article.
    """
    if not entry.year or (entry.title and (entry.volume or entry.page)):
        return "", ""
    author, is_person = _author(entry.author)
    if not author:
        return "", ""
    if not entry.title:
        # Web of Science and Dimensions write "Author, year, source, ...".
        source = entry.text.partition(f", {entry.year}, ")[2].partition(",")[0]
        whole, start = _stems(source)
    else:
        whole, start = _main_title(entry.title), _telling_start(words_of(entry.title[:60]))
    # An agency publishes many reports a year whose titles start alike.
    return whole and f"{author} {whole}", start and f"{author} {start}" if is_person else ""


@lru_cache(maxsize=2**16)
def _author(written: str) -> tuple[str, bool]:
    """A surname and first initial. For a group, the name's last word and its first letter."""
    last, given = surname(written), _GIVEN_NAME.search(written)
    return last and f"{last} {fold(given[1] if given else written)[:1]}", bool(given)


@lru_cache(maxsize=2**16)
def _stems(source: str) -> tuple[str, str]:
    """The start of each word, which is what abbreviations keep; and the name's telling start."""
    words = [] if source.startswith("DOI ") else words_of(source)
    return " ".join([_stem(w, 3) for w in words if w not in _FILLERS]), _telling_start(words)


def _telling_start(words: list[str]) -> str:
    """The stems of the first two words, unless they are short or are like "Users manual"."""
    telling, length = [], -1
    for word in words:
        length += 1 + len(word)
        telling += [] if word in _FILLERS else [word]
        if len(telling) == 2:
            says_enough = length >= TELLING_START and _KINDS_OF_DOCUMENT.isdisjoint(telling)
            return " ".join(_stem(word, 4) for word in telling) if says_enough else ""
    return ""


def _stem(word: str, letters: int) -> str:
    """A report's number stays whole."""
    return word[:letters] if word.isalpha() else word


def _main_title(title: str) -> str:
    """Without the subtitle or edition, unless that says which part of a work this is."""
    main, *rest = _SUBTITLE.split(title, maxsplit=1)
    return fold(title if _NUMBERED_PART.search("".join(rest)) or " " not in main else main)
