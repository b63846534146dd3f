"""VOSviewer's thesaurus file: the columns `label` and `replace by`."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..files.inputs import open_files
from ..files.streams import File
from ..parsing.values import clean
from ..records import UnreadableError
from ..storage.keys import fold
from ..tables.delimited import DELIMITERS
from ..tables.workbooks import SIGNATURES, sheets

MOST_ENTRIES = 100_000
_FORMULA = re.compile(r"^(?=[=+\-@])")
_ESCAPED_FORMULA = re.compile(r"^'(?=[=+\-@])")


def read_thesaurus_file(path: Path) -> dict[str, str]:
    """Each label with its replacement, which is empty if the label is to be dropped."""
    for file in open_files(path):
        for rows in _tables(file):
            numbered = enumerate(rows, 1)
            for _, row in numbered:
                header = [fold(cell) for cell in row]
                if {"label", "replaceby"} <= set(header):
                    return _entries(numbered, header)
    raise UnreadableError(
        'it has no header with the columns "label" and "replace by". Add one as the first line, '
        "with a tab between the two."
    )


def thesaurus_text(entries: Iterable[tuple[str, str]]) -> str:
    """An apostrophe keeps a spreadsheet from taking a label for a formula."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(("label", "replace by"))
    writer.writerows([_FORMULA.sub("'", cell) for cell in entry] for entry in entries)
    return text.getvalue()


def _tables(file: File) -> Iterator[Iterable[Sequence[str]]]:
    """The sheets of a workbook, or a text's rows under each separator that it might use."""
    if file.head_bytes.startswith(SIGNATURES):
        yield from ((row for _, row in rows) for _, rows in sheets(file.data()))
    else:
        lines = list(file.lines())
        yield from (csv.reader(lines, delimiter=delimiter) for delimiter in DELIMITERS)


def _entries(rows: Iterable[tuple[int, Sequence[str]]], header: list[str]) -> dict[str, str]:
    entries: dict[str, str] = {}
    for number, row in rows:
        if any(cell.strip() for cell in row[len(header) :]) or any("\n" in cell for cell in row):
            raise UnreadableError(
                f"row {number} has more cells than the header, or a quotation mark that is not "
                "closed. Put quotation marks around a name that holds the separator."
            )
        cells = dict(zip(header, (_ESCAPED_FORMULA.sub("", clean(c)) for c in row), strict=False))
        label, replacement = cells.get("label", ""), cells.get("replaceby", "")
        if label and entries.setdefault(label, replacement) != replacement:
            raise UnreadableError(f"row {number} gives {label!r} a second replacement. Keep one.")
        if len(entries) > MOST_ENTRIES:
            raise UnreadableError(f"it is over the limit of {MOST_ENTRIES:,} entries.")
    return entries
