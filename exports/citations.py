"""Papers and references as a reader expects to see them cited."""

import re
from textwrap import shorten
from urllib.parse import quote

from ..analysis.field import Work
from ..loaders.parsing.names import split_name
from ..loaders.parsing.reference_text import parse_reference
from .rows import Citable

LABEL_LENGTH = 32
TEXT_LENGTH = 300

_TRAILING_DOI = re.compile(r",? (?:DOI|doi:|https?://(?:dx\.)?doi\.org/) ?(?:\[|DOI )?10\..*")


def doi_url(doi: str) -> str:
    return f"https://doi.org/{quote(doi)}"


def cite(work: Citable) -> Work:
    label, citation = _of_reference(work) if work["id"] is None else _of_paper(work)
    if work["retracted"]:
        label, citation = f"{label} (retracted)", f"[Retracted] {citation}"
    return Work(work["id"], label, citation, work["year"], work["doi"])


def _of_paper(paper: Citable) -> tuple[str, str]:
    """Such as "Otis et al. (1978). Title. Venue." The id shows only when nothing else is known."""
    surnames = [_surname(author) for author in (paper["authors"] or [])[:3]]
    title = paper["title"] or f"Paper {paper['id']}"
    who = f"{surnames[0]} et al." if len(surnames) > 2 else " & ".join(surnames)
    year = f"({paper['year']})" if paper["year"] else ""
    is_book = (paper["venue"] or "").rstrip(".") == title.rstrip(".")
    venue = None if is_book else paper["venue"]
    parts = [f"{who} {year}", title] if who else [f"{title} {year}"]
    parts = [part.strip() for part in (*parts, venue) if part]
    sentences = [part if part.endswith((".", "?", "!")) else f"{part}." for part in parts]
    citation = " ".join(sentences) if len(parts) > 1 else parts[0]
    return _label(surnames[0] if surnames else title, paper["year"]), citation


def _of_reference(work: Citable) -> tuple[str, str]:
    """As a citing paper wrote it, since a reference often has no title."""
    text = work["text"] or work["title"] or work["doi"] or "Unnamed work"
    entry = parse_reference(text)
    name = _surname(entry.author) if entry and entry.author else work["title"] or text
    return _label(name, work["year"]), _cut(_TRAILING_DOI.sub("", text) or text, TEXT_LENGTH)


def _surname(author: str) -> str:
    surname = split_name(author).surname or author
    return surname.title() if surname.isupper() and len(surname) > 3 else surname


def _label(name: str, year: int | None) -> str:
    return f"{_cut(name, LABEL_LENGTH)} {year or ''}".strip()


def _cut(text: str, length: int) -> str:
    """At a space, if the text has one early enough."""
    if len(text) <= length:
        return text
    at_space = shorten(text[: 2 * length], length, placeholder="…")
    return at_space if len(at_space) > length // 2 else text[: length - 1] + "…"
