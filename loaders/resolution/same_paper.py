"""Decides whether two records describe one paper, and says why.

A false merge loses a paper, while a missed duplicate is listed for the user. So each rule asks for
more agreement in the other fields as the titles get less alike.
"""

import re
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from ..records import Record
from ..storage.keys import doi_of, words_of
from .likeness.authors import AuthorMatch, Name, compare_authors, read_names, share_an_author
from .likeness.places import LONGEST_ABSTRACT, PageMatch, Place, compare_pages, place_of
from .likeness.titles import Title, TitleMatch, compare_titles, mark_different_works
from .likeness.venues import VenueMatch, compare_venues, names_a_meeting

UNMISTAKABLE_TITLE = 40
"""Letters from which a title and a year identify a paper whose authors are not given."""
LONGEST_COLUMN = 4
"""The most pages that a column takes, which has the same title and author in every issue."""
EARLY_ACCESS_YEARS = 2
"""How long a paper may be online before its issue appears."""

_UNPUBLISHED = ("preprint", "thesis", "report", "dataset", "patent")


class Verdict(IntEnum):
    """Above UNKNOWN the records are one paper, and a higher verdict is surer."""

    DIFFERENT = -1
    UNKNOWN = 0
    SIMILAR_TITLE = 1
    SAME_TITLE = 2
    SIMILAR_TITLE_AND_PLACE = 3
    SAME_TITLE_AND_PLACE = 4
    SAME_IDENTIFIER = 5
    SAME_IDENTIFIER_AND_TITLE = 6


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str
    near_miss: bool = False
    """Whether the records stay apart, but are alike enough for the user to look at."""


class Facts:
    """A record in the forms that are compared. Most pairs need only a few of them."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.doi = doi_of(record)
        self.title = Title(record.title)

    @cached_property
    def authors(self) -> list[Name]:
        return read_names(self.record.authors)

    @cached_property
    def place(self) -> Place:
        return place_of(self.record)

    @cached_property
    def from_meeting(self) -> bool:
        return self.record.type.startswith("conference") or names_a_meeting(self.record.venue)

    @property
    def may_be_meeting_abstract(self) -> bool:
        from_meeting = self.place.in_supplement or self.from_meeting
        return from_meeting and self.place.page_count <= LONGEST_ABSTRACT

    @cached_property
    def abstract_words(self) -> set[str]:
        return {word for word in words_of(self.record.abstract) if len(word) > 3}

    @property
    def database(self) -> str:
        """The shape of the record's database id, which differs from one database to the next."""
        return re.sub(r"[\dX]+", "9", self.record.vendor_id)[:4]


def compare(a: Facts, b: Facts) -> Judgement:
    """The same in either order. The ids that a table gives its rows play no part here."""
    pair = _Pair(a, b)
    verdict, reason = pair.decide()
    return Judgement(verdict, reason, verdict <= Verdict.UNKNOWN and pair.look_alike())


def clearly_differ(a: Record, b: Record) -> bool | None:
    """Whether two records with one id are different papers; None if nothing can be compared."""
    if a.words and b.words:
        return _overlap(set(a.words), set(b.words)) < 0.5
    if a.title and b.title:
        return compare_titles(Title(a.title), Title(b.title)) == TitleMatch.UNRELATED
    return None


Ruling = tuple[Verdict, str]


