"""The parts that a report is made of. All their text is plain, and each writer escapes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.figure import Figure

from ...analysis.table import Table
from ..citations import doi_url


class Cell(NamedTuple):
    text: str
    doi: str | None = None
    colour: str | None = None
    """Of the topic that the cell names."""

    @property
    def url(self) -> str:
        return doi_url(self.doi or "")


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    anchor: str
    colour: str | None = None


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""
    """Bold words before the text."""


@dataclass(frozen=True)
class Grid:
    """A table, ready to print."""

    caption: str
    headers: list[str]
    is_number: list[bool]
    rows: list[list[Cell]]
    note: str = ""

    @classmethod
    def of(cls, table: Table, colours: dict[int, str], without: tuple[str, ...] = ()) -> "Grid":
        """`colours` are by topic. `without` has the keys of columns to leave out."""
        columns = [column for column in table.filled_columns if column.key not in without]
        rows = [
            [
                Cell(
                    table.text(row, column),
                    row["doi"] if column.style == "work" else None,
                    colours.get(row["topic"]) if column.style == "topic" else None,
                )
                for column in columns
            ]
            for row in table.rows
        ]
        headers = [column.label for column in columns]
        return cls(table.title, headers, [c.is_number for c in columns], rows, table.note)


@dataclass(frozen=True)
class Picture:
    caption: str
    draw: Callable[[], Figure]
    note: str = ""
    is_map: bool = False
    """A web page shows its interactive map in place of this one."""


Block = Heading | Paragraph | Grid | Picture


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    blocks: list[Block]
