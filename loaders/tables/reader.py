"""The one table reader: finds the header, checks each row, and makes records."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import eq

from ..files.streams import File
from ..limits import usable
from ..parsing.record_builder import record_from_fields
from ..parsing.values import cell_text, is_missing, whole_number
from ..records import FileReport, Record
from ..resolution.same_paper import clearly_differ
from ..storage.keys import fold
from .citation_table import Rows, citation_lists
from .columns import Columns, Layout
from .delimited import delimited_rows, first_row
from .headers import (
    HEADER_WITHIN,
    check_header,
    check_not_legend,
    find_header,
    header_of_text,
    no_header,
)
from .reference_table import reference_lists

_LEGEND_WITHIN = 200
_EXCEL_CELL = 32_767
_SHIFTED = "so the columns cannot be told (export it again, or quote cells that hold the separator)"
_CHECKED = {
    "year": "a year",
    "doi": "a DOI",
    "pmid": "a PubMed id",
    "times_cited": "a count of citations",
    "countries": "a list of country codes",
}


def read_delimited(file: File, report: FileReport, columns: Columns) -> Iterator[Record]:
    delimiter, place, layout = header_of_text(file.head, columns)
    if not layout.kind:
        lines = file.head.strip().split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
        raise no_header([first_row([line[:20_000]], delimiter) for line in lines], columns)
    # Web of Science quotes nothing, so its quotation marks are text.
    quoted = not (delimiter == "\t" and file.head.lstrip().startswith("PT\t"))
    lines = file.lines()
    # Blank out the lines above the header. An open quotation mark in them would swallow it.
    preamble = ["\n" for _ in islice(lines, place)]
    rows = delimited_rows(chain(preamble, lines), delimiter, report, quoted=quoted)
    return read_table(rows, report, columns, "tab" if delimiter == "\t" else "CSV")


def read_table(
    rows: Rows, report: FileReport, columns: Columns, container: str, unit: str = "line"
) -> Iterator[Record]:
    remaining = iter(rows)
    start = list(islice(remaining, _LEGEND_WITHIN))
    first_rows = [row for _, row in start]
    place, layout = find_header(first_rows, columns)
    check_not_legend(first_rows, layout)
    if not layout.kind:
        raise no_header(first_rows, columns)
    header = first_rows[place]
    columns.mark_used(header)
    check_header(header, layout, report)
    report.format = f"{layout.vendor.name} {container}" if layout.vendor else f"{layout.kind} table"
    report.layout += " ".join(sorted(layout.columns))
    whole: Rows = chain(start[place + 1 :], remaining)
    if container != "Parquet":
        whole = _whole_rows(whole, header, layout, report, unit)
    if layout.kind == "citations":
        return citation_lists(whole, layout.columns["citing"], layout.columns["cited"], report)
    if layout.kind == "references":
        return reference_lists(whole, layout.columns, report)
    return _papers(whole, layout, report, unit)


def _whole_rows(
    rows: Rows, header: Sequence[str], layout: Layout, report: FileReport, unit: str
) -> Rows:
    """The rows that fit the header. A short row of a user's table is padded; others are skipped."""
    width, first = len(header), header[0]
    named = max(column for column, name in enumerate(header) if name.strip()) + 1
    for line, row in rows:
        if len(row) == width and first != row[0] and row[0][:1].isalnum():
            yield line, row  # The usual row, which needs none of the slower tests below.
        elif not "".join(row).strip(" \t-=_\xa0") or _same_cells(row, header):
            continue  # An empty row, a line of dashes, or a second export's header.
        elif len(row) >= named and not "".join(row[width:]).strip():
            yield line, row
        elif len(row) > width or layout.vendor or layout.kind == "citations" or len(row) == 1:
            report.skip(
                f"{unit} {line}", f"with {len(row)} cells under a header of {width}, {_SHIFTED}"
            )
        else:
            report.warn(f"{unit} {line}", "with fewer cells than the header, read as empty")
            yield line, [*row, *[""] * (width - len(row))]


def _same_cells(row: Sequence[str], header: Sequence[str]) -> bool:
    return len(row) == len(header) and all(map(eq, map(fold, row), map(fold, header)))


def _is_row_of_totals(record: Record) -> bool:
    """A spreadsheet's last row, which has only a word in its first cell and some numbers."""
    described = record.authors or record.abstract or record.doi or record.venue
    return fold(record.id + record.title) in ("total", "sum") and not described


def _papers(rows: Rows, layout: Layout, report: FileReport, unit: str) -> Iterator[Record]:
    titles: dict[str, str] = {}
    for line, row in rows:
        place = f"{unit} {line}"
        fields = _cells(row, layout)
        record = record_from_fields(fields, layout.vendor.name if layout.vendor else "")
        _warn_of_losses(fields, record, report, place)
        if "id" in fields and not record.id and not (record.doi or record.vendor_id):
            report.skip(place, "without an id")
        elif _is_row_of_totals(record):
            report.skip(place, "a row of totals")
        elif titles.get(record.id) and clearly_differ(Record(title=titles[record.id]), record):
            report.skip(place, "because an earlier row has the same id and another title")
        elif usable(record, report, place):
            if record.id and record.title:
                titles[record.id] = record.title
            yield record


def _cells(row: Sequence[str], layout: Layout) -> dict[str, str]:
    cells = {name: row[column] for name, column in layout.columns.items()}
    for name, spares in layout.spares.items():
        if is_missing(cells[name]):
            cells[name] = next(filter(cell_text, (row[column] for column in spares)), "")
    if layout.vendor and layout.vendor.mend:
        cells |= layout.vendor.mend(cells)
    return cells


def _warn_of_losses(cells: dict[str, str], record: Record, report: FileReport, place: str) -> None:
    for name, what in _CHECKED.items():
        lost = name in cells and not getattr(record, name) and not is_missing(cells[name])
        if lost and whole_number(cells[name]) != 0:
            report.warn(place, f"with {what} that cannot be read, loaded without one")
    if _EXCEL_CELL - 10 < len(cells.get("references", "")) <= _EXCEL_CELL:
        report.warn(place, f"with references cut off at Excel's {_EXCEL_CELL:,} characters a cell")
