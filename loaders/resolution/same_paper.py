"""Decides whether two records describe one paper."""

import re
from enum import IntEnum
from functools import cached_property

from ..parsing.values import canonical_id
from ..records import Record
from ..storage.keys import (
    SPECIFIC_TITLE,
    doi_of,
    first_author,
    fold,
    number_key,
    surname,
    title_key,
    words_of,
)

_SMALL_WORDS = frozenset("a an and for from in of on the to with".split())  # noqa: SIM905
_PARTICLES = frozenset(("van", "von", "der", "den", "del", "dos"))


class Verdict(IntEnum):
    DIFFERENT = -1
    UNKNOWN = 0
    SAME_TITLE = 1
    SAME_TITLE_AND_PLACE = 2
    SAME_IDENTIFIER = 3
    SAME_IDENTIFIER_AND_TITLE = 4


class Facts:
    """A record in the forms that are compared."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.own_id = canonical_id(record.id)
        self.doi = doi_of(record)
        self.title = title_key(record.title)
        self.volume = number_key(record.volume)
        self.issue = number_key(record.issue)
        self.pages = {number_key(record.pages), number_key(record.article_number)} - {""}

    @cached_property
    def title_words(self) -> set[str]:
        return set(words_of(self.record.title)) - _SMALL_WORDS

    @cached_property
    def author_words(self) -> set[str]:
        return _name_words(first_author(self.record))

    @cached_property
    def all_author_words(self) -> set[str]:
        return set().union(*map(_name_words, self.record.authors[:10]))


def compare(a: Facts, b: Facts) -> Verdict:
    if _differ(a.own_id, b.own_id):
        return Verdict.DIFFERENT
    if _differ(a.record.pmid, b.record.pmid):
        return Verdict.DIFFERENT
    same_doi, same_pmid = a.doi and a.doi == b.doi, a.record.pmid and b.record.pmid
    if same_doi and not same_pmid and _only_share_doi(a, b):
        return Verdict.DIFFERENT
    if same_doi or same_pmid:
        return Verdict.SAME_IDENTIFIER_AND_TITLE if a.title == b.title else Verdict.SAME_IDENTIFIER
    same_place = bool(a.pages & b.pages) and a.volume == b.volume
    if _differ(a.doi, b.doi) and not (same_place and _same_venue(a, b)):
        return Verdict.DIFFERENT
    if _differ(a.volume, b.volume) or _disjoint(a.pages, b.pages):
        return Verdict.DIFFERENT
    if not (a.title and a.title == b.title and a.author_words & b.author_words):
        return Verdict.UNKNOWN
    if a.record.title[-1] == b.record.title[-1] == "]" and fold(a.record.title) != fold(
        b.record.title
    ):
        return Verdict.DIFFERENT  # The brackets hold no translation, but a version or a part.
    return _compare_equal_titles(a, b, same_place)


def clearly_differ(a: Record, b: Record) -> bool | None:
    """Whether two records with one id are different papers; None if nothing can be compared."""
    if a.words and b.words:
        return _overlap(set(a.words), set(b.words)) < 0.5
    if a.title and b.title:
        return _titles_differ(Facts(a), Facts(b))
    return None


def _compare_equal_titles(a: Facts, b: Facts, same_place: bool) -> Verdict:
    if not (a.record.year and b.record.year):
        return Verdict.UNKNOWN
    gap = abs(a.record.year - b.record.year)
    if len(a.title) < SPECIFIC_TITLE:  # An editor writes an "Editorial" for every issue.
        if gap or _differ(a.issue, b.issue) or not _same_venue(a, b):
            return Verdict.DIFFERENT
        same_text = a.record.abstract and fold(a.record.abstract) == fold(b.record.abstract)
        return Verdict.SAME_TITLE if same_place or same_text else Verdict.UNKNOWN
    if same_place and gap <= 1:
        return Verdict.SAME_TITLE_AND_PLACE
    if _differ(a.issue, b.issue) or not _same_venue(a, b):
        return Verdict.DIFFERENT
    # Early access comes a year before the issue, in the same journal.
    early = gap == 1 and a.record.venue and b.record.venue and bool(a.volume) != bool(b.volume)
    return Verdict.SAME_TITLE if gap == 0 or early else Verdict.UNKNOWN


def _only_share_doi(a: Facts, b: Facts) -> bool:
    """Reviews and meeting abstracts can share a DOI. A translated title keeps its author."""
    if not (a.title and b.title):
        return False
    other_authors = _disjoint(a.all_author_words, b.all_author_words)
    other_pages = _disjoint(a.pages, b.pages)
    if a.title == b.title:
        return other_authors and len(a.title) < SPECIFIC_TITLE and not a.pages & b.pages
    if other_authors or (other_pages and a.volume == b.volume and not _two_databases(a, b)):
        return True
    translated = a.author_words & b.author_words and not other_pages and _two_databases(a, b)
    return _titles_differ(a, b) and not translated


def _two_databases(a: Facts, b: Facts) -> bool:
    """Each database's ids have a shape of their own."""
    shapes = {re.sub(r"[\dX]+", "9", facts.record.vendor_id)[:4] for facts in (a, b)}
    return len(shapes) > 1


def _titles_differ(a: Facts, b: Facts) -> bool:
    if a.title in b.title or b.title in a.title:
        return False
    return _overlap(a.title_words, b.title_words) <= 0.5


def _same_venue(a: Facts, b: Facts) -> bool:
    """True also for an abbreviation, and when a venue is missing."""
    stems = [
        {word[:3] for word in words_of(facts.record.venue) if word not in _SMALL_WORDS}
        for facts in (a, b)
    ]
    short, long = sorted(stems, key=len)
    starts = {stem[:length] for stem in long for length in (1, 2, 3)}
    return not short or len(short & starts) / len(short) > 0.6


def _name_words(name: str) -> set[str]:
    """The surname, and any word that may be part of it."""
    if not surname(name):
        return set()
    family, comma, _ = name.partition(",")
    words = words_of(family)
    if not comma and words[-1:] == [surname(name)]:
        words = words[1:]  # The given name leads.
    return {surname(name), *(word for word in words if len(word) > 2)} - _PARTICLES


def _overlap(a: set[str], b: set[str]) -> float:
    return len(a & b) / max(1, min(len(a), len(b)))


def _differ(a: str, b: str) -> bool:
    return bool(a and b and a != b)


def _disjoint(a: set[str], b: set[str]) -> bool:
    return bool(a and b and not a & b)
