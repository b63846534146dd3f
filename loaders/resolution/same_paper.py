"""Decides whether two records describe one paper, and says why.

A false merge loses a paper, while a missed duplicate is listed for the user. So each rule asks for
more agreement in the other fields as the titles get less alike.
"""

from enum import IntEnum
from typing import NamedTuple

from ..records import Record
from .likeness.agreement import Agreement, Facts, differ, overlap
from .likeness.authors import AuthorMatch, share_an_author
from .likeness.contradictions import contradiction
from .likeness.places import LONGEST_ABSTRACT, PageMatch
from .likeness.titles import Title, TitleMatch, compare_titles
from .likeness.venues import VenueMatch

UNMISTAKABLE_TITLE = 40
"""Letters from which a title and a year identify a paper whose authors are not given."""
EARLY_ACCESS_YEARS = 2
"""How long a paper may be online before its issue appears."""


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


Ruling = tuple[Verdict, str]


def compare(a: Facts, b: Facts) -> Judgement:
    """The same in either order. The ids that a table gives its rows play no part here."""
    pair = Agreement(a, b)
    verdict, reason = _decide(pair)
    return Judgement(verdict, reason, verdict <= Verdict.UNKNOWN and _look_alike(pair))


def clearly_differ(a: Record, b: Record) -> bool | None:
    """Whether two records with one id are different papers; None if nothing can be compared."""
    if a.words and b.words:
        return overlap(set(a.words), set(b.words)) < 0.5
    if a.title and b.title:
        return compare_titles(Title(a.title), Title(b.title)) == TitleMatch.UNRELATED
    return None


def _decide(pair: Agreement) -> Ruling:
    a, b = pair.a, pair.b
    if differ(a.record.pmid, b.record.pmid):
        return Verdict.DIFFERENT, "different PubMed ids"
    if pair.same_doi or (a.record.pmid and b.record.pmid):
        return _by_identifier(pair)
    if pair.same_place:
        return _by_place(pair)
    if reason := contradiction(pair):
        return Verdict.DIFFERENT, reason
    return _by_title(pair)


def _look_alike(pair: Agreement) -> bool:
    if pair.same_doi and pair.titles > TitleMatch.UNRELATED:
        return True
    if pair.same_place and pair.authors >= AuthorMatch.SAME_FIRST:
        return True
    if pair.titles == TitleMatch.SAME:
        return pair.specific and pair.authors > AuthorMatch.DIFFERENT
    alike = pair.titles == TitleMatch.EXTENDED and pair.authors == AuthorMatch.SAME
    return alike and pair.specific and (pair.year_gap or 0) <= 1


def _by_identifier(pair: Agreement) -> Ruling:
    by_pmid = bool(pair.a.record.pmid and pair.b.record.pmid)
    shared = "the same DOI" if pair.same_doi else "the same PubMed id"
    if not by_pmid and (difference := _difference_despite_doi(pair)):
        return Verdict.DIFFERENT, f"{shared}, but {difference}"
    if pair.titles == TitleMatch.SAME:
        return Verdict.SAME_IDENTIFIER_AND_TITLE, f"{shared} and title"
    return Verdict.SAME_IDENTIFIER, shared


def _difference_despite_doi(pair: Agreement) -> str:
    """Book reviews, letters and meeting abstracts can share a DOI."""
    if pair.titles == TitleMatch.MISSING or (pair.titles == TitleMatch.SAME and pair.specific):
        return ""
    a, b = pair.a, pair.b
    strangers = a.authors and b.authors and not share_an_author(a.authors, b.authors)
    if pair.titles == TitleMatch.SAME:
        return "different authors" if strangers and pair.pages < PageMatch.SAME_START else ""
    if strangers:
        return "different titles and authors"
    if pair.pages == PageMatch.SAME_RANGE:
        return ""
    if pair.titles == TitleMatch.EXTENDED:
        if pair.in_abstract_book and pair.abstracts_differ:
            return "different titles and abstracts"
        doubtful = pair.listed_twice or pair.in_abstract_book or pair.titles_mark_two_works
        return "different pages" if doubtful and pair.pages == PageMatch.DIFFERENT else ""
    return "" if _is_retitled_with_one_doi(pair) else "different titles"


