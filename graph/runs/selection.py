"""Reads the papers that are to be exported, a page at a time."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast

import numpy as np
from scipy.sparse import csr_array

from ...analysis.field import Field, Work
from ...core.advice import Step, advice
from ...core.errors import BusyError, CiteloomError
from ...core.filters import Filters, describe, given
from ...exports.citations import cite
from ...exports.methods import Evidence, Origin
from ...exports.rows import FullPaper, Paper
from ...exports.run_tables import counted
from ..connection import Graph, Row, batches
from ..papers.literature import StoredLiterature
from .reading import member_columns, require_run
from .rows import Cluster, Run

PAGE = 500  # With its abstract and references, a paper takes about 30 kB in Python.


class Selection:
    """The papers that pass some filters.

    `field` and `full_papers` have all of them, and need no run. The rest has those with a topic.
    """

    def __init__(self, literature: StoredLiterature, filters: Filters) -> None:
        self.literature, self.filters = literature, given(filters)
        self.graph: Graph = literature.graph

    def of_topic(self, topic: int) -> "Selection":
        part = Selection(self.literature, self.filters | {"topic": topic})
        if self._is_narrowed:
            part.field = Field(self.literature, self.field.peer_rows, topic)
        return part

    @cached_property
    def field(self) -> Field:
        return self.literature.field(self.filters)

    @property
    def run(self) -> Run:
        return self.literature.run or require_run(self.graph)

    @property
    def _is_narrowed(self) -> bool:
        """Whether the filters divide topics. If not, there is no need to read the whole corpus."""
        return bool(self.filters.keys() - {"topic"})

    @cached_property
    def clusters(self) -> list[Cluster]:
        """By topic. Their sizes and years count only the selected papers."""
        run, topic = self.run["id"], self.filters.get("topic")
        clusters = [c for c in self.literature.topics.values() if topic in (None, c["topic"])]
        if clusters and self._is_narrowed:
            counts = counted(self.field)
            clusters = [
                cast(Cluster, {**c, **counts[c["topic"]]}) for c in clusters if c["topic"] in counts
            ]
        if not clusters:
            scope = f" in {describe(self.filters)}" if self.filters else ""
            raise CiteloomError(f"Run {run} has no papers{scope}. {advice(Step.LIST_TOPICS)}")
        return clusters

    @cached_property
    def _members(self) -> list[dict[str, tuple[float, float]]]:
        """For each cluster, its papers' places on the map."""
        chosen = set(self.field.papers.ids) if self._is_narrowed else None
        return [
            {
                paper: (x, y)
                for paper, x, y in sorted(zip(page["ids"], page["x"], page["y"], strict=True))
                if chosen is None or paper in chosen
            }
            for page in member_columns(self.graph, self.clusters)
        ]

    @cached_property
    def ids(self) -> list[str]:
        """By topic, and then in order."""
        return [paper for members in self._members for paper in members]

    def positions(self) -> list[np.ndarray]:
        return [np.array(list(members.values())) for members in self._members]

    def papers(self, *, abstracts: bool = False) -> Iterator[Paper]:
        """In the order of `ids`."""
        options = {"run": self.run["id"], "abstracts": abstracts}
        for paper in self._in_order("export/papers", self.ids, **options):
            if not paper["memberships"]:
                raise _changed()
            yield paper

    def full_papers(self) -> Iterator[FullPaper]:
        return self._in_order("export/full_papers", self.field.papers.ids.tolist())

    def _in_order(self, query: str, ids: list[str], **parameters: Any) -> Iterator[Any]:
        pages = self.graph.read_pages(query, "ids", ids, page=PAGE, **parameters)
        for asked, page in zip(batches(ids, PAGE), pages, strict=True):
            by_id: dict[str, Row] = {paper["id"]: paper for paper in page["papers"]}
            if len(by_id) < len(asked):
                raise _changed()
            yield from (by_id[paper] for paper in asked)

    def works(self, ids: list[str]) -> dict[str, Work]:
        """By id, without the papers that are gone or excluded."""
        pages = self.graph.read_pages("export/citable", "ids", ids)
        return {paper["id"]: cite(paper) for page in pages for paper in page["papers"]}

    def citations(self) -> csr_array:
        """Among the selected papers, from citing to cited, by their places in `ids`."""
        place = {paper: row for row, paper in enumerate(self.ids)}
        parts = [np.empty((2, 0), np.int32)]
        for page in self.graph.read_pages("export/citations", "ids", self.ids):
            ends = [[place.get(paper, -1) for paper in page[end]] for end in ("citing", "cited")]
            parts.append(np.array(ends, np.int32))
        citing, cited = np.concatenate(parts, axis=1)
        inside = cited >= 0
        ones = np.ones(inside.sum(), np.int8)
        return csr_array((ones, (citing[inside], cited[inside])), (len(place), len(place)))

    def origins(self) -> list[Origin]:
        """Of the whole run."""
        return [Origin(**row) for row in self.graph.read("export/origins", run=self.run["id"])]

    def evidence(self) -> Evidence:
        return Evidence(**self.graph.read("export/evidence", run=self.run["id"])[0])


def _changed() -> BusyError:
    return BusyError("Papers were removed while they were being exported. Try again.")
