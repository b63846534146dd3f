"""Lists and names topics, and pins papers to them. Names and pins outlast every run."""

import unicodedata
from collections.abc import Iterable

from ...core.advice import Step, advice
from ...core.errors import CiteloomError
from ...core.plurals import count
from ...graph.connection import Graph, Transaction
from ...graph.edits.corrections import log_edit
from ...graph.edits.exclusions import read_excluded
from ...graph.edits.log import Details, Entry, Kind, add_entry, next_number
from ...graph.papers.corpus import PaperReader
from ...graph.papers.identifiers import resolve_id
from ...graph.runs.pins import read_pins
from ...graph.runs.rows import Topic, TopicEvent
from ...graph.runs.topics import list_topics, own_name, read_history, set_name
from .assign import assign_some
from .upkeep import settling

NAME_LENGTH = 200


def topics(graph: Graph, *, ended: bool = False) -> list[Topic]:
    """The current topics by number, and the ended ones on request."""
    return [topic for topic in list_topics(graph) if ended or not topic["ended"]]


def topic_history(
    graph: Graph, topic: int | None = None, run: int | None = None
) -> list[TopicEvent]:
    """Each time that a topic was new, split off, merged, ended or returned, oldest first."""
    return read_history(graph, topic, run)


def rename_topic(graph: Graph, topic: int, name: str) -> None:
    """An empty name brings back the automatic one."""
    name = clean_name(name)
    with settling(graph, "rename a topic"):
        require_topic(graph, topic, may_have_ended=True)
        check_unused(graph, name, topic)
        before = own_name(graph, topic)
        if before == (name or None):
            return
        outcome = f"the name “{name}”" if name else "its automatic name"
        details = Details(topics=[topic], name=before)
        entry = Entry(
            next_number(graph), "rename", f"Gave topic {topic} {outcome}.", 0, None, details
        )

        def rename(tx: Transaction) -> None:
            add_entry(tx, entry)
            set_name(tx, topic, name or None)

        graph.transaction(rename)


def pin_paper(graph: Graph, paper: str, topic: int) -> None:
    """Move a paper to a topic now, and in every later run that has the topic."""
    pin_papers(graph, [paper], topic)


def pin_papers(graph: Graph, papers: Iterable[str], topic: int) -> None:
    """The same for several papers, as one edit."""
    with settling(graph, "pin papers"):
        ids = included_ids(graph, papers)
        require_topic(graph, topic)
        _change_pins(graph, "pin", dict.fromkeys(ids, topic), f"Pinned {{}} to topic {topic}.")


def unpin_paper(graph: Graph, paper: str) -> bool:
    """Return the paper to where the run put it. False if it had no pin."""
    with settling(graph, "unpin a paper"):
        paper = resolve_id(graph, paper)
        was_pinned = _change_pins(graph, "unpin", {paper: None}, "Unpinned {}.")
        assign_some(graph, [paper] if was_pinned else [])
        return was_pinned


def clean_name(name: str, most: int = NAME_LENGTH) -> str:
    """One line of text. Control characters, which no figure or document can hold, become spaces."""
    if any(unicodedata.category(letter) == "Cs" for letter in name):
        raise CiteloomError(f"{name!a} is not valid text. Type it again, with UTF-8 as encoding.")
    letters = (" " if unicodedata.category(c) == "Cc" or c in "\ufffe\uffff" else c for c in name)
    name = " ".join("".join(letters).split())
    if len(name) > most:
        raise CiteloomError(f"That text has {len(name):,} characters. Use at most {most:,}.")
    return name


def check_unused(graph: Graph, name: str, topic: int | None = None) -> None:
    """Refuse the name of another current topic, or of one that waits for the first run."""
    known = list_topics(graph)
    current = [other for other in known if not other["ended"]] or known
    for other in current:
        if other["topic"] != topic and other["name"] == name:
            raise CiteloomError(f"Topic {other['topic']} is called {name!r}. Choose another name.")


def require_topic(graph: Graph, number: int, *, may_have_ended: bool = False) -> Topic:
    topic = next((topic for topic in list_topics(graph) if topic["topic"] == number), None)
    if topic is None:
        raise CiteloomError(f"There is no topic {number}. {advice(Step.LIST_TOPICS)}")
    if topic["ended"] and not may_have_ended:
        raise CiteloomError(f"Topic {number} has ended. {advice(Step.LIST_TOPICS)}")
    return topic


def resolve_ids(graph: Graph, names: Iterable[str] | str) -> list[str]:
    """Each paper once, in the order given. Exact ids are looked up together."""
    names = [names] if isinstance(names, str) else list(names)
    if not_text := [name for name in names if name != name.encode(errors="replace").decode()]:
        raise CiteloomError(f"No paper has the id or DOI {not_text[0]!a}.")
    exact = set(PaperReader(graph, names).ids)
    return list(dict.fromkeys(name if name in exact else resolve_id(graph, name) for name in names))


def included_ids(graph: Graph, names: Iterable[str] | str) -> list[str]:
    """`resolve_ids`, for papers that must not be excluded."""
    ids, excluded = resolve_ids(graph, names), read_excluded(graph)
    if left_out := [paper for paper in ids if paper in excluded]:
        raise CiteloomError(f"The paper {left_out[0]!r} is excluded. Include it first.")
    return ids


def papers_in_words(ids: list[str]) -> str:
    return f"paper {ids[0]}" if len(ids) == 1 else count(len(ids), "paper")


def _change_pins(graph: Graph, kind: Kind, wanted: dict[str, int | None], sentence: str) -> bool:
    """False if the pins were like that already. The sentence has a gap for the papers."""
    pins = read_pins(graph)
    changes = {paper: topic for paper, topic in wanted.items() if pins.get(paper) != topic}
    if changes:
        details = Details(pins={paper: pins.get(paper) for paper in changes})
        description = sentence.format(papers_in_words(list(changes)))
        log_edit(
            graph,
            Entry(next_number(graph), kind, description, len(changes), None, details),
            [],
            changes,
        )
    return bool(changes)
