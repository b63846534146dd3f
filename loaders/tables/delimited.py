"""The rows of CSV and tab-separated text, each with its line number."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from ..limits import LINE_CHARACTERS
from ..records import FileReport, UnreadableError

DELIMITERS = ",\t;|"
_QUOTED_BY_EXCEL = re.compile(r'"(?:[^"]|"")*+"')

csv.field_size_limit(LINE_CHARACTERS)


def delimited_rows(
    lines: Iterable[str], delimiter: str, report: FileReport, *, quoted: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line. `quoted` is False for text with no quoting.

    A quotation mark that is not closed makes the CSV reader take the following lines for the same
    cell. Then only the faulty row is skipped, and those lines are read again as rows.
    """
    if not quoted:
        for number, line in enumerate(lines, 1):
            yield number, [_unquoted(cell) for cell in line.rstrip("\n").split(delimiter)]
        return
    again: deque[str] = deque()  # Lines to read a second time.
    held: list[str] = []  # The lines of the row that is being read.
    remaining = iter(lines)

    def feed() -> Iterator[str]:
        while again:
            held.append(again.popleft())
            yield held[-1]
        for line in remaining:
            held.append(line)
            yield line

    number = 1
    while True:
        try:
            for row in _reader(feed(), delimiter, strict=True):
                yield number, row
                number += len(held)
                held.clear()
            return
        except csv.Error as error:
            taken, row = _recover(held, delimiter, str(error), number)
        if row is None:
            report.skip(f"line {number}", "with a quotation mark that is not closed")
        else:
            yield number, row
        again.extendleft(reversed(held[taken:]))
        number += taken
        held.clear()


def first_row(lines: Iterable[str], delimiter: str) -> list[str]:
    return next(_reader(lines, delimiter, strict=False), [])


def _unquoted(cell: str) -> str:
    """When Excel saves such a file again, it quotes each cell with a comma or quotation mark."""
    if cell.startswith('"') and _QUOTED_BY_EXCEL.fullmatch(cell) and re.search('[,";]', cell[1:-1]):
        return cell[1:-1].replace('""', '"')
    return cell


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=delimiter != "\t")


def _recover(
    held: list[str], delimiter: str, error: str, number: int
) -> tuple[int, list[str] | None]:
    """After a CSV error: how many held lines belong to the row, and its cells or else None."""
    if "field limit" in error:
        raise UnreadableError(
            f"line {number} starts a field of more than {LINE_CHARACTERS:,} characters. "
            "Look for a quotation mark that is not closed."
        )
    # Spaces after a closing quotation mark do no harm.
    tidy = [re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', line) for line in held]
    try:
        return len(held), next(_reader(tidy, delimiter, strict=True))
    except csv.Error:
        pass
    if delimiter == "\t":  # Many programs write tab-separated text without quoting.
        return 1, held[0].rstrip("\n").split("\t")
    if "end of data" in error and len(held) > 1:
        raise UnreadableError(
            f"line {number} has a quotation mark that is never closed. Close it, or export the "
            "file again if it was cut short."
        )
    whole = len(held) == 1 and "end of data" not in error
    return 1, next(_reader(tidy, delimiter, strict=False)) if whole else None
