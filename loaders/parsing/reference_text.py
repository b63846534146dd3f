"""Reads the author, year, title, volume, page and DOI out of a reference in words."""

import re
from collections.abc import Iterable

from ..records import Reference
from .values import find_doi, find_year, without_markup

LONGEST = 3_000

_Y = r"(?:1[5-9]|20)\d\d"
_PLACEHOLDERS = ("undefined", "[anonymous]", "[no title captured]", "no title captured", "ibid")
_INITIALS = r"(?:[^\W\d_a-z][a-z]?\.[ -]{0,2}|[^\W\d_a-z][ -]?){1,5}"
_SURNAME = r"[^\s,()\d:]+(?: [^\s,()\d:]+){0,3}?"

# Web of Science: Bai W, 2015, MACROMOLECULES, V48, P8574, DOI 10.1021/...
_WOS = re.compile(rf"(?:([^,]{{1,100}}+(?:, [^,]{{1,25}}+)?), )??({_Y}), (?!\d+[,(])")
_WOS_VOLUME = re.compile(r", V(?:OL )?(\w*\d\w*)")
_WOS_PAGE = re.compile(r", (?:[Pp]|ARTN )([A-Za-z]{0,3}\d\w*)(?=,|$)")
_SHORT_NAME = re.compile(r"\S++ [A-Z][a-z]+(?: [A-Z]\w*\.?)*")

# Scopus: Bai, W., Title (2015) Source, 48 (3), pp. 1-9.  Or: Bai W., Title, Source, 48, (2015)
_AUTHOR = re.compile(
    rf"({_SURNAME},{{0,2}} {_INITIALS})(?:,? (?:Jr\.?|Sr\.?|II|III))?(?:, |$)|[Ee]t al\.?,? "
)
_FULL_NAME = re.compile(
    r"([^\s,()\d:]+(?: [^\s,()\d:]+){0,2}, (?:[^\W\d_a-z][^\s,()\d:]* ?){1,4}), "
)
_BRACKETED_YEAR = re.compile(rf"\(({_Y})[a-z]?\)")
_PAGE = re.compile(r"(?:^|, )pp?\. ?(\w+)")
_VOLUME = re.compile(r", (\d{1,5}) ?[A-Z]?(?:-\d+)?(?= \(|,|\.|$)")
_NUMBER_PART = re.compile(
    r"pp?\. .*|(?:(?i:suppl|part|pt|spec)\b|[A-Z]{0,2}\d)[\dA-Z .–/-]{0,20}|\d{4}-[A-Z][a-z]+"
)
_GIVEN_LAST = re.compile(r"([A-Z][^\s,()\d:]+) [A-Z][^\s,()\d:]+(?: [A-Z]\.)?, ")
_MEETING = re.compile(r"\b(?:Proc|Conf|Symp|Workshop|Digest)")

# PubMed and most journals: Bai W, Li X. Title. Source. 2015;48(3):8574-82.
_VANCOUVER = re.compile(
    rf"[ .(]({_Y})[^;:()]{{0,12}}\)?[;,]? ?(\d+)(?: ?\([^()]{{1,20}}\))?: ?(\w+)"
)
_VANCOUVER_START = re.compile(
    r"([^,.]{2,60})(?:,[^.]{0,2000})?\. (?:\(\d{4}\)\.? )?([^.?]{10,}\??)"
)


def parse_reference(text: str) -> Reference | None:
    """Gives None for a placeholder such as "ibid". A field that cannot be read is left empty."""
    text = without_markup(text[:LONGEST]).rstrip("; ")
    if start := _WOS.match(text):
        return _read_wos(text, start)
    if len(text) < 4 or text.lower().removeprefix("[anonymous], ").strip(".") in _PLACEHOLDERS:
        return None
    entry = Reference(text=text, doi=find_doi(text))
    if not text.endswith(")") and (place := _VANCOUVER.search(text)):
        _read_vancouver(entry, place)
    elif years := list(_BRACKETED_YEAR.finditer(text)):
        _read_scopus(entry, years)
    else:
        entry.author = _skip_authors(text)[0]
        entry.year = find_year(text.partition("10.")[0] if entry.doi else text)
    return entry


