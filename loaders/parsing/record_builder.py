"""Makes a record from the text of its fields, as tables and tagged formats give it."""

import re
from collections.abc import Mapping

from ..records import Record
from ..tables.citation_table import cited_items
from ..tables.columns import cell_id, cell_text
from .reference_lists import dimensions_references, split_references
from .reference_text import parse_reference, parse_references
from .values import (
    as_list,
    canonical_id,
    distinct,
    find_doi,
    find_pmid,
    find_year,
    is_doi,
    page_range,
    split_authors,
    split_items,
    without_markup,
)

_PRINTED_LIST = re.compile(r"""\[\s*(?:(?:'[^']*'|"[^"]*"|[\d.]+)[\s,]*)*+\]""")
_PRINTED_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([\d.]+)""")
_NO_AUTHOR = ("[No author name available]", "[Anonymous]", "[Anonymous], [Anonymous]")
_VENDOR_ID = re.compile(r"\b(?:(?:WOS|ISI):\w{15}|2-s2\.0-\d+|\d{3}(?:-\d{3}){3}-\d\d[\dX])\b")
_YEAR_OF_ENTRY = re.compile(r" \(\d{4}\)|[^\d,], \d{4}, |\. \d{4}[^;]{0,8};\d")
_LISTS_IDS = ("", "Lens", "OpenAlex")


def record_from_fields(fields: Mapping[str, str], vendor: str = "") -> Record:
    """Text from a database loses its markup. A user's own text stays as it is."""
    record = Record()
    for field, cell in fields.items():
        if not cell or not (text := cell_text(cell)):
            continue
        if field in ("title", "abstract", "venue"):
            setattr(record, field, without_markup(text) if vendor else text)
        elif field in ("id", "label", "volume", "issue", "article_number"):
            setattr(record, field, cell_id(text))
        elif field == "year":
            record.year = find_year(text) or record.year
        elif field == "early_year":
            record.year = record.year or find_year(text)
        elif field == "authors":
            record.authors = [a for a in split_authors(_listed(cell)) if a not in _NO_AUTHOR]
        elif field in ("keywords", "more_keywords"):
            words = split_items(_listed(cell))
            record.keywords += map(without_markup, words) if vendor else words
        elif field == "doi":
            record.doi = find_doi(text)
        elif field == "pmid":
            record.pmid = find_pmid(text)
        elif field == "vendor_id":
            record.vendor_id = re.sub("^ISI:", "WOS:", canonical_id(text))
        elif field == "pages":
            pages = re.sub(r" ?[-–—]+ ?", "-", cell_id(text))
            record.pages = page_range(pages, cell_id(fields.get("last_page", "")))
        elif field == "references":
            _add_references(record, _listed(cell), vendor, own_ids="id" in fields)
    if record.keywords:
        record.keywords = distinct(record.keywords)
    return record


def vendor_id_in(text: str) -> str:
    """An id of Web of Science, Scopus or Lens, as in the link that a reference manager keeps."""
    found = _VENDOR_ID.search(text)
    return found[0] if found else ""


def _listed(cell: str) -> str:
    """pandas writes a list into a CSV cell as Python prints it."""
    if cell.startswith("[") and _PRINTED_LIST.fullmatch(cell.strip()):
        return as_list(map("".join, _PRINTED_ITEM.findall(cell)))
    return cell


def _add_references(record: Record, cell: str, vendor: str, *, own_ids: bool) -> None:
    """A cell lists ids and DOIs, or references in words."""
    if vendor == "Dimensions":
        record.references = dimensions_references(cell)
    elif vendor not in _LISTS_IDS or (" " in cell and _YEAR_OF_ENTRY.search(cell)):
        parts = split_references(cell if vendor else cell.replace("\n", "; "))
        record.references = parse_references(parts)
    else:
        items = [part for item in cited_items(cell) for part in _split_ids(item)]
        for item in items:
            if is_doi(item) or " " not in item or (own_ids and len(item) < 25 and "," not in item):
                record.cites.append(canonical_id(cell_id(item)))
            elif entry := parse_reference(item):
                record.references.append(entry)
        # Without ids of its own, a table's one bare number is a count of references.
        counted = not own_ids and len(items) == 1 and cell_id(items[0]).isdigit()
        record.cites = [] if counted else list(dict.fromkeys(filter(None, record.cites)))


def _split_ids(item: str) -> list[str]:
    """Commas or spaces part a list only if what they part is all ids."""
    parts = [part for part in re.split(r", ?| (?=10\.|https?:|\d+\b)", item) if part]
    if all(is_doi(part) or part.isdigit() for part in parts):
        return parts
    parts = split_items(item, ",")
    return [item] if any(" " in part for part in parts) else parts
