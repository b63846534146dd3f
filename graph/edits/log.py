"""The log of edits. Each entry holds all that it takes to repeat the edit, or to take it back."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Self, TypedDict

from ...clustering.lineage import Snapshot
from ..connection import Graph, Row, Transaction

Kind = Literal[
    "rename", "pin", "unpin", "exclude", "include",
    "merge", "split", "move", "create", "rename_subtopic",
]  # fmt: skip
CORRECTIONS: tuple[Kind, ...] = ("merge", "split", "move", "create", "rename_subtopic")
"""The edits that are applied to each run in turn."""


class Edit(TypedDict):
    """An edit as users see it."""

    number: int
    time: str
    kind: Kind
    description: str
    papers: int
    """How many papers it moved, excluded or included."""
    reason: str | None
    holds: bool
    """False if it cannot hold in the current run."""


@dataclass(frozen=True)
class Details:
    """Each kind of edit fills in the fields that concern it."""

    topics: list[int] = field(default_factory=list)
    """The topics that it renamed, or whose papers it settled."""
    ended: list[int] = field(default_factory=list)
    """The topics that it left without papers."""
    name: str | None = None
    """A subtopic's new name, or the name that a renamed topic had before."""
    examples: list[str] = field(default_factory=list)
    pins: dict[str, int | None] = field(default_factory=dict)
    """The pins that it changed, as they were before."""
    clusters: int | None = None
    """The number of clusters that the current run had been asked for."""
    topic_count: int = 0
    """How many topics the run had afterwards."""
    divides: bool = False
    """Whether it made more topics of one. A run with fewer clusters may go without it."""
    by_content: bool = False
    """Whether an exclusion was of a topic or a like group, which new papers can resemble."""
    filters: dict[str, Any] | None = None
    """What an exclusion chose its papers by, if by nothing else, so that new papers can match."""


@dataclass(frozen=True)
class Entry:
    number: int
    kind: Kind
    description: str
    papers: int = 0
    reason: str | None = None
    details: Details = field(default_factory=Details)
    outcome: Snapshot | None = None
    """Each paper's topic after a correction. For a renamed subtopic, 1 inside it and 0 outside."""
    undoing: bool = False
    """True from the start of an undo, so that the next job finishes an interrupted one."""

    @classmethod
    def stored(cls, row: Row) -> Self:
        outcome = None
        if "outcome_papers" in row:
            outcome = Snapshot.from_bytes(row["outcome_papers"], row["outcome_groups"])
        return cls(
            *(row[name] for name in ("number", "kind", "description", "papers")),
            reason=row.get("reason"),
            details=Details(**json.loads(row["details"])),
            outcome=outcome,
            undoing="undoing" in row,
        )


def list_edits(graph: Graph) -> list[Edit]:
    return [row["edit"] for row in graph.read("edits/list")]


def last_entry(graph: Graph) -> Entry | None:
    row = graph.one("edits/last")
    return Entry.stored(row["edit"]) if row else None


def next_number(graph: Graph) -> int:
    last = last_entry(graph)
    return last.number + 1 if last else 1


def read_entries(graph: Graph, kinds: Sequence[Kind], after: int = 0) -> list[Entry]:
    return [Entry.stored(r["edit"]) for r in graph.read("edits/read", kinds=kinds, after=after)]


def add_entry(tx: Transaction, entry: Entry) -> None:
    row = {name: getattr(entry, name) for name in ("number", "kind", "description", "papers")}
    row |= {
        "reason": entry.reason,
        "details": json.dumps(asdict(entry.details)),
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    if entry.outcome:
        row["outcome_papers"] = entry.outcome.papers.tobytes()
        row["outcome_groups"] = entry.outcome.groups.tobytes()
    tx.run("edits/add", edit=row)