def _is_retitled_with_one_doi(pair: Agreement) -> bool:
    """A title may change after a paper is first online, or be translated by one database."""
    a, b = pair.a, pair.b
    if pair.same_abstract and pair.authors >= AuthorMatch.SAME_FIRST:
        return True
    if pair.in_abstract_book or pair.listed_twice:
        return False
    same_start = pair.authors >= AuthorMatch.SAME_FIRST and pair.pages > PageMatch.DIFFERENT
    if a.database != b.database and same_start:
        return True
    on_one_page = a.place.may_share_page and b.place.may_share_page
    doubtful = on_one_page or pair.abstracts_differ or pair.titles_mark_two_works
    reworded = pair.titles == TitleMatch.REWORDED and pair.pages > PageMatch.DIFFERENT
    return reworded and not doubtful


def _by_place(pair: Agreement) -> Ruling:
    """Records on the same pages."""
    if differ(pair.a.doi, pair.b.doi) and not _has_two_dois(pair):
        return Verdict.DIFFERENT, "different DOIs"
    if pair.titles == TitleMatch.MISSING:
        return Verdict.UNKNOWN, "the same pages, but no title to compare"
    if pair.titles == TitleMatch.SAME:
        if _is_same_work_on_page(pair):
            return Verdict.SAME_TITLE_AND_PLACE, "the same title and pages"
        if pair.authors == AuthorMatch.DIFFERENT:
            return Verdict.DIFFERENT, "different authors"
        return Verdict.UNKNOWN, "the same pages, but a title that many papers have"
    if _is_retitled(pair):
        return Verdict.SIMILAR_TITLE_AND_PLACE, "the same authors and pages"
    return Verdict.UNKNOWN, "the same pages, but different titles"


def _has_two_dois(pair: Agreement) -> bool:
    """As when a journal has changed its publisher."""
    in_full = pair.titles == TitleMatch.SAME and pair.authors >= AuthorMatch.SAME_FIRST
    return in_full and pair.venues > VenueMatch.DIFFERENT and pair.pages > PageMatch.OVERLAPPING


def _is_same_work_on_page(pair: Agreement) -> bool:
    """Letters on one page share a title, and every journal has an "Editorial" on page 1."""
    if pair.authors == AuthorMatch.DIFFERENT:  # One may name a group, or use another script.
        return pair.specific and pair.pages == PageMatch.SAME_RANGE and not pair.listed_twice
    if pair.specific:
        return True
    if pair.a.title.names_a_section or pair.authors == AuthorMatch.MISSING:
        return pair.venues > VenueMatch.MISSING and not pair.year_gap
    return pair.venues > VenueMatch.DIFFERENT or not pair.from_page_one


def _is_retitled(pair: Agreement) -> bool:
    """Whether titles that differ are still one paper's: shortened, reworded or translated."""
    a, b, titles = pair.a, pair.b, pair.titles
    if pair.pages == PageMatch.SAME_RANGE:  # Two papers of this length cannot share it.
        if titles == TitleMatch.UNRELATED:
            return _is_translated(pair)
        return pair.authors >= AuthorMatch.REORDERED or (
            pair.authors == AuthorMatch.MISSING and pair.venues == VenueMatch.SAME
        )
    if pair.authors < AuthorMatch.SAME_FIRST or pair.listed_twice:
        return False
    if pair.in_abstract_book or pair.from_page_one:  # Other papers have this page too.
        if pair.same_abstract and titles >= TitleMatch.REWORDED:
            return True
        alike = titles == TitleMatch.EXTENDED and pair.authors == AuthorMatch.SAME
        return alike and not (pair.abstracts_differ or pair.titles_mark_two_works)
    if titles == TitleMatch.EXTENDED:
        return pair.specific or pair.venues > VenueMatch.DIFFERENT
    is_article = any(
        place.page_count > LONGEST_ABSTRACT or place.is_article_number
        for place in (a.place, b.place)
    )
    reworded = titles == TitleMatch.REWORDED and pair.authors == AuthorMatch.SAME
    return reworded and is_article and pair.pages == PageMatch.SAME_START


