"""The ways to read what was typed into a search box.

"Hepatitis B 2010" may cite an author's paper of that year, or be three words of a title. The
search tries each reading, so none has to be guessed.
"""

import re
import unicodedata
from dataclasses import dataclass

from ...loaders.parsing.names import split_name
from ...loaders.storage.keys import fold, words_of

MAX_WORDS = 30
MAX_INITIALS = 3
LONGEST_WORD = 200

_YEARS = re.compile(r"[(\[]?(1[5-9]\d\d|20\d\d)(?:[a-z]|[-–](1[5-9]\d\d|20\d\d))?[)\]]?[.,;]?")
_UMLAUT = re.compile(r"(?<=[aou])e(?=\w)")
_BETWEEN_NAMES = re.compile(r"\bet\.? al\b\.?|\band\b")


@dataclass(frozen=True)
class CitedName:
    """An author as a citation gives one. Both parts are in lower case and without accents."""

    surname: str
    """One word of it."""
    initials: str

    def matches(self, author: str) -> bool:
        """Either side may lack the later initials: "Royle JA" matches "Royle, J."."""
        name = split_name(author)
        initials = fold(name.initials)
        return (
            without_umlauts(self.surname) in map(without_umlauts, words_of(name.surname))
            and bool(initials)
            and (initials.startswith(self.initials) or self.initials.startswith(initials))
        )


@dataclass(frozen=True)
class Reading:
    """A paper matches if it has all the words and all the names, and one of any years."""

    words: tuple[str, ...]
    names: tuple[CitedName, ...] = ()
    years: tuple[int, ...] = ()


def readings(text: str) -> list[Reading]:
    """With names and years, with years alone, and as plain words. Those that differ, in order."""
    words = search_words(text)
    years = tuple(year for word in words for year in _years(word))
    rest = [word for word in search_words(_BETWEEN_NAMES.sub(" ", text)) if not _years(word)]
    found = [
        Reading(tuple(words_left), tuple(names), years)
        for words_left, names in (_take_names(rest, typed_in_lower_case=text.islower()), (rest, []))
    ]
    found.append(Reading(tuple(words)))
    return [r for r in dict.fromkeys(found) if r.words or r.names or r.years]


def search_words(text: str) -> list[str]:
    """The first words, without those that are only punctuation."""
    spaced = re.sub(r"[,;](?=[^\W\d])", ", ", text)
    return [word for word in spaced.split() if any(map(str.isalnum, word))][:MAX_WORDS]


def without_umlauts(word: str) -> str:
    """The same for "bohning" and "boehning". The word is in lower case and without accents."""
    return _UMLAUT.sub("", word)


def containing(word: str) -> str:
    """A Java pattern for a text in Unicode's form NFD that has this word, with any accents."""
    parts = unicodedata.normalize("NFD", word[:LONGEST_WORD])
    letters = (f"\\x{{{ord(c):x}}}" for c in parts if not unicodedata.category(c).startswith("M"))
    return "(?isu).*?" + r"\p{M}*+".join(letters) + ".*"


def _years(word: str) -> range:
    """Those of "2010", "(2010a)" or "2009-2014", and none for any other word."""
    found = _YEARS.fullmatch(word)
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)


def _take_names(
    words: list[str], *, typed_in_lower_case: bool
) -> tuple[list[str], list[CitedName]]:
    """Initials go with the word before them, or if the text starts with some, the word after."""

    def is_initials(word: str) -> bool:
        # In lower case only the place tells "royle ja" from the "in" of "fish in lakes".
        marked = word == words[-1] != words[0] if typed_in_lower_case else word.isupper()
        return marked and len(fold(word)) <= MAX_INITIALS and fold(word).isalpha()

    initials_first = bool(words) and is_initials(words[0])
    groups: list[list[str]] = []  # Each is a word, followed by its initials if it has any.
    for word in reversed(words) if initials_first else words:
        if groups and is_initials(word):
            groups[-1].insert(1 if initials_first else len(groups[-1]), word)
        else:
            groups.append([word])
    names = [
        CitedName(parts[-1], fold("".join(initials)))
        for word, *initials in groups
        if initials and (parts := words_of(word))
    ]
    plain = [word for word, *_ in groups]
    return plain[::-1] if initials_first else plain, names
