"""What every correction of the topics does: it is logged, and then written into the current run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...graph.connection import Graph, Row
from ...graph.edits.corrections import log_edit, record_events
from ...graph.edits.log import Details, Entry, Kind, next_number
from ...graph.runs.pins import read_pins
from ...graph.runs.topics import free_colours, list_topics
from ..runs.settings import RunSettings
from .division import Division


@dataclass(frozen=True)
class EditReport:
    edit: int
    """Its number in the list of edits."""
    description: str
    papers: int
    """How many papers it moved, excluded or included."""
    topics: list[int]
    """The topics that it made or changed."""

    @classmethod
    def of(cls, entry: Entry) -> "EditReport":
        return cls(entry.number, entry.description, entry.papers, entry.details.topics)

    def summary(self) -> str:
        return self.description


@dataclass(frozen=True)
class Correction:
    kind: Kind
    description: str
    topics: np.ndarray
    """The topic that each paper of the division gets."""
    settled: list[int]
    """The topics whose papers it decides. Later runs keep those papers there."""
    new_topics: Sequence[Row] = ()
    pins: Mapping[str, int | None] = field(default_factory=dict)
    events: Sequence[Row] = ()
    examples: Sequence[str] = ()
    divides: bool = False


def correct(graph: Graph, division: Division, change: Correction) -> EditReport:
    pins = read_pins(graph)
    moving = moving_papers(division, change.topics, set(pins) - set(change.pins))
    details = Details(
        topics=change.settled,
        ended=np.setdiff1d(division.topics, change.topics).tolist(),
        examples=list(change.examples),
        pins={paper: pins.get(paper) for paper in change.pins},
        clusters=RunSettings.from_json(division.run["settings"]).clusters,
        topic_count=division.topic_count(change.topics),
        divides=change.divides,
    )
    entry = Entry(
        next_number(graph),
        change.kind,
        change.description,
        papers=int(moving.sum()),
        details=details,
        outcome=division.outcome(change.topics),
    )
    log_edit(graph, entry, change.new_topics, change.pins)
    division.write(entry.number, change.topics, change.settled)
    record_events(graph, division.run["id"], entry.number, change.events)
    return EditReport.of(entry)


def moving_papers(division: Division, topics: np.ndarray, pinned: set[str]) -> np.ndarray:
    """Which papers the user will see change their topic."""
    moving = (topics != division.topics) & division.present
    rows = division.rows_of(list(pinned))
    moving[rows[rows >= 0]] = False
    return moving


def new_topics(graph: Graph, count: int, name: str | None = None) -> list[Row]:
    """Numbers that were never used, and the colours that are used least."""
    known = list_topics(graph)
    first = known[-1]["topic"] + 1 if known else 1
    taken = [topic["colour"] for topic in known if not topic["ended"] or topic["made_by_user"]]
    return [
        {"number": first + i, "colour": colour, "name": name}
        for i, colour in enumerate(free_colours(taken, count))
    ]


def event(topic: int, change: str, sources: list[int], size: int) -> Row:
    """An entry for the topic's history."""
    return {"topic": topic, "change": change, "sources": sources, "size": size}
