"""Splits a joined reference list into its entries."""

import re

from ..records import Reference
from .values import ITEM_BREAK, clean, find_doi, find_year, split_items

_SURNAME = r"(?:[^\s,;()\d]+ ){0,4}(?:[a-z]{1,3}['-])?[^\W\d_a-z][^\s,;()\d]*"
_NAME = rf"{_SURNAME},? (?:[^\W\d_a-z](?:[a-z]?\.)?[ -]{{0,2}}){{1,5}}(?: ?Jr\.?)?"
_ONLY_NAME = re.compile(rf"{_NAME}|[Ee]t al\.?")
_STARTS_WITH_NAME = re.compile(
    rf"{_NAME}(?:,|$)|\[Anonymous\]|[^\s,;()\d]+, [A-Z][a-z]+(?: [A-Z]\w*\.?)*,"
)
_YEAR = re.compile(r"\((?:1[5-9]|20)\d\d\)|(?:^|, )(?:1[5-9]|20)\d\d(?:,|$)")
_LONGEST_ENTRY = 5_000


def split_references(text: str) -> list[str]:
    """Split at `; `, then rejoin the pieces that are not whole entries.

    A semicolon also occurs inside titles and, in Scopus's exports since 2026, between authors.
    """
    if ITEM_BREAK in text:
        return split_items(text)
    entries: list[str] = []
    within_authors = dated = False
    for piece in filter(None, map(clean, text.split("; "))):
        only_name = len(piece) < 60 and bool(_ONLY_NAME.fullmatch(piece))
        has_year = bool(_YEAR.search(piece))
        if not entries or len(entries[-1]) > _LONGEST_ENTRY:
            entries.append(piece)
        elif within_authors:
            entries[-1] += f", {piece}"
        elif not dated and has_year and _continues(entries[-1], piece):
            entries[-1] += f"; {piece}"
        else:
            entries.append(piece)
        within_authors, dated = only_name, has_year
    return entries


def _continues(entry: str, piece: str) -> bool:
    """Whether a piece is the rest of an entry whose title held a semicolon."""
    return bool(_STARTS_WITH_NAME.match(entry)) and not _STARTS_WITH_NAME.match(piece)


def dimensions_references(text: str) -> list[Reference]:
    """An entry is `authors|their ids|source|year|volume|issue|pages|DOI|id|times cited`."""
    entries = []
    for item in re.split(r";\s*(?=\[)", text):
        parts = [clean(part).strip("[]") for part in item.split("|")]
        if len(parts) < 9:
            entries += [Reference(text=id_, other_id=id_) for id_ in re.findall(r"pub\.\d+", item)]
            continue
        authors, _, source, year, volume, _, pages, doi, id_ = parts[:9]
        author = authors.split(";")[0].strip("] ")
        shown = ", ".join(filter(None, (author, year, source, volume, pages))) or id_
        entries.append(
            Reference(shown, "", author, find_year(year), volume, pages, find_doi(doi), id_)
        )
    return entries
