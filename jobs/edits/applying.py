"""Applies the user's corrections, in order, to a run that does not have them yet."""

from collections.abc import Sequence

import numpy as np

from ...clustering.corrections.examples import follow_examples
from ...clustering.corrections.moving import UNDECIDED, carry_over, fill_nearest, make_room
from ...clustering.corrections.subtopics import find_again
from ...core.advice import option
from ...core.plurals import count
from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.edits.corrections import remove_layer
from ...graph.edits.log import CORRECTIONS, Entry, list_edits, read_entries
from ...graph.runs.publishing import update_run
from ...graph.runs.rows import Run
from ...graph.runs.topics import list_topics
from ..runs.settings import RunSettings
from .division import Division

REMNANT = 0.25  # A topic that examples leave with less than this share of its papers is broken up.


def apply_corrections(graph: Graph, run: Run) -> bool:
    """False if the run had them all."""
    done = run.get("corrected_to") or 0
    if not read_entries(graph, CORRECTIONS, after=done):
        return False
    if interrupted := run.get("correcting"):
        remove_layer(graph, interrupted, run["id"])
    entries, broken = read_entries(graph, CORRECTIONS), run.get("broken_edits") or []
    with stage("Applying your corrections"):
        division = Division(graph, run)
        for entry in entries:
            earlier = [e for e in entries if e.number < entry.number and e.number not in broken]
            if entry.number > done and not _apply(division, entry, earlier):
                broken = [*broken, entry.number]
                update_run(graph, run["id"], corrected_to=entry.number, broken_edits=broken)
    return True


def topics_from_examples(
    division: Division, topic: int, examples: Sequence[str], earlier: Sequence[Entry], most: int = 0
) -> tuple[np.ndarray, list[int]]:
    """Each paper's topic once a topic is made from examples, and the topics that this settles.

    The examples of `earlier` topics compete with these, so the order of creation matters little.
    If the examples make the `most` topics that the run may have, those get all papers.
    """
    older = [paper for entry in earlier for paper in entry.details.examples]
    rows = dict(zip(older, division.rows_of(older).tolist(), strict=True))
    topic_of = {
        p: division.topics.item(r) for p, r in rows.items() if r >= 0 and division.present[r]
    }
    topic_of |= dict.fromkeys(examples, topic)
    own, classes = np.unique(list(topic_of.values()), return_inverse=True)
    example_vectors = division.true_vectors(list(topic_of))
    place_all = 0 < most <= len(own)
    followed = follow_examples(division.vectors, example_vectors, classes, place_all=place_all)
    before, wanted = division.topics, own[followed]
    is_whole_scheme = (followed >= 0).all()
    moving = (followed >= 0) & ((wanted == topic) | np.isin(before, own) | is_whole_scheme)
    after = np.where(moving, wanted, before)
    example_rows = division.rows_of(list(topic_of))
    after[example_rows[example_rows >= 0]] = own[classes][example_rows >= 0]

    sizes = np.bincount(before, minlength=after.max() + 1)
    remnants = np.flatnonzero(np.bincount(after, minlength=len(sizes)) < REMNANT * sizes)
    remnants = np.setdiff1d(remnants, [*own.tolist(), *_settled_by(earlier)])
    after = fill_nearest(np.where(np.isin(after, remnants), UNDECIDED, after), division.vectors)
    gaining = set(np.unique(after[after != before]).tolist())
    return after, [topic, *(t for t in own.tolist() if t != topic and t in gaining)]


def notes_on(graph: Graph, run: Run) -> list[str]:
    """What the user should know about how their edits stand in the current run."""
    edits, asked = list_edits(graph), RunSettings.from_json(run["settings"]).clusters
    cause = f"with {option('clusters', asked)}, or " if asked else ""
    notes = [
        f"Edit {edit['number']} does not hold in this run: {edit['description']} It cannot hold "
        f"{cause}while its papers are missing. It is kept, and holds again in a run that allows it."
        for edit in edits
        if not edit["holds"]
    ]
    notes += [
        f"This run has no topic {topic['topic']} ({topic['name']}), so the pins of "
        f"{count(topic['pins'], 'paper')} do not hold. They hold again when the topic returns."
        for topic in list_topics(graph)
        if topic["ended"] and topic["pins"]
    ]
    if asked and asked != run["clusters"] and (run.get("corrected_to") or run.get("set_aside")):
        notes.append(
            f"Your edits make the {asked} clusters into {count(run['clusters'], 'topic')}."
        )
    return notes


def _apply(division: Division, entry: Entry, earlier: Sequence[Entry]) -> bool:
    """False if the correction cannot hold in this run."""
    details = entry.details
    asked = RunSettings.from_json(division.run["settings"]).clusters
    # A number that the user asked for after making the correction is the later word.
    most = asked if asked and asked != details.clusters else 0
    if entry.outcome is None:  # A topic that was created before the first run.
        rows = division.rows_of(details.examples)
        examples = [division.ids[row] for row in rows[rows >= 0].tolist() if division.present[row]]
        if not examples:
            return False
        topics, settled = topics_from_examples(division, details.topics[0], examples, earlier, most)
    else:
        then, settled = entry.outcome.groups_of(division.ids), details.topics
        if entry.kind == "rename_subtopic":
            if (papers := find_again(division.topics, division.subtopics, then)).any():
                division.write_subtopic(entry.number, papers, details.name)
            return bool(papers.any())
        if not np.isin(then, settled).any():
            return False
        topics = carry_over(division.topics, then, settled, details.ended, division.vectors)
    if most and division.topic_count(topics) > most:
        if details.divides and most < details.topic_count:
            return False
        protected = {*settled, *_settled_by(earlier)}
        topics = make_room(division.topics, topics, protected, most, division.vectors)
        if topics is None:
            return False
    division.write(entry.number, topics, settled)
    return True


def _settled_by(entries: Sequence[Entry]) -> set[int]:
    return {topic for entry in entries for topic in entry.details.topics}
