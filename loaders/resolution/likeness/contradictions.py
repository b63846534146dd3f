"""What shows that two records with similar titles are different papers."""

from .agreement import Agreement, differ
from .authors import AuthorMatch
from .places import LONGEST_ABSTRACT, PageMatch
from .titles import TitleMatch
from .venues import VenueMatch

_UNPUBLISHED = ("preprint", "thesis", "report", "dataset", "patent")


def contradiction(pair: Agreement) -> str:
    """What tells apart two records that are not on the same pages, or ""."""
    a, b = pair.a, pair.b
    if _is_conference_and_journal(pair):
        return "a conference paper and a journal article"
    if _is_abstract_and_article(pair):
        return "a meeting abstract and a journal article"
    if kind := _unpublished_kind(pair):
        return f"a {kind} and a published paper"
    if differ(a.doi, b.doi):
        return "different DOIs"
    if pair.volumes_differ:
        return "different volumes"
    if pair.pages == PageMatch.DIFFERENT and not _is_abstract_listed_twice(pair):
        return "different pages"
    if differ(a.place.issue, b.place.issue):
        return "different issues"
    if pair.venues == VenueMatch.DIFFERENT and not _is_renamed_venue(pair):
        return "different venues"
    return ""


def _is_conference_and_journal(pair: Agreement) -> bool:
    if pair.a.from_meeting == pair.b.from_meeting:
        return False
    other = pair.b if pair.a.from_meeting else pair.a
    if pair.venues == VenueMatch.SAME or pair.same_volume:
        return False
    return bool(other.record.venue)


def _is_abstract_and_article(pair: Agreement) -> bool:
    """A journal prints a meeting's abstracts, and later the full papers."""
    for abstract, other in ((pair.a, pair.b), (pair.b, pair.a)):
        if abstract.place.volume and abstract.may_be_meeting_abstract:
            has_id = other.doi or other.record.pmid
            online_first = other.record.venue and has_id and not other.place.volume
            is_full_paper = online_first or other.place.page_count > LONGEST_ABSTRACT
            if is_full_paper and not (other.from_meeting or other.place.in_supplement):
                return True
    return False


def _unpublished_kind(pair: Agreement) -> str:
    """Reference managers call anything an article, so the other must name a venue too."""
    for one, other in ((pair.a.record, pair.b.record), (pair.b.record, pair.a.record)):
        published = other.venue and other.type and other.type not in _UNPUBLISHED
        if one.type in _UNPUBLISHED and published and pair.venues != VenueMatch.SAME:
            return one.type
    return ""


def _is_abstract_listed_twice(pair: Agreement) -> bool:
    """Databases disagree on an abstract's page, or give its number in the programme."""
    a, b = pair.a, pair.b
    one_meeting = pair.both_from_meetings and pair.year_gap == 0
    return (
        (pair.same_issue or (pair.same_volume and pair.in_abstract_book) or one_meeting)
        and a.place.may_share_page
        and b.place.may_share_page
        and pair.titles == TitleMatch.SAME
        and pair.specific
        and not (a.title.answers_another or pair.listed_twice)
        and pair.authors == AuthorMatch.SAME
        and pair.venues == VenueMatch.SAME
    )


def _is_renamed_venue(pair: Agreement) -> bool:
    """Two journals hardly print one title in the same year, volume and issue."""
    return pair.same_volume and pair.year_gap == 0 and pair.specific
