"""Texts as a sequence of words, with what naming needs to know about each one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from .counting import BREAK, HYPHEN, UNSPACED, Tokens, is_term, split_words, stem
from .stop_words import FILLER, GENERIC, INSTITUTIONS, PARTICLES

_IS_UNSPACED = re.compile(UNSPACED).match
_HAS_PARTICLE = re.compile(PARTICLES).search
_LOOKS_LIKE_ADJECTIVE = re.compile("[a-z]{3,}([^e]ed|ive|ical|ional|ous|able)").fullmatch


@dataclass(frozen=True)
class Words:
    """The tokens without the hyphens. Each array has one entry a token."""

    rows: np.ndarray
    codes: np.ndarray
    stems: np.ndarray
    hyphenated: np.ndarray
    """Joined to the next token."""
    is_term: np.ndarray
    is_generic: np.ndarray
    is_adjective: np.ndarray
    """Judged by its ending alone, as in "prepared" and "operational"."""
    is_barrier: np.ndarray
    """Punctuation, or one of the user's stop words."""
    is_of: np.ndarray
    """An "of" that can be inside a phrase: "quality of service", not "Department of Physics"."""
    shown: list[str]
    """How to write each code."""

    @classmethod
    def of(cls, tokens: Tokens, heads: int, stop_words: Iterable[str]) -> Self:
        """The first `heads` texts are titles, and the rest prose."""
        lower = [form.lower() for form in tokens.forms]
        stems = stem(lower)
        unwanted = {BREAK, *stem([form.lower() for form in split_words(list(stop_words)).forms])}
        numbers: dict[str, int] = {}
        is_hyphen = np.array([word == HYPHEN for word in lower], dtype=bool)[tokens.codes]
        codes = tokens.codes[~is_hyphen]

        def each(values: list) -> np.ndarray:
            return np.array(values, dtype=bool)[codes]

        return cls(
            tokens.rows[~is_hyphen],
            codes,
            np.array([numbers.setdefault(s, len(numbers) + 1) for s in stems], np.uint64)[codes],
            np.append(is_hyphen, False)[1:][~is_hyphen],
            each([is_term(w) and w not in FILLER and not _HAS_PARTICLE(w) for w in lower]),
            each([word in GENERIC for word in lower]),
            each([_LOOKS_LIKE_ADJECTIVE(word) is not None for word in lower]),
            each([root in unwanted for root in stems]),
            each([word == "of" for word in lower])
            & ~np.roll(each([word in INSTITUTIONS for word in lower]), 1),
            _usual_case(tokens, lower, heads),
        )

    def text(self, start: int, length: int) -> str:
        words = [self.shown[code] for code in self.codes[start : start + length]]
        text = words[0]
        for word, hyphenated in zip(words[1:], self.hyphenated[start:], strict=False):
            overlaps = _IS_UNSPACED(word) and text[-1] == word[0]
            text += word[1:] if overlaps else ("-" if hyphenated else " ") + word
        return text


def _usual_case(tokens: Tokens, lower: list[str], heads: int) -> list[str]:
    """Lower case, unless a word is nearly always written otherwise, as "Bayesian" and "DNA" are.

    Titles capitalise any word, so in them only an inner capital counts.
    """
    anywhere = np.bincount(tokens.codes, minlength=len(lower)).tolist()
    in_prose = np.bincount(tokens.codes[tokens.rows >= heads], minlength=len(lower)).tolist()
    best = {word: (0.0, word) for word in lower}
    for form, word, total, prose in zip(tokens.forms, lower, anywhere, in_prose, strict=True):
        uses = 4 * total if form == word else prose - 1 if form.istitle() else 3 * total
        if uses > best[word][0]:
            best[word] = (uses, form)
    return [best[word][1] for word in lower]
