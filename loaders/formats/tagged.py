"""Formats with one tagged field a line: Web of Science, RIS, MEDLINE and EndNote's tagged text.

rispy is not used: it drops a last record that is cut short, and joins two when an end is missing.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..records import FileReport

_INVISIBLE = re.compile("^[\ufeff\u200b]+|\x1b\\[[\\d;]{0,12}m")
"""What may hide a tag: the byte-order mark of a second, joined file, or a terminal's colours."""

Entry = tuple[str, list[str]]
"""A tag, and the lines of its text."""


@dataclass(frozen=True)
class Dialect:
    line: re.Pattern[str]
    """Matches a line that starts a field, giving its tag and text."""
    start: str
    """The tag that each record has once, usually on its first line."""
    end: str
    """The tag of a record's last line. Empty if a record lasts until the next one starts."""
    between: tuple[str, ...] = ()
    """Tags that may stand outside a record."""


class Fields:
    """One record's fields. A method that takes several tags reads the first that has text."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._by_tag: dict[str, list[list[str]]] = {}
        for tag, lines in entries:
            if any(lines):
                self._by_tag.setdefault(tag, []).append(lines)

    def each(self, *tags: str) -> list[str]:
        """Each occurrence of the tag, with its lines joined."""
        return [" ".join(lines).strip() for lines in self._occurrences(tags)]

    def first(self, *tags: str) -> str:
        found = self._occurrences(tags)
        return " ".join(found[0]).strip() if found else ""

    def lines(self, *tags: str) -> list[str]:
        """The lines of all occurrences, for lists that have one item a line."""
        return [line for lines in self._occurrences(tags) for line in lines if line]

    def _occurrences(self, tags: tuple[str, ...]) -> list[list[str]]:
        for tag in tags:
            if tag in self._by_tag:
                return self._by_tag[tag]
        return []


def tagged_records(
    lines: Iterable[str], dialect: Dialect, report: FileReport
) -> Iterator[tuple[str, Fields]]:
    """Each whole record with its place. One that lacks its start or its end tag is skipped."""
    for number, entries, ended in _blocks(lines, dialect):
        place = f"line {number}"
        if not any(tag == dialect.start for tag, _ in entries):
            if ended:
                report.skip(place, f"without its first line ({dialect.start})")
        elif dialect.end and not ended:
            report.skip(place, f"cut short before its last line ({dialect.end})")
        else:
            yield place, Fields(entries)


def _blocks(lines: Iterable[str], dialect: Dialect) -> Iterator[tuple[int, list[Entry], bool]]:
    """Each record's first line number, its entries, and whether the end tag closed it."""
    entries: list[Entry] = []
    text: list[str] = []
    first_line = 0
    started = just_ended = False
    paragraph, paragraph_line = 0, 1  # Which entry and which line follow the latest blank line.
    for number, line in enumerate(lines, 1):
        if not line.isascii() or "\x1b" in line:
            line = _INVISIBLE.sub("", line).replace("\xa0", " ")
        if not (found := dialect.line.match(line)):
            text.append(line.strip())
            if not text[-1]:
                if just_ended and not started:
                    entries = []  # Ovid writes a field or two directly after the end tag.
                paragraph, paragraph_line, just_ended = len(entries), number + 1, False
            continue
        tag, text = found[1], [(found[2] or "").strip()]
        if tag == dialect.end:
            if entries:
                yield first_line, entries, True
            entries, paragraph, started, just_ended = [], 0, False, True
        elif tag not in dialect.between:
            if tag == dialect.start and started:
                # The next record begins. Its start tag need not be its first line, so it takes
                # the fields since the blank line, unless the previous start tag is among them.
                if any(earlier == tag for earlier, _ in entries[paragraph:]):
                    paragraph, paragraph_line = len(entries), number
                yield first_line, entries[:paragraph], False
                entries, first_line, paragraph = entries[paragraph:], paragraph_line, 0
            first_line = first_line if entries else number
            started = started or tag == dialect.start
            entries.append((tag, text))
    if entries:
        yield first_line, entries, False