class _Pair:
    """What two records agree on, and the rules that weigh it."""

    def __init__(self, a: Facts, b: Facts) -> None:
        self.a, self.b = sorted((a, b), key=lambda facts: (facts.title.length, facts.title.key))
        """`a` has the shorter title."""
        self.titles = compare_titles(a.title, b.title)
        self.specific = self.a.title.is_specific
        self.same_doi = bool(a.doi) and a.doi == b.doi
        years = a.record.year, b.record.year
        self.year_gap = abs(years[0] - years[1]) if all(years) else None

    def decide(self) -> Ruling:
        a, b = self.a, self.b
        if _differ(a.record.pmid, b.record.pmid):
            return Verdict.DIFFERENT, "different PubMed ids"
        if self.same_doi or (a.record.pmid and b.record.pmid):
            return self._by_identifier()
        if self.same_place:
            return self._by_place()
        return self._contradiction() or self._by_title()

    def look_alike(self) -> bool:
        if self.same_doi and self.titles > TitleMatch.UNRELATED:
            return True
        if self.same_place and self.authors >= AuthorMatch.SAME_FIRST:
            return True
        if self.titles == TitleMatch.SAME:
            return self.specific and self.authors > AuthorMatch.DIFFERENT
        alike = self.titles == TitleMatch.EXTENDED and self.authors == AuthorMatch.SAME
        return alike and self.specific and (self.year_gap or 0) <= 1

    # What the records agree on

    @cached_property
    def authors(self) -> AuthorMatch:
        return compare_authors(self.a.authors, self.b.authors)

    @cached_property
    def venues(self) -> VenueMatch:
        return compare_venues(*sorted((self.a.record.venue, self.b.record.venue)))

    @cached_property
    def pages(self) -> PageMatch:
        return compare_pages(self.a.place, self.b.place)

    @property
    def same_volume(self) -> bool:
        return _agree(self.a.place.volume, self.b.place.volume)

    @property
    def volumes_differ(self) -> bool:
        """Scopus writes the year for the volume of a journal that it knows none for."""
        is_year = [facts.place.volume == str(facts.record.year) for facts in (self.a, self.b)]
        return _differ(self.a.place.volume, self.b.place.volume) and is_year[0] == is_year[1]

    @property
    def same_issue(self) -> bool:
        return self.same_volume and _agree(self.a.place.issue, self.b.place.issue)

    @cached_property
    def same_place(self) -> bool:
        """Whether both were printed on the same pages of one volume."""
        a, b = self.a.place, self.b.place
        if self.pages <= PageMatch.MISSING:
            return False
        whole_range = self.pages == PageMatch.SAME_RANGE
        if _differ(a.issue, b.issue) and not self._issue_is_mistyped():
            return False
        if self.same_volume:
            return (self.year_gap or 0) <= 1 or whole_range
        if self.volumes_differ:  # One is mistyped, if all else agrees.
            in_one_journal = self.venues == VenueMatch.SAME and self.year_gap == 0
            return whole_range and self.specific and in_one_journal
        if whole_range:
            return (self.year_gap or 0) <= 1
        one_venue = self.venues > VenueMatch.DIFFERENT or self._both_from_meetings()
        return self.year_gap == 0 and one_venue and not self.from_page_one

    def _both_from_meetings(self) -> bool:
        return self.a.from_meeting and self.b.from_meeting

    def _issue_is_mistyped(self) -> bool:
        """Or else the journal counts each issue from page 1, and keeps a column on one page."""
        place = self.a.place
        is_long = self.pages == PageMatch.SAME_RANGE and place.page_count > LONGEST_COLUMN
        same_title = self.titles == TitleMatch.SAME and self.specific
        return same_title and self.same_volume and (place.is_once_in_volume or is_long)

    @property
    def from_page_one(self) -> bool:
        return self.a.place.counts_from_one or self.b.place.counts_from_one

    @property
    def abstracts_differ(self) -> bool:
        a, b = self.a.abstract_words, self.b.abstract_words
        return bool(a and b) and _overlap(a, b) <= 0.5

    @property
    def same_abstract(self) -> bool:
        return _overlap(self.a.abstract_words, self.b.abstract_words) > 0.9

    @property
    def in_abstract_book(self) -> bool:
        """Whether several abstracts by the same people may share the page, and even the DOI."""
        return self.a.may_be_meeting_abstract or self.b.may_be_meeting_abstract

    @property
    def listed_twice(self) -> bool:
        """Whether one database has both, and so takes them for two works."""
        return _agree(self.a.database, self.b.database)

    # The rules

    def _by_identifier(self) -> Ruling:
        by_pmid = bool(self.a.record.pmid and self.b.record.pmid)
        shared = "the same DOI" if self.same_doi else "the same PubMed id"
        if not by_pmid and (difference := self._difference_despite_doi()):
            return Verdict.DIFFERENT, f"{shared}, but {difference}"
        if self.titles == TitleMatch.SAME:
            return Verdict.SAME_IDENTIFIER_AND_TITLE, f"{shared} and title"
        return Verdict.SAME_IDENTIFIER, shared

    def _difference_despite_doi(self) -> str:
        """Book reviews, letters and meeting abstracts can share a DOI."""
        if self.titles == TitleMatch.MISSING or (self.titles == TitleMatch.SAME and self.specific):
            return ""
        a, b = self.a, self.b
        strangers = a.authors and b.authors and not share_an_author(a.authors, b.authors)
        if self.titles == TitleMatch.SAME:
            return "different authors" if strangers and self.pages < PageMatch.SAME_START else ""
        if strangers:
            return "different titles and authors"
        if self.pages == PageMatch.DIFFERENT and (self.listed_twice or self.in_abstract_book):
            return "different titles and pages"
        if self.titles == TitleMatch.EXTENDED or self.pages == PageMatch.SAME_RANGE:
            return ""
        if self.in_abstract_book or self.listed_twice:
            return "" if self.same_abstract else "different titles"
        if self.titles == TitleMatch.REWORDED:
            return "different titles and abstracts" if self.abstracts_differ else ""
        translated = self.authors >= AuthorMatch.SAME_FIRST and self.pages > PageMatch.DIFFERENT
        return "" if translated and a.database != b.database else "different titles"

    def _by_place(self) -> Ruling:
        """Records on the same pages."""
        if _differ(self.a.doi, self.b.doi) and not self._has_two_dois():
            return Verdict.DIFFERENT, "different DOIs"
        if self.titles == TitleMatch.MISSING:
            return Verdict.UNKNOWN, "the same pages, but no title to compare"
        if self.titles == TitleMatch.SAME:
            if self._is_same_work_on_page():
                return Verdict.SAME_TITLE_AND_PLACE, "the same title and pages"
            if self.authors == AuthorMatch.DIFFERENT:
                return Verdict.DIFFERENT, "different authors"
            return Verdict.UNKNOWN, "the same pages, but a title that many papers have"
        if self._is_retitled():
            return Verdict.SIMILAR_TITLE_AND_PLACE, "the same authors and pages"
        return Verdict.UNKNOWN, "the same pages, but different titles"

    def _has_two_dois(self) -> bool:
        """As when a journal has changed its publisher."""
        in_full = self.titles == TitleMatch.SAME and self.authors >= AuthorMatch.SAME_FIRST
        return in_full and self.venues > VenueMatch.DIFFERENT and self.pages > PageMatch.OVERLAPPING

    def _is_same_work_on_page(self) -> bool:
        """Letters on one page share a title, and every journal has an "Editorial" on page 1."""
        if self.authors == AuthorMatch.DIFFERENT:  # One may name a group, or use another script.
            return self.specific and self.pages == PageMatch.SAME_RANGE and not self.listed_twice
        if self.specific:
            return True
        if self.a.title.names_a_section or self.authors == AuthorMatch.MISSING:
            return self.venues > VenueMatch.MISSING and not self.year_gap
        return self.venues > VenueMatch.DIFFERENT or not self.from_page_one

    def _is_retitled(self) -> bool:
        """Whether titles that differ are still one paper's: shortened, reworded or translated."""
        a, b, titles = self.a, self.b, self.titles
        if self.pages == PageMatch.SAME_RANGE:  # Two papers of this length cannot share it.
            if titles == TitleMatch.UNRELATED:
                return self._is_translated()
            return self.authors >= AuthorMatch.REORDERED or (
                self.authors == AuthorMatch.MISSING and self.venues == VenueMatch.SAME
            )
        if self.authors < AuthorMatch.SAME_FIRST or self.listed_twice:
            return False
        if self.in_abstract_book or self.from_page_one:  # Other papers have this page too.
            if self.same_abstract and titles >= TitleMatch.REWORDED:
                return True
            alike = titles == TitleMatch.EXTENDED and self.authors == AuthorMatch.SAME
            return alike and not (self.abstracts_differ or mark_different_works(a.title, b.title))
        if titles == TitleMatch.EXTENDED:
            return self.specific or self.venues > VenueMatch.DIFFERENT
        is_article = any(
            place.page_count > LONGEST_ABSTRACT or place.is_article_number
            for place in (a.place, b.place)
        )
        reworded = titles == TitleMatch.REWORDED and self.authors == AuthorMatch.SAME
        return reworded and is_article and self.pages == PageMatch.SAME_START

    def _is_translated(self) -> bool:
        """Titles with nothing in common. The journal's name may be translated too."""
        one_issue = self.same_issue or (self.same_volume and self.a.place.is_once_in_volume)
        several_authors = min(len(self.a.authors), len(self.b.authors)) > 1
        one_journal = self.venues > VenueMatch.MISSING or (several_authors and self.year_gap == 0)
        return self.authors == AuthorMatch.SAME and one_issue and one_journal

    def _contradiction(self) -> Ruling | None:
        """What tells apart two records that are not on the same pages."""
        a, b = self.a, self.b
        if self._is_conference_and_journal():
            reason = "a conference paper and a journal article"
        elif self._is_abstract_and_early_article():
            reason = "a meeting abstract and a journal article"
        elif kind := self._unpublished_kind():
            reason = f"a {kind} and a published paper"
        elif _differ(a.doi, b.doi):
            reason = "different DOIs"
        elif self.volumes_differ:
            reason = "different volumes"
        elif self.pages == PageMatch.DIFFERENT and not self._is_abstract_listed_twice():
            reason = "different pages"
        elif _differ(a.place.issue, b.place.issue):
            reason = "different issues"
        elif self.venues == VenueMatch.DIFFERENT and not self._is_renamed_venue():
            reason = "different venues"
        else:
            return None
        return Verdict.DIFFERENT, reason

    def _is_conference_and_journal(self) -> bool:
        if self.a.from_meeting == self.b.from_meeting:
            return False
        other = self.b if self.a.from_meeting else self.a
        if self.venues == VenueMatch.SAME or self.same_volume:
            return False
        return bool(other.record.venue)

    def _is_abstract_and_early_article(self) -> bool:
        """A journal prints a meeting's abstracts, and later has the full paper online first."""
        abstract, other = sorted((self.a, self.b), key=lambda facts: not facts.place.volume)
        in_journal = abstract.place.volume and abstract.may_be_meeting_abstract
        online_first = other.record.venue and not (other.place.volume or other.from_meeting)
        is_full_paper = other.doi or other.record.pmid or other.place.counts_from_one
        return bool(in_journal and online_first and is_full_paper)

    def _unpublished_kind(self) -> str:
        """Reference managers call anything an article, so the other must name a venue too."""
        for one, other in ((self.a.record, self.b.record), (self.b.record, self.a.record)):
            published = other.venue and other.type and other.type not in _UNPUBLISHED
            if one.type in _UNPUBLISHED and published and self.venues != VenueMatch.SAME:
                return one.type
        return ""

    def _is_abstract_listed_twice(self) -> bool:
        """Databases disagree on an abstract's page, or give its number in the programme."""
        a, b = self.a, self.b
        one_meeting = self._both_from_meetings() and self.year_gap == 0
        return (
            (self.same_issue or (self.same_volume and self.in_abstract_book) or one_meeting)
            and a.place.may_share_page
            and b.place.may_share_page
            and self.titles == TitleMatch.SAME
            and self.specific
            and not (a.title.answers_another or self.listed_twice)
            and self.authors == AuthorMatch.SAME
            and self.venues == VenueMatch.SAME
        )

    def _is_renamed_venue(self) -> bool:
        """Two journals hardly print one title in the same year, volume and issue."""
        return self.same_volume and self.year_gap == 0 and self.specific

    def _by_title(self) -> Ruling:
        """Records whose pages say nothing, and that nothing else tells apart."""
        a, b = self.a, self.b
        if self.titles < TitleMatch.EXTENDED:
            return Verdict.UNKNOWN, "different titles"
        if self.authors == AuthorMatch.DIFFERENT:
            return Verdict.UNKNOWN, "different authors"
        if not self._years_fit():
            return Verdict.UNKNOWN, "different years" if self.year_gap else "no year to compare"
        if self.abstracts_differ and not self.same_issue:
            return Verdict.UNKNOWN, "different abstracts"
        if self.titles == TitleMatch.EXTENDED:
            if self._only_lacks_subtitle() and not mark_different_works(a.title, b.title):
                return Verdict.SIMILAR_TITLE, "the same authors and volume, and a longer title"
            return Verdict.UNKNOWN, "one title is longer"
        if not self.specific and not self._short_title_is_enough():
            return Verdict.UNKNOWN, "a short title, and no pages to compare"
        if self.authors == AuthorMatch.MISSING:
            if self.same_issue or (a.title.length >= UNMISTAKABLE_TITLE and not self.year_gap):
                return Verdict.SAME_TITLE, "the same title and year"
            return Verdict.UNKNOWN, "no authors to compare"
        return Verdict.SAME_TITLE, "the same title and authors"

    def _years_fit(self) -> bool:
        if self.year_gap == 0:
            return True
        if self.same_volume:
            return self.specific and (self.year_gap or 0) <= 1
        if self.year_gap is None:
            return self.specific and self.same_abstract
        early, late = sorted((self.a, self.b), key=lambda facts: facts.record.year)
        if self.year_gap > EARLY_ACCESS_YEARS or not self.specific:
            return False
        if early.from_meeting or late.from_meeting:
            # Proceedings may be dated the year after the meeting, but so is the next meeting.
            one_series = self.venues > VenueMatch.MISSING and self._both_from_meetings()
            unplaced = not (late.place.start or late.place.volume or self.listed_twice)
            return self.year_gap == 1 and one_series and (self.same_abstract or unplaced)
        if self.venues != VenueMatch.SAME:
            return False
        if self.year_gap == 1 and early.place.volume:
            early, late = late, early  # A database may date early access by the day it saw it.
        return bool(late.place.volume) and not (early.place.volume or early.place.issue)

    def _only_lacks_subtitle(self) -> bool:
        if self.in_abstract_book and not self.same_abstract:
            return False
        in_one_place = self.same_volume or self.same_abstract
        same_people = self.authors == AuthorMatch.SAME and not self.listed_twice
        return in_one_place and same_people and self.specific and self.venues > VenueMatch.MISSING

    def _short_title_is_enough(self) -> bool:
        """An editor writes an "Editorial", and a columnist a "Tech talk", for every issue."""
        if self.venues <= VenueMatch.MISSING or self.authors < AuthorMatch.SAME_FIRST:
            return self.same_abstract and self.authors >= AuthorMatch.SAME_FIRST
        if self.same_abstract:
            return True
        if self.a.title.names_a_section or self.listed_twice:
            return False
        return self.same_issue or self._both_from_meetings()


def _overlap(a: set[str], b: set[str]) -> float:
    return len(a & b) / max(1, min(len(a), len(b)))


def _agree(a: str, b: str) -> bool:
    return bool(a) and a == b


def _differ(a: str, b: str) -> bool:
    return bool(a and b and a != b)
