"""Formats with one tagged field a line: Web of Science, RIS and MEDLINE.

rispy is not used: it drops a last record that is cut short, and joins two when an end is missing.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..records import FileReport


@dataclass(frozen=True)
class Dialect:
    line: re.Pattern[str]
    """Matches a line that starts a field, giving its tag and text."""
    start: str
    end: str
    """Empty if a record lasts until the next."""
    between: tuple[str, ...] = ()
    """Tags that may stand outside a record."""


class Fields(dict[str, list[list[str]]]):
    """For each tag, the lines of each of its occurrences."""

    def each(self, *tags: str) -> list[str]:
        """The occurrences of the first of these tags that has text, each as one line."""
        found = ([" ".join(lines).strip() for lines in self.get(tag, ())] for tag in tags)
        return next((list(filter(None, texts)) for texts in found if any(texts)), [])

    def first(self, *tags: str) -> str:
        return next(iter(self.each(*tags)), "")

    def lines(self, *tags: str) -> list[str]:
        found = ([line for lines in self.get(tag, ()) for line in lines if line] for tag in tags)
        return next(filter(None, found), [])


def tagged_records(
    lines: Iterable[str], dialect: Dialect, report: FileReport
) -> Iterator[tuple[str, Fields]]:
    """Each whole record with its place. One that lacks its start or its end is skipped."""
    fields, current, place = Fields(), [], ""
    for number, line in enumerate(lines, 1):
        found = dialect.line.match(line.lstrip("\ufeff"))
        if not found:
            current.append(line.strip())
            continue
        tag, current = found[1], [(found[2] or "").strip()]
        if tag == dialect.start:
            if dialect.start in fields:
                yield from _unended(place, fields, dialect, report)
            fields = Fields()
        if tag == dialect.end:
            if dialect.start in fields:
                yield place, fields
            elif fields:
                report.skip(place, f"without its first line ({dialect.start})")
            fields = Fields()
        elif tag not in dialect.between:
            place = place if fields else f"line {number}"
            fields.setdefault(tag, []).append(current)
    if dialect.start in fields:
        yield from _unended(place, fields, dialect, report)


def _unended(
    place: str, fields: Fields, dialect: Dialect, report: FileReport
) -> Iterator[tuple[str, Fields]]:
    if dialect.end:
        report.skip(place, f"cut short before its last line ({dialect.end})")
    else:
        yield place, fields
