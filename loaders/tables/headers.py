"""Finds a table's header among its first rows, or says why there is none."""

from collections.abc import Sequence
from itertools import zip_longest

from ...core.advice import option
from ..parsing.values import clean
from ..records import FileReport, UnknownFormatError, UnreadableError
from ..storage.keys import fold
from .columns import Columns, Layout
from .delimited import DELIMITERS, first_row
from .vendors import HEADERS

HEADER_WITHIN = 20
"""How many rows may hold the header. Titles and notes may stand above it."""

_FIELD_OF = {header: name for name, headers in HEADERS.items() for header in headers}
_MAY_REPEAT = ("type", "language", "addresses", "institutions", "countries", "categories")


def has_header(text: str, columns: Columns) -> bool:
    return len(header_of_text(text, columns)[2].columns) > 1


def header_of_text(text: str, columns: Columns) -> tuple[str, int, Layout]:
    """The delimiter that gives the best header, the header's place, and its layout."""
    lines = [line[:20_000] + "\n" for line in text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]]
    found = []
    for delimiter in DELIMITERS:
        rows = [first_row(lines[place:], delimiter) for place in range(len(lines))]
        place, layout = find_header(rows, columns)
        found.append(((len(layout.columns), len(rows[place])), (delimiter, place, layout)))
    return max(found, key=lambda candidate: candidate[0])[1]


def find_header(rows: Sequence[Sequence[str]], columns: Columns) -> tuple[int, Layout]:
    """The row with the most known headers. Below the first row, one known word is not enough."""
    best = 0, Layout()
    first = next((place for place, row in enumerate(rows) if any(row)), 0)
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        layout = columns.layout(row)
        enough = place == first or len(layout.columns) > 1
        if layout.kind and enough and len(layout.columns) > len(best[1].columns):
            best = place, layout
    return best


def check_not_legend(rows: Sequence[Sequence[str]], layout: Layout) -> None:
    """A legend, such as "AB, Abstract" above "TI, Title", seems to start with a header."""
    if len(layout.columns) > 1:
        return
    for column in zip_longest(*(row[:10] for row in rows), fillvalue=""):
        fields = {_FIELD_OF.get(fold(cell[:50])) for cell in column} - {None}
        if len(fields) >= 3 and "title" in fields and fields & {"authors", "year", "venue"}:
            raise UnknownFormatError(
                "its rows name fields, not papers, so it is taken for a legend. A table of papers "
                "needs one paper a row."
            )


def no_header(rows: Sequence[Sequence[str]], columns: Columns) -> UnknownFormatError:
    filled = [row for row in rows[:HEADER_WITHIN] if any(map(str.strip, row))]
    if not filled:
        return UnknownFormatError("it is empty.")
    if has_header("\n".join(row[0] for row in filled), columns):
        return UnknownFormatError(
            "each of its rows is in one cell, as when Excel opens a CSV file with the wrong "
            "separator and saves it. Load the file as it was exported, before Excel saved it."
        )
    start = ", ".join(filled[0])[:120]
    is_text = "\ufffd" not in start and "".join(start.split()).isprintable()
    return UnknownFormatError(
        "it is in no known format. "
        + f"It starts with {clean(start)!r}. " * is_text
        + "A table needs a header with id, title or doi, or with citing and cited; name other "
        f"headers with {option('columns', 'title=HEADER')}."
    )


def check_header(header: Sequence[str], layout: Layout, report: FileReport) -> None:
    """Refuse a user's table if it is unclear which column to read, and list those not read."""
    if layout.vendor:
        return
    names = [fold(cell) for cell in header]
    for name, column in layout.columns.items():
        if names[column] and names.count(names[column]) > 1 and name not in _MAY_REPEAT:
            raise UnreadableError(
                f"two columns are called {clean(header[column])!r}. Rename or delete one."
            )
    used = {*layout.columns.values(), *(c for spares in layout.spares.values() for c in spares)}
    unused = [clean(cell) for at, cell in enumerate(header) if at not in used and names[at]]
    report.unused_columns = unused
    if unused:
        listed = ", ".join(repr(name[:30]) for name in unused[:12]) + ", ..." * (len(unused) > 12)
        report.notes.append(
            f"columns not used: {listed}. To use one, give {option('columns', 'FIELD=HEADER')}."
        )
