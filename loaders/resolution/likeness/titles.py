"""How alike two titles are."""

import re
import unicodedata
from enum import IntEnum
from functools import cached_property

from rapidfuzz.distance import OSA, Indel

from ...storage.keys import SPECIFIC_TITLE, fold
from ...storage.titles import SMALL_WORDS, split_tags, title_length, title_words

MOST_WORDS = 200
SHARED_WORDS = 0.6
"""The share of the shorter title's words that a reworded title keeps."""
GARBLED_LETTERS = 0.8
"""The share of its letters that a garbled word keeps."""

_GREEK = {code: f" {unicodedata.name(chr(code)).split()[-1]} " for code in range(0x3B1, 0x3CA)}
_GREEK |= {ord("µ"): " mu ", ord("λ"): " lambda "}
_MARKUP = re.compile(r"</?[a-zA-Z]{1,6}>|&\w{2,6};")
_BRITISH = re.compile(r"(?<=\w)[ao](?=e\w)|^o(?=e\w)|(?<=\w\wo)u(?=r)")
_ERRATUM = re.compile(
    r"^\W*(?:(?:author|publisher) )?(?:errat(?:um|a)|corrigend(?:um|a)|correction|retraction)"
    r"(?: note| notice)?(?: to\b| for\b| ?[:.-])"
    r"| \(vol \w+, [^()]*\d{4}\)$| \(retraction of\b.*",
    re.IGNORECASE,
)
# Scopus ends an erratum's title with the corrected paper's journal, year and pages.
_CORRECTED_PAPER = re.compile(r" \([^()]*\([^()]*\d{4}\).*")
_VERSION_TAG = re.compile(r"(?:version|part) \w+", re.IGNORECASE)
_DATABASE_TAG = re.compile(
    r"\W*(?:\d+(?: refs)?|[a-z]+(?:, [a-z]+)*|(?:see|comment|in|abstract|article) .*)\W*", re.I
)
_OPPOSITE = re.compile("hypo|hyper|micro|macro|inter|intra")
_ROMAN = re.compile("[ivx]+")
_NUMERAL = re.compile(r"\d|^[ivx]+$")
_WORDS_FOR_ANOTHER_WORK = frozenset(
    """addendum appendix comment commentary comments correction corrigendum discussion erratum
    part protocol re rejoinder replies reply respond response retraction revisited supplement
    supplementary update""".split()
)
_SECTION_WORDS = frozenset(
    """abstract abstracts announcement author authors board book books comment commentary comments
    conclusion conclusions contents correction correspondence discussion editor editorial editors
    erratum foreword guest index introduction issue letter letters message news note notes
    obituary preface reply response review reviews s section special this untitled
    welcome""".split()
)


class TitleMatch(IntEnum):
    UNRELATED = 0
    MISSING = 1
    REWORDED = 2
    """Most words are shared, but each title has some that the other lacks."""
    EXTENDED = 3
    """One title adds words, such as a subtitle or a section's name, or garbles some."""
    SAME = 4
    """Equal but for spelling, punctuation, small words and databases' notes."""


class Title:
    """A title in the forms that are compared."""

    def __init__(self, written: str) -> None:
        text, self._tags = split_tags(written)
        self.is_erratum = bool(_ERRATUM.search(text))
        self._text = _CORRECTED_PAPER.sub("", _ERRATUM.sub("", text)) if self.is_erratum else text
        self.key = fold(self._text)
        self.length = title_length(self.key)
        self.is_specific = self.length >= SPECIFIC_TITLE

    @cached_property
    def words(self) -> list[str]:
        text = _MARKUP.sub("", self._text).lower()
        words = title_words(text if text.isascii() else text.translate(_GREEK))[:MOST_WORDS]
        # A last "A" is a label, as in "hepatitis A" or "Part A".
        return [word for word in words[:-1] if word not in SMALL_WORDS] + words[-1:]

    @cached_property
    def labels(self) -> set[str]:
        """The notes in brackets that may tell works apart, such as a version."""
        versions = (_VERSION_TAG.match(tag) for tag in self._tags)
        found = {fold(version[0]) for version in versions if version}
        return found or {fold(tag) for tag in self._tags if not _DATABASE_TAG.fullmatch(tag)}

    @property
    def names_a_section(self) -> bool:
        """Whether it is like "Guest editorial" or "Reply", which many papers are called."""
        return _SECTION_WORDS.issuperset(self.words)

    @property
    def answers_another(self) -> bool:
        return self.is_erratum or not _WORDS_FOR_ANOTHER_WORK.isdisjoint(self.words)