def parse_references(texts: Iterable[str]) -> list[Reference]:
    """Scopus runs some publishers' references together, so each further DOI is an entry too."""
    entries = []
    for entry in filter(None, map(parse_reference, texts)):
        entries.append(entry)
        if entry.doi and entry.text.count("10.") > 1 and "DOI [" not in entry.text:
            others = dict.fromkeys(map(find_doi, entry.text.split()))
            entries += [Reference(doi, doi=doi) for doi in others if doi not in entry.doi]
    return entries


def _read_wos(text: str, start: re.Match[str]) -> Reference:
    name, year = start.groups("")
    # In "Burnham Kenneth" the surname comes first, so add the comma that says so.
    author = name.replace(" ", ", ", 1) if _SHORT_NAME.fullmatch(name) else name
    entry = Reference(text, "", author, int(year))
    rest, _, dois = text[start.end() - 2 :].partition(", DOI ")
    if volume := _WOS_VOLUME.search(rest):
        entry.volume = volume[1]
    if page := _WOS_PAGE.search(rest):
        entry.page = page[1]
    if dois.startswith("["):
        listed = sorted(
            set(filter(None, map(find_doi, dois.split(", ")))), key=lambda d: (-len(d), d)
        )
        entry.doi, entry.other_id = [*listed, "", ""][:2]
    else:
        entry.doi = find_doi(text)
    return entry


def _read_vancouver(entry: Reference, place: re.Match[str]) -> None:
    entry.year, entry.volume, entry.page = int(place[1]), place[2], place[3]
    if start := _VANCOUVER_START.match(entry.text, 0, place.start()):
        entry.author = start[1]
        entry.title = start[2] if start[2].count(" ") >= 3 else ""


def _read_scopus(entry: Reference, years: list[re.Match[str]]) -> None:
    text = entry.text
    year_last = years[-1].end() == len(text) and text[: years[-1].start()].endswith(", ")
    year = years[-1] if year_last else years[0]
    entry.year = int(year[1])
    entry.author, before = _skip_authors(text[: year.start()])
    if year_last:
        _read_year_last(entry, before.removesuffix(", "))
        return
    after = text[year.end() :]
    entry.title = before.strip(" ,")
    if page := _PAGE.search(after):
        entry.page, after = page[1], after[: page.start()]
    after, book, _ = after.partition(", , ")
    if volume := _VOLUME.search(after):
        entry.volume = volume[1]
    if after.startswith(". "):  # APA: Bai, W. (2015). Title. Source.
        entry.title = after[2:].partition(". ")[0]
    elif book and not (entry.title or volume or _MEETING.search(after)):
        entry.title = after.strip(" .")


def _read_year_last(entry: Reference, middle: str) -> None:
    """`middle` lies between the authors and the year: title, source, volume, issue, pages."""
    parts = middle.split(", ")
    numbers = []
    while parts and len(numbers) < 4 and _NUMBER_PART.fullmatch(parts[-1]):
        numbers.append(parts.pop())
    for number in numbers:
        if page := _PAGE.match(number):
            entry.page = page[1]
        else:
            entry.volume = number
    # If only one part is left, it names a journal when there is a volume, and else a book.
    is_book = len(parts) == 1 and not (entry.volume or _MEETING.search(parts[0]))
    entry.title = parts[0] if is_book else ", ".join(parts[:-1])


def _skip_authors(text: str) -> tuple[str, str]:
    """The first author's name, and the text that follows the list of authors."""
    first, end = "", 0
    while author := _AUTHOR.match(text, end):
        first, end = first or author[1] or "", author.end()
    if end:
        return first, text[end:]
    while author := _GIVEN_LAST.match(text, end):  # Green Aaron, Zhai Cheng, Title
        if end:
            first = text.split()[0]
        end = author.end()
    if not first:
        author = _FULL_NAME.match(text)
        first, end = (author[1], author.end()) if author else ("", 0)
    return first, text[end:]
