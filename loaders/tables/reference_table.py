"""A table of reference-list entries, gathered into one list for each citing paper."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from ..parsing.reference_text import parse_reference
from ..parsing.values import (
    canonical_id,
    cell_id,
    cell_text,
    find_doi,
    find_pmid,
    find_year,
    split_authors,
    split_items,
)
from ..records import FileReport, Record, Reference
from .citation_table import Rows


def reference_lists(rows: Rows, columns: Mapping[str, int], report: FileReport) -> Iterator[Record]:
    report.unit = "references"
    lists: dict[str, list[Reference]] = defaultdict(list)
    one_id = cache(lambda cell: canonical_id(cell_id(cell)))
    for line, row in rows:
        paper = one_id(row[columns["citing"]])
        entry = _reference({field: row[column] for field, column in columns.items()})
        if paper and entry:
            lists[paper].append(entry)
            report.kept += 1
        else:
            report.skip(f"line {line}", "without a citing id, or without a work")
    return (
        Record(id=paper, references=entries, list_only=True) for paper, entries in lists.items()
    )


def _reference(cells: Mapping[str, str]) -> Reference | None:
    """Parse the reference's full text, then let columns such as `year` correct the result."""
    text = {field: cell_text(cell) for field, cell in cells.items() if cell}.get
    whole, authors = text("references"), text("authors")
    entry = (whole and parse_reference(whole)) or Reference()
    entry.title = text("title") or entry.title
    entry.volume = text("volume") or entry.volume
    entry.page = text("pages") or entry.page
    if authors:
        entry.author = _first_author(authors)
    if year := text("year"):
        entry.year = find_year(year) or entry.year
    if doi := text("doi"):
        entry.doi = find_doi(doi) or entry.doi
    if pmid := find_pmid(text("pmid", "")):
        entry.other_id = f"pmid:{pmid}"
    if text("context"):
        entry.context = "\n".join(split_items(cells["context"], "\n"))
    if not entry.text and (entry.title or entry.doi or pmid or (authors and entry.year)):
        dated = f"({entry.year})" if entry.year else ""
        parts = (authors, dated, entry.title or entry.doi or entry.other_id, text("venue"))
        entry.text = " ".join(filter(None, parts))
    return entry if entry.text else None


@lru_cache(maxsize=2**17)
def _first_author(authors: str) -> str:
    return next(iter(split_authors(authors)), "")
