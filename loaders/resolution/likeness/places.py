"""Where in a journal or book a paper was printed, and whether two such places agree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from ...records import Record
from ...storage.keys import number_key

LONGEST_ABSTRACT = 2
"""The most pages that a meeting abstract or a letter, which share their pages, may touch."""
LONGEST_ISSUE = 100
"""A higher page shows that a journal counts pages through the volume, not through each issue."""

_RANGE = re.compile(r"\b([a-z]{0,8})(\d{1,12})[a-z]{0,2}\b(?: ?[-–—]+ ?[a-z]{0,8}(\d{1,12}))?")
_NO_PAGES = re.compile(r"\d+ ?(?:p|pp|pages)\.?|.*\b10\.\d{4,}/.*")  # A book's length, or a DOI.
_SUPPLEMENT = re.compile(r"sup|spec|abs|\bs ?\d|\ds\b", re.IGNORECASE)
_MONTHS: Sequence[str] = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_DATE = re.compile(rf"(?:(\d\d?)-)?({'|'.join(_MONTHS)})(?:-(\d\d))?")


class PageMatch(IntEnum):
    DIFFERENT = 0
    MISSING = 1
    """One has no pages, only an article number, or the pages from when it was online first."""
    OVERLAPPING = 2
    SAME_START = 3
    SAME_RANGE = 4
    """The same first and last page, of more than an abstract or a letter takes."""


@dataclass(frozen=True)
class Place:
    volume: str
    issue: str
    """Empty for a supplement, since databases number those in different ways."""
    first_page: int | None
    last_page: int | None
    start: str
    """The first page, without a supplement's letter. It need not be a number."""
    article_number: str
    in_supplement: bool

    @property
    def page_count(self) -> int:
        """0 if it is unknown."""
        if self.first_page is None or self.last_page is None:
            return 0
        return max(0, self.last_page - self.first_page + 1)

    @property
    def counts_from_one(self) -> bool:
        """As does every paper that is online first, or in a journal with article numbers."""
        return self.first_page == 1 and self.page_count > 1

    @property
    def is_once_in_volume(self) -> bool:
        """Whether no other issue of the volume has this page."""
        return (self.first_page or 0) > LONGEST_ISSUE

    @property
    def is_article_number(self) -> bool:
        """Many formats have only the field for pages to put one in."""
        return bool(self.article_number) or (len(self.start) > 4 and self.page_count <= 1)

    @property
    def may_share_page(self) -> bool:
        is_page = self.first_page is not None and not self.is_article_number
        return is_page and self.page_count <= LONGEST_ABSTRACT


def place_of(record: Record) -> Place:
    pages = "" if _NO_PAGES.fullmatch(record.pages) else record.pages.lower()
    prefix, first, last = _read_range(pages)
    supplement = bool(_SUPPLEMENT.search(f"{record.volume} {record.issue}"))
    return Place(
        number_key(record.volume),
        "" if supplement else number_key(record.issue),
        first,
        last,
        _start(pages),
        _start(record.article_number.lower()),
        supplement or prefix in ("s", "a"),
    )


def compare_pages(a: Place, b: Place) -> PageMatch:
    if ({a.start, a.article_number} & {b.start, b.article_number}) - {""}:
        same = (a.first_page, a.last_page) == (b.first_page, b.last_page)
        whole = same and a.page_count > LONGEST_ABSTRACT and not a.counts_from_one
        return PageMatch.SAME_RANGE if whole else PageMatch.SAME_START
    if not (a.start and b.start):
        numbered = a.article_number and b.article_number
        return PageMatch.DIFFERENT if numbered and not (a.start or b.start) else PageMatch.MISSING
    if a.is_article_number != b.is_article_number or _is_provisional(a, b) or _is_provisional(b, a):
        return PageMatch.MISSING
    if a.first_page is None or b.first_page is None:
        return PageMatch.DIFFERENT
    # One of the first pages is mistyped, or counts a cover. A shared last page says so.
    ends = [place.last_page or place.first_page for place in (a, b)]
    long = max(a.page_count, b.page_count) > LONGEST_ABSTRACT
    return PageMatch.OVERLAPPING if long and ends[0] == ends[1] else PageMatch.DIFFERENT


def _is_provisional(place: Place, final: Place) -> bool:
    """Whether pages 1 to n can be the paper that the other record gives a place or a number."""
    if not place.counts_from_one:
        return False
    same_length = abs(place.page_count - final.page_count) <= 1
    return not place.volume or same_length or final.page_count <= 1


def _start(text: str) -> str:
    first = _read_range(text)[1]
    return number_key(text) if first is None else str(first)


def _read_range(text: str) -> tuple[str, int | None, int | None]:
    """The letters before the first page, the first page and the last."""
    if date := _DATE.fullmatch(text):  # A spreadsheet has turned "3-7" into "03-Jul".
        month = _MONTHS.index(date[2]) + 1
        first, last = sorted((month, int(date[1] or date[3] or month)))
        return "", first, last
    found = _RANGE.search(text)
    if not found:
        return "", None, None
    prefix, first, last = found.groups()
    # MEDLINE shortens 1676-1687 to 1676-87.
    return prefix, int(first), int(first[: -len(last)] + last) if last else None
