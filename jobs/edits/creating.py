"""Makes a topic of the user's own, from example papers or from a sentence."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ...clustering.corrections.examples import (
    SENTENCE_EXAMPLES,
    closest_to_sentence,
    word_similarities,
)
from ...core.advice import Step, advice, option
from ...core.errors import CiteloomError
from ...core.plurals import count
from ...graph.connection import Graph
from ...graph.edits.corrections import log_edit
from ...graph.edits.log import CORRECTIONS, Details, Entry, next_number, read_entries
from ...graph.papers.corpus import PaperReader
from ...graph.papers.similar import sharing_words
from ...graph.runs.pins import read_pins
from ...graph.runs.reading import current_run, require_run
from ...graph.runs.rows import Run
from ...graph.status import counts
from ..meaning.search import search_by_meaning
from ..runs.assign import assign_some
from ..runs.topics import check_unused, clean_name, included_ids
from ..runs.upkeep import settling
from .applying import topics_from_examples
from .correcting import Correction, EditReport, correct, event, moving_papers, new_topics
from .division import Division

SENTENCE_LENGTH = 5_000
COMPARED_PAPERS = 20_000  # Among more, the search index finds the papers for a sentence.
RELATED_MEANING = 0.35  # Below this cosine, a paper is no example of a sentence.


@dataclass(frozen=True)
class Preview:
    examples: list[str]
    """The papers that were given, and those that were found for the sentence."""
    papers: list[str]
    """The papers that would move to the new topic, the most typical first."""
    from_topics: dict[int, int]
    """How many of them each topic would lose, the greatest loss first."""
    others: int
    """How many more papers would move, to topics other than the new one."""

    def summary(self) -> str:
        losses = ", ".join(f"{n:,} from topic {topic}" for topic, n in self.from_topics.items())
        others = f" {self.others:,} more would move between other topics." if self.others else ""
        return f"{count(len(self.papers), 'paper')} would move{losses and ': '}{losses}.{others}"


def create_topic(
    graph: Graph, name: str, papers: Iterable[str] | str = (), about: str = ""
) -> EditReport:
    """Papers like the examples follow them. Before the first run, they do so in that run."""
    name, about = clean_name(name), clean_name(about, SENTENCE_LENGTH)
    if not name:
        raise CiteloomError("The topic's name is empty. Give it one.")
    with settling(graph, "create a topic"):
        check_unused(graph, name)
        run, given = current_run(graph), included_ids(graph, papers)
        examples, new = _examples(graph, run, given, about), new_topics(graph, 1, name)
        topic = new[0]["number"]
        sources = [count(len(given), "example")] if given else []
        sources += [f"the sentence “{about}”"] if about else []
        description = f"Created topic {topic}, “{name}”, from {' and '.join(sources)}."
        if run is None:
            details = Details(topics=[topic], examples=examples)
            entry = Entry(next_number(graph), "create", description, details=details)
            log_edit(graph, entry, new, {})
            return EditReport.of(entry)

        assign_some(graph, examples)
        division = Division(graph, run)
        topics, settled = _follow(graph, division, topic, examples)
        size = int((division.present & (topics == topic)).sum())
        if not size:
            raise CiteloomError(
                "These examples have no words or links that the other papers share, "
                "so no topic can be made of them. Choose others."
            )
        unpinned = dict.fromkeys(read_pins(graph).keys() & given)
        events = [event(topic, "new", [], size)]
        change = Correction("create", description, topics, settled, new, unpinned, events, examples)
        return correct(graph, division, change)


def preview_topic(graph: Graph, papers: Iterable[str] | str = (), about: str = "") -> Preview:
    """What `create_topic` would do. No topic changes."""
    run, given = require_run(graph), included_ids(graph, papers)
    examples = _examples(graph, run, given, clean_name(about, SENTENCE_LENGTH))
    division, topic = Division(graph, run), new_topics(graph, 1)[0]["number"]
    topics = _follow(graph, division, topic, examples)[0]
    moving = moving_papers(division, topics, read_pins(graph).keys() - given)
    rows = np.flatnonzero(moving & (topics == topic))
    rows = rows[np.argsort(-division.vectors[rows] @ division.vectors[rows].sum(axis=0))]
    losses = dict(Counter(division.topics[rows].tolist()).most_common())
    ids = [division.ids[row] for row in rows.tolist()]
    return Preview(examples, ids, losses, int(moving.sum()) - len(rows))


def _follow(
    graph: Graph, division: Division, topic: int, examples: list[str]
) -> tuple[np.ndarray, list[int]]:
    broken = division.run.get("broken_edits", [])
    earlier = [entry for entry in read_entries(graph, CORRECTIONS) if entry.number not in broken]
    return topics_from_examples(division, topic, examples, earlier)


def _examples(graph: Graph, run: Run | None, given: list[str], about: str) -> list[str]:
    if not (given or about):
        raise CiteloomError(
            f"A new topic needs example papers, or a sentence given with {option('about')}."
        )
    return list(dict.fromkeys([*given, *(_papers_about(graph, run, about) if about else [])]))


def _papers_about(graph: Graph, run: Run | None, text: str) -> list[str]:
    """By meaning where the run has a sentence model that reads the papers, and else by words."""
    if run and run.get("model"):
        with suppress(CiteloomError):  # The model is not available.
            papers = search_by_meaning(graph, text, SENTENCE_EXAMPLES).papers
            if found := [paper.paper for paper in papers if paper.meaning >= RELATED_MEANING]:
                return found
    if not (size := counts(graph)["papers"]):
        raise CiteloomError(f"This workspace has no papers. {advice(Step.LOAD)}")
    if size > COMPARED_PAPERS:
        found = sharing_words(graph, text, SENTENCE_EXAMPLES)
    else:
        corpus = PaperReader(graph).corpus()
        found = [corpus.ids[row] for row in closest_to_sentence(word_similarities(corpus, text))]
    if not found:
        raise CiteloomError(
            f"No paper is about {text[:60]!r}. Use the words of their titles and abstracts, "
            "or give example papers."
        )
    return found