def compare_titles(a: Title, b: Title) -> TitleMatch:
    if not (a.key and b.key):
        return TitleMatch.MISSING
    match = TitleMatch.SAME if a.key == b.key else _compare_words(a, b)
    if a.labels and b.labels and a.labels.isdisjoint(b.labels):
        return min(match, TitleMatch.REWORDED)
    return min(match, TitleMatch.EXTENDED) if a.is_erratum != b.is_erratum else match


def mark_different_works(a: Title, b: Title) -> bool:
    """Whether one title has a word such as "Reply" or "II" that the other lacks."""
    return a.is_erratum != b.is_erratum or any(
        word in _WORDS_FOR_ANOTHER_WORK or _NUMERAL.search(word)
        for word in set(a.words) ^ set(b.words)
    )


def _compare_words(a: Title, b: Title) -> TitleMatch:
    differences = [(x, y) for x, y in _differences(a.words, b.words) if not _respelled(x, y)]
    if not differences:
        return TitleMatch.SAME
    differences = [(x, y) for x, y in differences if not _garbled("".join(x), "".join(y))]
    only_a, only_b = (sum(len(pair[side]) for pair in differences) for side in (0, 1))
    if not (only_a and only_b) or _is_cut_short(a, b) or _is_cut_short(b, a):
        return TitleMatch.EXTENDED
    starts = [{word[:5] for word in title.words} for title in (a, b)]
    shared = len(starts[0] & starts[1]) / min(map(len, starts))
    return TitleMatch.REWORDED if shared >= SHARED_WORDS else TitleMatch.UNRELATED


def _is_cut_short(short: Title, long: Title) -> bool:
    """A cut may fall inside a word, but "part I" is not the start of "part II"."""
    ends_in_word = bool(short.words) and not _NUMERAL.search(short.words[-1])
    return short.is_specific and ends_in_word and long.key.startswith(short.key)


def _differences(a: list[str], b: list[str]) -> list[tuple[list[str], list[str]]]:
    """The runs of words that lie between those that both titles have, in order."""
    differences, end_a, end_b = [], 0, 0
    if a > b:  # Where two alignments are equally good, the choice must not depend on the order.
        return [(y, x) for x, y in _differences(b, a)]
    for block in Indel.editops(a, b).as_matching_blocks():
        if block.a > end_a or block.b > end_b:
            differences.append((a[end_a : block.a], b[end_b : block.b]))
        end_a, end_b = block.a + block.size, block.b + block.size
    return differences


def _respelled(a: list[str], b: list[str]) -> bool:
    if "".join(a) == "".join(b):
        return True
    return len(a) == len(b) and all(map(_same_word, a, b))


def _garbled(a: str, b: str) -> bool:
    """As when a database mistypes a word, or drops a symbol from a formula."""
    if _OPPOSITE.match(a) and _OPPOSITE.match(b) and a[:5] != b[:5]:
        return False
    if re.sub(r"\D", "", a) != re.sub(r"\D", "", b) or _ROMAN.fullmatch(a):
        return False
    return a[:1] == b[:1] and Indel.normalized_similarity(a, b) >= GARBLED_LETTERS


def _same_word(a: str, b: str) -> bool:
    """Allows a plural, a British spelling, or one slip of the keyboard in a long word."""
    if _NUMERAL.search(a) or _NUMERAL.search(b):
        return a == b
    a, b = (_BRITISH.sub("", word).replace("z", "s") for word in (a, b))
    if min(len(a), len(b)) > 2 and a.removesuffix("s") == b.removesuffix("s"):
        return True
    # A letter at the start can reverse the meaning: "asymptomatic", "macroscopic".
    return max(len(a), len(b)) > 6 and a[:2] == b[:2] and OSA.distance(a, b) <= 1
