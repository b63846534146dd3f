"""Papers as Web of Science plain text, which bibliometrix, VOSviewer and CiteSpace all read."""

import re
from collections.abc import Iterable, Iterator

from ..loaders.entities.countries import country_name
from ..loaders.parsing.names import split_name
from ..loaders.parsing.reference_text import parse_reference
from .rows import CitedPaper, CitedWork, FullPaper

# Other tools know the format by this line, whoever wrote the file.
HEADER = "FN Clarivate Analytics Web of Science\nVR 1.0\n"

_TYPES = {
    "conference paper": "Proceedings Paper",
    "conference abstract": "Meeting Abstract",
    "editorial": "Editorial Material",
    "erratum": "Correction",
}
_IN_WOS_STYLE = re.compile(r"(?:[^,]+, ){0,2}(?:1[5-9]|20)\d\d, \D")


def wos_text(papers: Iterable[FullPaper]) -> Iterator[str]:
    yield HEADER
    for paper in papers:
        fields = ((tag, _lines(value)) for tag, value in _fields(paper).items())
        yield "".join(f"{tag} " + "\n   ".join(lines) + "\n" for tag, lines in fields if lines)
        yield "ER\n\n"
    yield "EF\n"


def _lines(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [line for item in items if item is not None and (line := " ".join(str(item).split()))]


def _fields(paper: FullPaper) -> dict[str, object]:
    authors, kind = paper["authors"] or [], paper["type"] or ""
    first_page, last_page = _pages(paper["pages"])
    references = sorted([*map(_cited_paper, paper["cites"]), *map(_cited_work, paper["refers_to"])])
    types = [_TYPES.get(kind, kind.title()), "Retracted Publication" * bool(paper["retracted"])]
    orcids = zip(authors, paper["author_orcids"] or [], strict=False)
    return {
        "PT": "J",
        "AU": [_short_name(author, ", ") for author in authors],
        "AF": [split_name(author).inverted for author in authors],
        "TI": paper["title"] or f"Paper {paper['id']}",
        "SO": paper["venue"],
        "LA": paper["language"],
        "DT": _joined(types),
        "DE": _joined(paper["keywords"]),
        "ID": _joined(paper["index_terms"]),
        "AB": paper["abstract"],
        "C1": _addresses(paper),
        "C3": _joined(paper["institutions"]),
        "RP": _joined(_corresponding(paper)),
        "OI": _joined(f"{split_name(name).inverted}/{orcid}" for name, orcid in orcids if orcid),
        "CR": references,
        "NR": len(references),
        "TC": paper["times_cited"],
        "J9": _source(paper["venue"]),
        "PY": paper["year"],
        "VL": paper["volume"],
        "IS": paper["issue"],
        "BP": first_page,
        "EP": last_page,
        "DI": paper["doi"],
        "WC": _joined(paper["categories"]),
        "PM": paper["pmid"],
        "UT": paper["id"],
    }


def _joined(items: Iterable[str] | None) -> str:
    return "; ".join(filter(None, items or []))


def _pages(pages: str | None) -> tuple[str, str]:
    first, last, *_ = [*re.split(r"\s*[-–]+\s*", pages or "", maxsplit=1), ""]
    return first, last


def _short_name(author: str, separator: str) -> str:
    name = split_name(author)
    return separator.join(filter(None, (name.surname, name.initials)))


def _source(venue: str | None) -> str:
    """Tools link a reference to a record by this name, so both use it."""
    return (venue or "").replace(",", "").upper()


def _own_addresses(paper: FullPaper) -> list[list[int]]:
    """For each author, places in `addresses`."""
    return [list(map(int, places.split())) for places in paper["author_addresses"] or []]


def _addresses(paper: FullPaper) -> list[str]:
    """Each with its authors in brackets. A paper with only country codes gets their names."""
    addresses = paper["addresses"] or list(map(country_name, paper["countries"] or []))
    names: list[list[str]] = [[] for _ in addresses]
    for author, places in zip(paper["authors"] or [], _own_addresses(paper), strict=False):
        for place in places:
            names[place].append(split_name(author).inverted)
    return [
        f"[{_joined(own)}] " * bool(own) + f"{address.replace(';', ',')}."
        for own, address in zip(names, addresses, strict=True)
    ]


def _corresponding(paper: FullPaper) -> Iterator[str]:
    own, authors, addresses = (
        _own_addresses(paper),
        paper["authors"] or [],
        paper["addresses"] or [],
    )
    for place in paper["corresponding"] or []:
        address = addresses[own[place][0]] if own and own[place] else ""
        yield f"{_short_name(authors[place], ', ')} (corresponding author), {address}."


def _cited_paper(paper: CitedPaper) -> str:
    source = _source(paper["venue"] or paper["title"] or f"Paper {paper['id']}")
    page = _pages(paper["pages"])[0]
    return _reference(paper["author"], paper["year"], source, paper["volume"], page, paper["doi"])


def _cited_work(work: CitedWork) -> str:
    """Other databases' references are rewritten if they have an author and a year."""
    text = work["text"] or work["title"] or ""
    entry = None if _IN_WOS_STYLE.match(text) else parse_reference(text)
    if entry and entry.author and entry.year and (entry.title or entry.page):
        source = _source(entry.title) or "UNTITLED"
        return _reference(entry.author, entry.year, source, entry.volume, entry.page, work["doi"])
    lacks_doi = work["doi"] and work["doi"] not in text.lower()
    return f"{text}, DOI {work['doi']}" if lacks_doi else text


def _reference(
    author: str | None,
    year: int | None,
    source: str,
    volume: str | None,
    page: str,
    doi: str | None,
) -> str:
    """Such as "Otis DL, 1978, WILDLIFE MONOGR, V62, P1, DOI 10.1000/1"."""
    parts = [_short_name(author, " ") if author else "[Anonymous]", year and str(year), source]
    parts += [volume and f"V{volume}", page and f"P{page}", doi and f"DOI {doi}"]
    return ", ".join(part for part in parts if part)
