"""The user's thesaurus: loading a file, editing the entries, and finding what might be added."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import CiteloomError
from ...core.plurals import count
from ...graph.connection import Graph, Transaction
from ...graph.papers import entities as stored
from ...graph.papers.entities import AUTHOR
from ...graph.papers.sources import mark_behind, mark_caught_up
from ...loaders.entities.likely_pairs import likely_people, likely_terms
from ...loaders.entities.thesaurus_file import read_thesaurus_file
from ...loaders.parsing.values import clean
from ...loaders.records import UnreadableError
from ..runs.upkeep import settle
from ..writing import writing
from .entities import refresh_entities

LABELS = (AUTHOR, "Venue", "Institution", "Keyword")
COMPARED = 3_000
"""Likely pairs are sought among this many of each kind, those with the most papers."""


@dataclass(frozen=True)
class ThesaurusReport:
    entries: dict[str, str]
    """Each label with its replacement, which is empty if the label is dropped."""
    changes: dict[str, tuple[int, int]]
    """For `Author`, `Venue`, `Institution` and `Keyword`, the nodes before and after a change."""

    def summary(self) -> str:
        changed = [
            f"{label}s went from {before:,} to {after:,}."
            for label, (before, after) in self.changes.items()
            if before != after
        ]
        effect = " ".join(changed) or "No further name was joined or dropped."
        return f"The thesaurus has {count(len(self.entries), 'label')}. {effect}"


@dataclass(frozen=True)
class LikelyPair:
    kind: str
    """`author`, `venue`, `institution` or `keyword`."""
    label: str
    """The name with fewer papers."""
    replace_by: str
    papers: int
    other_papers: int


def thesaurus(
    graph: Graph, file: Path | str | None = None, *, clear: bool = False
) -> ThesaurusReport:
    """Load a file, or with none, just give the entries.

    A file takes the place of the last one of that name. Other entries stay unless `clear` is set.
    """
    if file is None and not clear:
        return ThesaurusReport(stored.read_thesaurus(graph).entries, {})
    name = clean(Path(file).name) if file else ""
    try:
        loaded = read_thesaurus_file(Path(file).expanduser()) if file else {}
    except UnreadableError as error:
        raise CiteloomError(f"{file}: {error} The thesaurus is unchanged.") from error
    with writing(graph, "change the thesaurus"):
        old = stored.read_thesaurus(graph)
        others = {k: v for k, v in old.entries.items() if not clear and old.files.get(k) != name}
        # Of two labels that mean the same, the later counts.
        entries = {k: v for k, v in others.items() if k not in loaded} | loaded
        return _apply(graph, entries, old.files | dict.fromkeys(loaded, name))


def edit_thesaurus(graph: Graph, changes: Mapping[str, str | None]) -> ThesaurusReport:
    """Set each label's replacement. "" drops the label from the papers; None ends its entry."""
    changes = {clean(label): text and clean(text) for label, text in changes.items()}
    with writing(graph, "change the thesaurus"):
        old = stored.read_thesaurus(graph)
        entries = {label: text for label, text in old.entries.items() if label not in changes}
        entries |= {label: text for label, text in changes.items() if label and text is not None}
        return _apply(graph, entries, {k: v for k, v in old.files.items() if k not in changes})


def likely_synonyms(graph: Graph) -> list[LikelyPair]:
    """Names that may be one, those that would move the most papers first."""
    pairs = []
    for label in LABELS:
        nodes = stored.read_commonest(graph, label, COMPARED)
        papers = [sum(node["counts"]) for node in nodes]
        for a, b in (likely_people if label == AUTHOR else likely_terms)(nodes):
            names = nodes[b]["name"], nodes[a]["name"]
            pairs.append(LikelyPair(label.lower(), *names, papers[b], papers[a]))
    return sorted(set(pairs), key=lambda p: (-p.papers, -p.other_papers, p.label, p.replace_by))


def _apply(graph: Graph, entries: dict[str, str], files: dict[str, str]) -> ThesaurusReport:
    def store(tx: Transaction) -> None:
        stored.write_thesaurus(tx, entries, {k: v for k, v in files.items() if k in entries})
        mark_behind(tx)

    before = stored.count_entities(graph)
    graph.transaction(store)
    refresh_entities(graph, thorough=False)
    settle(graph, papers_changed=True)
    mark_caught_up(graph)
    after = stored.count_entities(graph)
    return ThesaurusReport(entries, {label: (before[label], after[label]) for label in LABELS})
