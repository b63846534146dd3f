"""The one table reader: finds the header, checks each row, and makes records."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import eq

from ...core.advice import option
from ..files.streams import File
from ..limits import usable
from ..parsing.record_builder import record_from_fields
from ..parsing.values import cell_text, clean
from ..records import FileReport, Record, UnknownFormatError, UnreadableError
from ..resolution.same_paper import clearly_differ
from ..storage.keys import fold
from .citation_table import Rows, citation_lists
from .columns import Columns, Layout
from .delimited import DELIMITERS, delimited_rows, first_row
from .reference_table import reference_lists

HEADER_WITHIN = 20
_SHIFTED = "so the columns cannot be told (export it again, or quote cells that hold the separator)"


def has_header(text: str, columns: Columns) -> bool:
    return len(_best_header(text, columns)[2].columns) > 1


def read_delimited(file: File, report: FileReport, columns: Columns) -> Iterator[Record]:
    delimiter, place, layout = _best_header(file.head, columns)
    if not layout.kind:
        raise _no_header([file.head.strip().partition("\n")[0]])
    # Web of Science quotes nothing, so its quotation marks are text.
    quoted = not (delimiter == "\t" and file.head.lstrip().startswith("PT\t"))
    lines = file.lines()
    preamble = ["\n" for _ in islice(lines, place)]  # A title row may hold any quotation marks.
    rows = delimited_rows(chain(preamble, lines), delimiter, report, quoted=quoted)
    return read_table(rows, report, columns, "tab" if delimiter == "\t" else "CSV")


def read_table(
    rows: Rows, report: FileReport, columns: Columns, container: str, unit: str = "line"
) -> Iterator[Record]:
    remaining = iter(rows)
    start = list(islice(remaining, HEADER_WITHIN))
    place, layout = _find_header([row for _, row in start], columns)
    if not layout.kind:
        raise _no_header(next((row for _, row in start if any(row)), []))
    header = start[place][1]
    columns.mark_used(header)
    _check_header(header, layout, report)
    report.format = f"{layout.vendor} {container}" if layout.vendor else f"{layout.kind} table"
    report.layout += " ".join(sorted(layout.columns))
    whole: Rows = chain(start[place + 1 :], remaining)
    if container != "Parquet":
        whole = _whole_rows(whole, header, layout, report, unit)
    if layout.kind == "citations":
        return citation_lists(whole, layout.columns["citing"], layout.columns["cited"], report)
    if layout.kind == "references":
        return reference_lists(whole, layout.columns, report)
    return _papers(whole, layout, report, unit)


def _best_header(text: str, columns: Columns) -> tuple[str, int, Layout]:
    """The delimiter that gives the best header, the header's place, and its layout."""
    lines = [line[:20_000] + "\n" for line in text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]]
    found = []
    for delimiter in DELIMITERS:
        rows = [first_row(lines[place:], delimiter) for place in range(len(lines))]
        place, layout = _find_header(rows, columns)
        found.append(((len(layout.columns), len(rows[place])), (delimiter, place, layout)))
    return max(found, key=lambda option: option[0])[1]


def _find_header(rows: Sequence[Sequence[str]], columns: Columns) -> tuple[int, Layout]:
    """The row with the most known headers. A lone word in running text is none."""
    best = 0, Layout("", "", {}, {})
    first = next((place for place, row in enumerate(rows) if any(row)), 0)
    for place, row in enumerate(rows):
        layout = columns.layout(row)
        enough = place == first or len(layout.columns) > 1
        if layout.kind and enough and len(layout.columns) > len(best[1].columns):
            best = place, layout
    return best


def _no_header(row: Sequence[str]) -> UnknownFormatError:
    seen = clean(", ".join(row))
    if not seen:
        return UnknownFormatError("it is empty.")
    return UnknownFormatError(
        f"it is in no known format. It starts with {seen[:120]!r}. A table needs a header with "
        "id, title or doi, or with citing and cited; name other headers with "
        f"{option('columns', 'title=HEADER')}."
    )


def _check_header(header: Sequence[str], layout: Layout, report: FileReport) -> None:
    if layout.vendor:
        return
    names = [fold(cell) for cell in header]
    for column in layout.columns.values():
        if names[column] and names.count(names[column]) > 1:
            raise UnreadableError(
                f"two columns are called {clean(header[column])!r}. Rename or delete one."
            )
    used = {*layout.columns.values(), *chain.from_iterable(layout.spares.values())}
    unused = [clean(name) for column, name in enumerate(header) if column not in used]
    report.unused_columns = unused = list(filter(fold, unused))
    if unused:
        listed = ", ".join(repr(name[:30]) for name in unused[:12]) + ", ..." * (len(unused) > 12)
        report.notes.append(
            f"columns not used: {listed}. To use one, give {option('columns', 'FIELD=HEADER')}."
        )


def _whole_rows(
    rows: Rows, header: Sequence[str], layout: Layout, report: FileReport, unit: str
) -> Rows:
    width, first = len(header), header[0]
    named = max(column for column, name in enumerate(header) if name.strip()) + 1
    for line, row in rows:
        if len(row) == width and first != row[0] and row[0][:1].isalnum():
            yield line, row
        elif not "".join(row).strip(" \t-=_\xa0") or _same_cells(row, header):
            continue  # An empty row, a rule, or the header of a second export pasted below.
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


def _papers(rows: Rows, layout: Layout, report: FileReport, unit: str) -> Iterator[Record]:
    titles: dict[str, str] = {}
    for line, row in rows:
        place = f"{unit} {line}"
        fields = {field: row[column] for field, column in layout.columns.items()}
        for field, spares in layout.spares.items():
            if not cell_text(fields[field]):
                fields[field] = next(filter(cell_text, (row[column] for column in spares)), "")
        record = record_from_fields(fields, layout.vendor)
        if not record.year and cell_text(fields.get("year", "")):
            report.warn(place, "with a year that cannot be read, loaded without one")
        if "id" in fields and not record.id and not (record.doi or record.vendor_id):
            report.skip(place, "without an id")
        elif record.id.lower() in ("total", "sum") and not record.title:
            report.skip(place, "a row of totals")
        elif titles.get(record.id) and clearly_differ(Record(title=titles[record.id]), record):
            report.skip(place, "because an earlier row has the same id and another title")
        elif usable(record, report, place):
            if record.id and record.title:
                titles[record.id] = record.title
            yield record
