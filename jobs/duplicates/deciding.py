"""Joins two papers, or separates a record from its paper. Both last through later loads."""

from dataclasses import dataclass

import numpy as np

from ...core.errors import CiteloomError
from ...graph.connection import Graph
from ...graph.papers.duplicate_decisions import paper_ids
from ...graph.papers.identifiers import resolve_id
from ...graph.papers.writing import read_aliases
from ...loaders.parsing.values import canonical_id
from ...loaders.records import Record
from ...loaders.resolution.decisions import Decision, copy_for_decision
from ...loaders.storage.keys import id_hash, name_of
from ..papers.stored_records import StoredRecords
from ..writing import writing


@dataclass(frozen=True)
class DecisionReport:
    papers: list[str]
    """The id of the joined paper, or the ids of the two that are kept apart."""

    def summary(self) -> str:
        if len(self.papers) == 1:
            return f"They are now one paper, {self.papers[0]}, which answers to both ids."
        return f"{self.papers[0]} and {self.papers[1]} are two papers, and will stay so."


def join_papers(graph: Graph, first: str, second: str) -> DecisionReport:
    """Make one paper of two. Each is given by an id or DOI."""
    with writing(graph, "join papers"):
        papers = _Papers(graph)
        return papers.decide(papers.entries_of(first), papers.entries_of(second), joined=True)


def separate_record(graph: Graph, record: str, other: str | None = None) -> DecisionReport:
    """Make a paper of its own from a merged record, which is given by its id or DOI.

    With `other`, the id of a different paper, only note that the two papers are no duplicates.
    """
    with writing(graph, "separate papers"):
        papers = _Papers(graph)
        group = papers.entries_of(record)
        if other is not None and (others := papers.entries_of(other)) != group:
            return papers.decide(group, others, joined=False)
        leaving = papers.entry_among(group, record)
        return papers.decide([leaving], [e for e in group if e != leaving], joined=False)


class _Papers:
    """The stored records as they are grouped now."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._records = StoredRecords(graph)
        merging = self._records.merging()
        self._entries, self._leaders = merging.entries, merging.leaders

    def entries_of(self, name: str) -> list[int]:
        """Those of the paper that goes by this name."""
        [node] = read_aliases(self._graph, [resolve_id(self._graph, name)])
        found = self._entries.named(np.array(list(map(id_hash, [node["id"], *node["aliases"]]))))
        entry = next((entry for entry in found if entry is not None), None)
        if entry is None:
            raise CiteloomError(f"No load made the paper {name!r}, so it has no records to merge.")
        return np.flatnonzero(self._leaders == self._leaders[entry]).tolist()

    def entry_among(self, group: list[int], name: str) -> int:
        """The one of a paper's entries that has this id or DOI. Of two, either will do."""
        if len(group) == 1:
            raise CiteloomError(
                f"The paper {name!r} has no other record to separate it from. Records with one "
                "id, or with the same details throughout, always make one paper."
            )
        wanted = canonical_id(name.strip())
        by_id = [entry for entry in group if canonical_id(self._name(entry)) == wanted]
        by_doi = [e for e in group if any(f.doi == wanted for f in self._entries.facts(e))]
        for found in (by_id, by_doi):
            if len(found) == 1:
                return found[0]
        if len(group) == 2:
            return group[0]
        ids = ", ".join(sorted(map(self._name, group))[:10])
        raise CiteloomError(
            f"The paper {name!r} has {len(group):,} records. Give the id of the one to separate: "
            f"{ids}"
        )

    def decide(self, left: list[int], right: list[int], *, joined: bool) -> DecisionReport:
        names = [self._name(left[0]), self._name(right[0])]
        self._records.decide(Decision(joined, self._copies(left), self._copies(right)))
        self._records.commit()
        ids = paper_ids(self._graph, names)
        return DecisionReport(list(dict.fromkeys(ids[name] for name in names)))

    def _name(self, entry: int) -> str:
        return name_of(self._entries.facts(entry)[0].record)

    def _copies(self, group: list[int]) -> list[Record]:
        return [copy_for_decision(f.record) for entry in group for f in self._entries.facts(entry)]
