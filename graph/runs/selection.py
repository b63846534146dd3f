"""Reads the part of a run that is to be exported, a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ...core.errors import BusyError
from ..connection import Graph, Row
from .reading import member_columns


@dataclass(frozen=True)
class Selection:
    """Some or all clusters of a run, and the papers whose best cluster is one of them."""

    graph: Graph
    run: Row
    clusters: list[Row]
    """By topic."""

    @cached_property
    def _members(self) -> list[Row]:
        return member_columns(self.graph, self.clusters)

    @cached_property
    def ids(self) -> list[str]:
        """By topic, and then in order."""
        return [paper for members in self._members for paper in sorted(members["ids"])]

    def positions(self) -> list[np.ndarray]:
        """For each cluster, its papers' places on the map."""
        return [np.column_stack([members["x"], members["y"]]) for members in self._members]

    def papers(self, *, abstracts: bool = False) -> Iterator[Row]:
        """In the order of `ids`, each with its `memberships` by rank and its `citations`."""
        options, found = {"run": self.run["id"], "abstracts": abstracts}, 0
        for page in self.graph.read_pages("export/papers", "ids", self.ids, **options):
            papers = [paper for paper in page["papers"] if paper["memberships"]]
            found += len(papers)
            yield from papers
        if found < len(self.ids):
            raise BusyError("Papers were removed while they were being exported. Try again.")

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

    def origins(self) -> list[Row]:
        """The whole run's number of `papers` for each `via` and assignment `method`."""
        return self.graph.read("export/origins", run=self.run["id"])
