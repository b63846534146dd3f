"""Merges and splits topics, and moves and renames subtopics."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

import numpy as np

from ...clustering.corrections.moving import UNDECIDED, divide, fill_nearest
from ...core.advice import option
from ...core.errors import CiteloomError
from ...core.plurals import count
from ...graph.connection import Graph
from ...graph.edits.corrections import log_edit
from ...graph.edits.log import Details, Entry, next_number
from ...graph.runs.pins import read_pins
from ...graph.runs.reading import read_subclusters, require_run
from ..runs.topics import check_unused, clean_name, require_topic
from ..runs.upkeep import settling
from .correcting import Correction, EditReport, correct, event, new_topics
from .division import Division

MOST_PARTS = 50


class Subtopic(TypedDict):
    subtopic: int
    """Its number in the current run."""
    topic: int
    name: str
    size: int
    terms: list[str]


def subtopics(graph: Graph, topic: int | None = None) -> list[Subtopic]:
    """Those of one topic or of all, by topic and then the largest first."""
    if topic is not None:
        require_topic(graph, topic)
    return [
        Subtopic(
            subtopic=s["index"] + 1, topic=of, name=s["name"], size=s["size"], terms=s["terms"]
        )
        for of, s in read_subclusters(graph, require_run(graph)["id"])
        if topic in (None, of)
    ]


def merge_topics(graph: Graph, topic: int, *others: int | Sequence[int]) -> EditReport:
    """Join topics under the first one's number. Pins to the others follow."""
    joined = [t for t in dict.fromkeys(np.hstack([[], *others]).astype(int).tolist()) if t != topic]
    if not joined:
        raise CiteloomError("A merge takes two or more different topics.")
    with settling(graph, "merge topics"):
        division = Division(graph, require_run(graph), [topic, *joined])
        sizes = {number: require_topic(graph, number)["size"] for number in (topic, *joined)}
        topics = np.where(np.isin(division.topics, joined), topic, division.topics)
        pins = {paper: topic for paper, old in read_pins(graph).items() if old in joined}
        description = f"Merged {_topics_in_words(joined)} into topic {topic}."
        events = [event(topic, "merged", sorted(sizes), sum(sizes.values()))]
        events += [event(old, "ended", [], sizes[old]) for old in joined]
        change = Correction("merge", description, topics, [topic], pins=pins, events=events)
        return correct(graph, division, change)


def split_topic(graph: Graph, topic: int, into: int = 2) -> EditReport:
    """The largest part keeps the topic's number, name and pins."""
    if not 2 <= into <= MOST_PARTS:
        raise CiteloomError(f"{option('into')} is {into}; give 2 to {MOST_PARTS}.")
    with settling(graph, "split a topic"):
        division = Division(graph, require_run(graph), [topic])
        require_topic(graph, topic)
        inside = division.topics == topic
        free = inside & division.present
        free[(rows := division.rows_of(list(read_pins(graph))))[rows >= 0]] = False
        if free.sum() < into:
            papers = count(int(free.sum()), "paper")
            raise CiteloomError(
                f"Topic {topic} has {papers} that can move: too few for {into} parts."
            )
        new = new_topics(graph, into - 1)
        numbers = np.array([topic, *(row["number"] for row in new)])
        parts = np.full(len(inside), UNDECIDED)
        parts[free] = divide(division.vectors[free], into, division.run["seed"])
        topics = division.topics.copy()
        topics[inside] = numbers[fill_nearest(parts[inside], division.vectors[inside])]
        description = f"Split topic {topic} into {_topics_in_words(numbers.tolist())}."
        events = [
            event(n, "split", [topic], int((free & (topics == n)).sum()))
            for n in numbers[1:].tolist()
        ]
        change = Correction(
            "split", description, topics, numbers.tolist(), new, events=events, divides=True
        )
        return correct(graph, division, change)


def move_subtopic(
    graph: Graph, subtopic: int, topic: int | None = None, *, name: str = ""
) -> EditReport:
    """Move a subtopic to another topic or, with none given, make it a topic, which may be named."""
    name = clean_name(name)
    if name and topic is not None:
        raise CiteloomError(f"{option('name')} names a new topic. Leave it out, or the topic.")
    with settling(graph, "move a subtopic"):
        found = _require_subtopic(graph, subtopic)
        division = Division(graph, require_run(graph), [found["topic"], topic or found["topic"]])
        papers, new, events = division.subtopics == subtopic - 1, [], []
        what = f"the subtopic “{found['name']}” of topic {found['topic']}"
        if topic is None:
            is_users = "auto_name" in division.subclusters[subtopic - 1]
            check_unused(graph, name)
            new = new_topics(graph, 1, name or (found["name"] if is_users else None))
            topic = int(new[0]["number"])
            description = f"Made {what} into topic {topic}."
            events = [event(topic, "split", [found["topic"]], found["size"])]
        elif require_topic(graph, topic)["topic"] == found["topic"]:
            raise CiteloomError(f"Subtopic {subtopic} is part of topic {topic} already.")
        else:
            description = f"Moved {what} to topic {topic}."
        topics = np.where(papers, topic, division.topics)
        change = Correction(
            "move", description, topics, [topic], new, events=events, divides=bool(new)
        )
        return correct(graph, division, change)


def rename_subtopic(graph: Graph, subtopic: int, name: str) -> EditReport:
    """An empty name brings back the automatic one."""
    name = clean_name(name)
    with settling(graph, "rename a subtopic"):
        found = _require_subtopic(graph, subtopic)
        division = Division(graph, require_run(graph), [found["topic"]])
        papers = division.subtopics == subtopic - 1
        outcome = f"the name “{name}”" if name else "its automatic name"
        entry = Entry(
            next_number(graph),
            "rename_subtopic",
            f"Gave the subtopic “{found['name']}” of topic {found['topic']} {outcome}.",
            details=Details(name=name or None),
            outcome=division.subtopic_outcome(papers),
        )
        log_edit(graph, entry, [], {})
        division.write_subtopic(entry.number, papers, name or None)
        return replace(EditReport.of(entry), topics=[found["topic"]])


def _require_subtopic(graph: Graph, number: int) -> Subtopic:
    for subtopic in subtopics(graph):
        if subtopic["subtopic"] == number:
            return subtopic
    raise CiteloomError(f"The current run has no subtopic {number}. Choose one from its list.")


def _topics_in_words(numbers: Sequence[int]) -> str:
    *first, last = map(str, numbers)
    return f"topics {', '.join(first)} and {last}" if first else f"topic {last}"
