"""A table of results, and how its cells read wherever it is shown."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .field import Field, Work
from .years import PART_MARK, part_year_note

Cells = dict[str, Any]
"""One row. Its values are plain numbers, text, booleans or None, so that it can be JSON."""

Style = Literal["text", "work", "topic", "year", "period", "count", "decimal", "share"]
"""A `work` is a citation, with `id` and `doi` in the same row. A `period` is a year whose papers
are counted, so that it matters whether the year is complete."""


class Column(NamedTuple):
    key: str
    label: str
    style: Style = "count"

    @property
    def is_number(self) -> bool:
        return self.style not in ("text", "work", "topic")


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[Column]
    """Those to show. The rows may also hold keys and ids, for programs."""
    rows: list[Cells]
    explanation: str = ""
    part_years: list[int] = field(default_factory=list)

    @property
    def note(self) -> str:
        return " ".join(f"{self.explanation} {part_year_note(self.part_years)}".split())

    @property
    def keys(self) -> list[str]:
        return list(self.rows[0]) if self.rows else [column.key for column in self.columns]

    def values(self) -> list[list[Any]]:
        """The rows as lists, in the order of `keys`."""
        keys = self.keys
        return [[row[key] for key in keys] for row in self.rows]

    @property
    def filled_columns(self) -> list[Column]:
        """Without those for which the corpus has no data."""
        return [c for c in self.columns if any(row[c.key] is not None for row in self.rows)]

    def text(self, row: Cells, column: Column) -> str:
        value = row[column.key]
        if value is None:
            return ""
        match column.style:
            case "topic":
                return topic_caption(value, row["topic_name"])
            case "period" if value in self.part_years:
                return f"{value}{PART_MARK}"
            case "count" if not isinstance(value, str):
                return f"{value:,}"
            case "decimal":
                return f"{value:,.2f}"
            case "share":
                return f"{value:.1%}"
            case _:
                return str(value)


PAPERS = Column("papers", "Papers")
TIMES_CITED = Column("times_cited", "Times cited")
CITED_IN_CORPUS = Column("cited_in_corpus", "Cited in corpus")
TOPIC = Column("topic", "Topic", "topic")
TWO_COUNTS = (
    "Times cited is the source database's count. Cited in corpus counts only citations from the "
    "loaded papers."
)


def topic_caption(number: int, name: str) -> str:
    return name if name == f"Topic {number}" else f"{number}. {name}"


def topic_cells(field: Field, number: int | None) -> Cells:
    topic = field.literature.topics.get(number) if number else None
    return {"topic": topic and topic["topic"], "topic_name": topic and topic["name"]}


def work_cells(work: Work) -> Cells:
    return {"name": work.citation, "year": work.year, "doi": work.doi, "id": work.id}


def number(value: float, digits: int = 0) -> float | int | None:
    """A numpy number as a cell. NaN, which stands for unknown, becomes None."""
    if not math.isfinite(value):
        return None
    return round(float(value), digits) if digits else round(float(value))


def numbers(values: Iterable[float], digits: int = 0) -> list[float | int | None]:
    return [number(value, digits) for value in values]


def rows_from(columns: Mapping[str, Sequence[Any]]) -> list[Cells]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
