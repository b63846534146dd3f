"""What two records agree on. The rules of `same_paper` weigh it."""

import re
from functools import cached_property

from ...records import Record
from ...storage.keys import doi_of, words_of
from .authors import AuthorMatch, Name, compare_authors, read_names
from .places import LONGEST_ABSTRACT, PageMatch, Place, compare_pages, place_of
from .titles import Title, TitleMatch, compare_titles, mark_different_works
from .venues import VenueMatch, compare_venues, names_a_meeting

LONGEST_COLUMN = 4
"""The most pages that a column takes, which has the same title and author in every issue."""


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


class Agreement:
    """Each fact is worked out when a rule first asks for it."""

    def __init__(self, a: Facts, b: Facts) -> None:
        self.a, self.b = sorted((a, b), key=lambda facts: (facts.title.length, facts.title.key))
        """`a` has the shorter title."""
        self.titles = compare_titles(a.title, b.title)
        self.specific = self.a.title.is_specific
        self.same_doi = bool(a.doi) and a.doi == b.doi
        years = a.record.year, b.record.year
        self.year_gap = abs(years[0] - years[1]) if all(years) else None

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
        return differ(self.a.place.volume, self.b.place.volume) and is_year[0] == is_year[1]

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
        if differ(a.issue, b.issue) and not self._issue_is_mistyped():
            return False
        if self.same_volume:
            return (self.year_gap or 0) <= 1 or whole_range
        if self.volumes_differ:  # One is mistyped, if all else agrees.
            in_one_journal = self.venues == VenueMatch.SAME and self.year_gap == 0
            return whole_range and self.specific and in_one_journal
        if whole_range:
            return (self.year_gap or 0) <= 1
        one_venue = self.venues > VenueMatch.DIFFERENT or self.both_from_meetings
        return self.year_gap == 0 and one_venue and not self.from_page_one

    @property
    def both_from_meetings(self) -> bool:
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
    def titles_mark_two_works(self) -> bool:
        return mark_different_works(self.a.title, self.b.title)

    @property
    def abstracts_differ(self) -> bool:
        a, b = self.a.abstract_words, self.b.abstract_words
        return bool(a and b) and overlap(a, b) <= 0.5

    @property
    def same_abstract(self) -> bool:
        return overlap(self.a.abstract_words, self.b.abstract_words) > 0.9

    @property
    def in_abstract_book(self) -> bool:
        """Whether several abstracts by the same people may share the page, and even the DOI."""
        return self.a.may_be_meeting_abstract or self.b.may_be_meeting_abstract

    @property
    def listed_twice(self) -> bool:
        """Whether one database has both, and so takes them for two works."""
        return _agree(self.a.database, self.b.database)


def overlap(a: set[str], b: set[str]) -> float:
    return len(a & b) / max(1, min(len(a), len(b)))


def _agree(a: str, b: str) -> bool:
    return bool(a) and a == b


def differ(a: str, b: str) -> bool:
    return bool(a and b and a != b)