def _is_translated(pair: Agreement) -> bool:
    """Titles with nothing in common. The journal's name may be translated too."""
    one_issue = pair.same_issue or (pair.same_volume and pair.a.place.is_once_in_volume)
    several_authors = min(len(pair.a.authors), len(pair.b.authors)) > 1
    one_journal = pair.venues > VenueMatch.MISSING or (several_authors and pair.year_gap == 0)
    return pair.authors == AuthorMatch.SAME and one_issue and one_journal


def _by_title(pair: Agreement) -> Ruling:
    """Records whose pages say nothing, and that nothing else tells apart."""
    if pair.titles < TitleMatch.EXTENDED:
        return Verdict.UNKNOWN, "different titles"
    if pair.authors == AuthorMatch.DIFFERENT:
        return Verdict.UNKNOWN, "different authors"
    if not _years_fit(pair):
        return Verdict.UNKNOWN, "different years" if pair.year_gap else "no year to compare"
    if pair.abstracts_differ and not pair.same_issue:
        return Verdict.UNKNOWN, "different abstracts"
    if pair.titles == TitleMatch.EXTENDED:
        if _only_lacks_subtitle(pair) and not pair.titles_mark_two_works:
            return Verdict.SIMILAR_TITLE, "the same authors and volume, and a longer title"
        return Verdict.UNKNOWN, "one title is longer"
    if not pair.specific and not _short_title_is_enough(pair):
        return Verdict.UNKNOWN, "a short title, and no pages to compare"
    if pair.authors == AuthorMatch.MISSING:
        if pair.same_issue or (pair.a.title.length >= UNMISTAKABLE_TITLE and not pair.year_gap):
            return Verdict.SAME_TITLE, "the same title and year"
        return Verdict.UNKNOWN, "no authors to compare"
    return Verdict.SAME_TITLE, "the same title and authors"


def _years_fit(pair: Agreement) -> bool:
    if pair.year_gap == 0:
        return True
    if pair.same_volume:
        return pair.specific and (pair.year_gap or 0) <= 1
    if pair.year_gap is None:
        return pair.specific and pair.same_abstract
    early, late = sorted((pair.a, pair.b), key=lambda facts: facts.record.year)
    if pair.year_gap > EARLY_ACCESS_YEARS or not pair.specific:
        return False
    if early.from_meeting or late.from_meeting:
        # Proceedings may be dated the year after the meeting, but so is the next meeting.
        one_series = pair.venues > VenueMatch.MISSING and pair.both_from_meetings
        unplaced = not (late.place.start or late.place.volume or pair.listed_twice)
        return pair.year_gap == 1 and one_series and (pair.same_abstract or unplaced)
    if pair.venues != VenueMatch.SAME:
        return False
    if pair.year_gap == 1 and early.place.volume:
        early, late = late, early  # A database may date early access by the day it saw it.
    return bool(late.place.volume) and not (early.place.volume or early.place.issue)


def _only_lacks_subtitle(pair: Agreement) -> bool:
    if pair.in_abstract_book and not pair.same_abstract:
        return False
    in_one_place = pair.same_volume or pair.same_abstract
    same_people = pair.authors == AuthorMatch.SAME and not pair.listed_twice
    return in_one_place and same_people and pair.specific and pair.venues > VenueMatch.MISSING


def _short_title_is_enough(pair: Agreement) -> bool:
    """An editor writes an "Editorial", and a columnist a "Tech talk", for every issue."""
    if pair.venues <= VenueMatch.MISSING or pair.authors < AuthorMatch.SAME_FIRST:
        return pair.same_abstract and pair.authors >= AuthorMatch.SAME_FIRST
    if pair.same_abstract:
        return True
    if pair.a.title.names_a_section or pair.listed_twice:
        return False
    return pair.same_issue or pair.both_from_meetings
