"""Makes a record from the text of its fields, as tables and tagged formats give it."""

import re
from collections.abc import Mapping

from ..fields import FIELDS
from ..records import Record
from ..tables.citation_table import cited_items
from .author_cells import AUTHOR_CELLS, read_authors
from .document_types import says_retracted
from .reference_lists import dimensions_references, split_references
from .reference_text import parse_reference, parse_references
from .values import (
    as_list,
    canonical_id,
    cell_id,
    distinct,
    find_year,
    is_doi,
    is_missing,
    page_range,
    split_items,
    without_entities,
    without_markup,
)

_PRINTED_LIST = re.compile(r"""\[\s*(?:(?:'[^']*'|"[^"]*"|[\d.]+)[\s,]*)*+\]""")
_PRINTED_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([\d.]+)""")
_NEVER_LISTS = ("id", "title", "abstract", "venue", "label")
_VENDOR_ID = re.compile(r"\b(?:(?:WOS|ISI):\w{15}|2-s2\.0-\d+|\d{3}(?:-\d{3}){3}-\d\d[\dX])\b")
# A year, as references in words write it. A cell that has none lists ids.
_YEAR_OF_ENTRY = re.compile(r" \(\d{4}\)|[^\d,], \d{4}, |\. \d{4}[^;]{0,8};\d")
_MAY_LIST_IDS = ("", "Lens", "OpenAlex", "bibliometrix")
"""The vendors whose cell of references may hold ids. "" is a user's own table."""
# Not the semicolons of "2015;48(3)", of DOIs that end in "CO;2-M", or of "&amp;".
_BARE_SEMICOLON = re.compile(r";(?<!&amp;)(?=[^\s\d]|\d{4}, )")


def record_from_fields(cells: Mapping[str, str], vendor: str = "") -> Record:
    """`cells` is keyed as `FIELDS`. A database's text loses its markup; a user's own keeps it."""
    record = Record()
    about_authors: dict[str, str] = {}
    for name, cell in cells.items():
        if not cell or is_missing(cell):
            continue
        field = FIELDS[name]
        if field.read:
            value = field.read(cell if name in _NEVER_LISTS else _listed(cell, vendor))
            setattr(record, name, _plain(value) if vendor and field.markup else value)
        elif name in AUTHOR_CELLS:
            about_authors[name] = _listed(cell, vendor)
        elif name == "references":
            _add_references(record, _listed(cell), vendor, own_ids="id" in cells)
    if about_authors:
        read_authors(record, about_authors, vendor)
    if last_page := cells.get("last_page"):
        record.pages = page_range(record.pages, cell_id(last_page))
    if not record.year:
        record.year = find_year(cells.get("early_year", ""))
    record.retracted = record.retracted or _is_retracted(record, cells.get("type", ""))
    return record


def vendor_id_in(text: str) -> str:
    """An id of Web of Science, Scopus or Lens, as in the link that a reference manager keeps."""
    found = _VENDOR_ID.search(text)
    return found[0] if found else ""


def _plain(value: str | list[str]) -> str | list[str]:
    return without_markup(value) if isinstance(value, str) else distinct(map(without_markup, value))


def _is_retracted(record: Record, types: str) -> bool:
    """Publishers put "RETRACTED:" before the title of the paper, and at times of the notice."""
    in_title = record.title.startswith(("RETRACTED:", "RETRACTED ARTICLE:"))
    return says_retracted(types) or (in_title and record.type not in ("retraction", "erratum"))


def _listed(cell: str, vendor: str = "") -> str:
    """A cell that is ready to be split into items.

    pandas writes a list as Python prints it, and a database's "R&amp;D" holds a semicolon.
    """
    if cell.startswith("[") and _PRINTED_LIST.fullmatch(cell.strip()):
        cell = as_list(map("".join, _PRINTED_ITEM.findall(cell)))
    return without_entities(cell) if vendor else cell


def _add_references(record: Record, cell: str, vendor: str, *, own_ids: bool) -> None:
    """A cell lists ids and DOIs, or references in words."""
    if vendor == "Dimensions":
        record.references = dimensions_references(cell)
    elif vendor not in _MAY_LIST_IDS or (" " in cell and _YEAR_OF_ENTRY.search(cell)):
        if cell.count(";") > 2 * cell.count("; "):  # bibliometrix puts no space between entries.
            cell = _BARE_SEMICOLON.sub("; ", cell)
        parts = split_references(cell if vendor else cell.replace("\n", "; "))
        record.references = parse_references(parts)
    else:
        items = [part for item in cited_items(cell) for part in _split_ids(item)]
        for item in items:
            if is_doi(item) or " " not in item or (own_ids and len(item) < 25 and "," not in item):
                record.cites.append(canonical_id(cell_id(item)))
            elif entry := parse_reference(item):
                record.references.append(entry)
        # In a table that has no ids, one bare number can only be a count of references.
        counted = not own_ids and len(items) == 1 and cell_id(items[0]).isdigit()
        record.cites = [] if counted else list(dict.fromkeys(filter(None, record.cites)))


def _split_ids(item: str) -> list[str]:
    """Split at commas or spaces, but only if every part then looks like an id."""
    parts = [part for part in re.split(r", ?| (?=10\.|https?:|\d+\b)", item) if part]
    if all(is_doi(part) or part.isdigit() for part in parts):
        return parts
    parts = split_items(item, ",")
    return [item] if any(" " in part for part in parts) else parts
