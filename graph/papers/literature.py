"""Reads the corpus for `analysis`, as columns. Each part is read when it is first needed."""

from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array, hstack

from ...analysis.field import Field, Flow, Kind, Links, Papers, Work
from ...core.advice import Step, advice
from ...core.errors import BusyError, CiteloomError
from ...core.filters import Filters, describe, given
from ...exports.citations import cite
from ...exports.rows import Subtopic
from ...loaders.storage.record_index import REMOVED
from ..connection import BATCH_ROWS, Graph, Row, batches
from ..openalex.replies import ENRICHMENT
from ..runs.reading import current_run, read_clusters, require_run
from ..runs.rows import Cluster
from .filtering import filtered_ids
from .sources import count_removed_records, read_sources

if TYPE_CHECKING:  # Type checkers do not let a cached property stand for a protocol's property.
    cached_property = property
else:
    from functools import cached_property

REVIEW_WORDS = ["a review", "review of", "systematic review", "literature review", "meta-analysis"]
PAGE = 2_500
COLUMNS = {
    **{"ids": object, "nodes": int, "years": int, "types": object, "times_cited": float},
    **{"retracted": bool, "has_abstract": bool, "titled_review": bool},
    **{"topics": int, "x": float, "y": float},
}
"""Those of `field/papers`, in its order."""


class StoredLiterature:
    """An `analysis.field.Literature`, with the topics of one run: by default the current one."""

    def __init__(self, graph: Graph, run: int | None = None) -> None:
        self.graph = graph
        self.run = current_run(graph) if run is None else require_run(graph, run)
        self._links: dict[Kind, Links] = {}

    def field(self, filters: Filters) -> Field:
        """The papers that pass the filters. There is at least one."""
        filters = given(filters)
        topic, ids = filters.get("topic"), self.papers.ids
        if not len(ids):
            raise CiteloomError(f"This workspace has no papers to count. {advice(Step.LOAD)}")
        if topic is not None and topic not in self.topics:
            run = (self.run or require_run(self.graph))["id"]
            raise CiteloomError(
                f"Run {run} has no papers in topic {topic}. {advice(Step.LIST_TOPICS)}"
            )
        rows = np.arange(len(ids))
        if others := given(filters | {"topic": None}):
            passing = set(filtered_ids(self.graph, others))
            rows = rows[[paper in passing for paper in ids]]
        if not len(field := Field(self, rows, topic)):
            raise CiteloomError(f"No paper has {describe(filters)}. Try fewer filters.")
        return field

    @cached_property
    def _columns(self) -> dict[str, np.ndarray]:
        options = {"run": self.run and self.run["id"], "review_words": REVIEW_WORDS}
        parts: dict[str, list[np.ndarray]] = {name: [] for name in COLUMNS}
        after = ""
        while after is not None:
            page = self.graph.read("field/papers", after=after, limit=BATCH_ROWS, **options)[0]
            for place, (name, dtype) in enumerate(COLUMNS.items()):
                parts[name].append(np.array([paper[place] for paper in page["papers"]], dtype))
            after = page["last"]
        order = np.argsort(np.concatenate(parts["ids"]), kind="stable")
        return {name: np.concatenate(pages)[order] for name, pages in parts.items()}

    @cached_property
    def papers(self) -> Papers:
        columns = {name: column for name, column in self._columns.items() if name != "nodes"}
        positions = np.column_stack([columns.pop("x"), columns.pop("y")])
        return Papers(**columns, positions=positions)

    @property
    def _nodes(self) -> np.ndarray:
        """Neo4j's own numbers for the papers."""
        return self._columns["nodes"]

    @cached_property
    def topics(self) -> dict[int, Cluster]:
        clusters = read_clusters(self.graph, self.run["id"]) if self.run else []
        return {c["topic"]: c for c in sorted(clusters, key=lambda c: c["topic"]) if c["size"]}

    @cached_property
    def subtopics(self) -> list[Subtopic]:
        """By topic, largest first."""
        rows = self.graph.read("field/subtopics", run=self.run["id"]) if self.run else []
        return [Subtopic(**row) for row in rows]

    @property
    def topic_terms(self) -> list[str]:
        groups = chain(self.topics.values(), self.subtopics)
        return [term for group in groups for term in group["terms"]]

    @cached_property
    def flow(self) -> Flow:
        records, sources = Counter[str](), read_sources(self.graph)
        for source in sources:
            if source.records and source.path not in (REMOVED, ENRICHMENT):
                name = PurePath(source.path).name if source.content else source.path
                records[name] += source.records
        excluded = {row["reason"]: row["papers"] for row in self.graph.read("field/exclusions")}
        enriched = any(source.path == ENRICHMENT for source in sources)
        removed = count_removed_records(self.graph)
        return Flow(records, removed, excluded, len(self.papers), enriched)

    @cached_property
    def citations(self) -> csr_array:
        matrix, nodes = self._linked("citation")
        _, among_cited, rows = np.intersect1d(nodes, self._nodes, True, return_indices=True)
        return _moved(matrix[:, among_cited], rows, len(self._nodes))

    @property
    def references(self) -> csr_array:
        return self._references[0]

    @cached_property
    def _references(self) -> tuple[csr_array, np.ndarray]:
        """The matrix, and the nodes of its columns for outside works."""
        matrix, outside = self._linked("reference")
        return csr_array(hstack([self.citations, matrix], "csr")), outside

    def links(self, kind: Kind) -> Links:
        if kind not in self._links:
            self._links[kind] = (
                self._index_terms() if kind == "index_term" else self._entities(kind)
            )
        return self._links[kind]

    def _entities(self, kind: Kind) -> Links:
        matrix, nodes = self._linked(kind)
        keys, names = [], []
        for page in self._pages("field/names", nodes):
            keys += page["keys"]
            names += page["names"]
        order = sorted(range(len(keys)), key=lambda at: f"{names[at].lower()}\0{keys[at]}")
        matrix = _moved(matrix, np.argsort(order), len(order))
        return Links(matrix, [keys[at] for at in order], [names[at] for at in order])

    def _index_terms(self) -> Links:
        """Web of Science writes them in capitals, and other databases do not."""
        lengths, numbers, number_of = [], array("i"), dict[str, int]()
        for page in self._pages("field/links", self._nodes, kind="index_term"):
            lengths += map(len, page["links"])
            numbers.extend(number_of.setdefault(t, len(number_of)) for t in chain(*page["links"]))
        name_of = {term.lower(): term for term in sorted(number_of)}
        column_of = {key: column for column, key in enumerate(sorted(name_of))}
        columns = np.array([column_of[term.lower()] for term in number_of], np.int32)[numbers]
        names = [key if name_of[key].isupper() else name_of[key] for key in column_of]
        return Links(_matrix(lengths, columns, len(names)), list(column_of), names)

    def works(self, columns: np.ndarray) -> list[Work]:
        nodes = self._nodes[np.minimum(columns, len(self._nodes) - 1)]
        if (outside := columns >= len(self._nodes)).any():
            nodes[outside] = self._references[1][columns[outside] - len(self._nodes)]
        pages = self._pages("field/works", nodes)
        return [cite(work) for page in pages for work in page["works"]]

    def texts(self, rows: np.ndarray, abstracts: bool) -> Iterator[list[str]]:
        pages = self._pages("field/texts", self._nodes[rows], abstracts=abstracts)
        return (page["texts"] for page in pages)

    def _linked(self, kind: str) -> tuple[csr_array, np.ndarray]:
        """The papers' links of one kind, and the node of each column, in rising order."""
        lengths, pages = [], [np.empty(0, int)]
        for page in self._pages("field/links", self._nodes, kind=kind):
            lengths += map(len, page["links"])
            pages.append(np.fromiter(chain.from_iterable(page["links"]), int))
        nodes = _distinct(np.concatenate(pages))
        columns = np.concatenate([np.searchsorted(nodes, page).astype(np.int32) for page in pages])
        return _matrix(lengths, columns, len(nodes)), nodes

    def _pages(self, query: str, nodes: np.ndarray, **parameters: Any) -> Iterator[Row]:
        """The query's columns for each page, in the order of `nodes`."""
        pages = self.graph.read_pages(query, "nodes", map(int, nodes), page=PAGE, **parameters)
        for asked, page in zip(batches(map(int, nodes), PAGE), pages, strict=True):
            if page["nodes"] != asked:
                place_of = {node: place for place, node in enumerate(page["nodes"])}
                if place_of.keys() != set(asked):
                    raise BusyError("The papers changed while they were being read. Try again.")
                page = {name: [page[name][place_of[node]] for node in asked] for name in page}
            yield page


def _distinct(values: np.ndarray) -> np.ndarray:
    """`np.unique` without its copy: this sorts the values where they are."""
    values.sort()
    return values[np.append(True, values[1:] != values[:-1])[: len(values)]]


def _matrix(lengths: list[int] | np.ndarray, columns: np.ndarray, width: int) -> csr_array:
    """Of ones, even if a paper has a link twice. `lengths` has each paper's number of links."""
    starts = np.append(0, np.cumsum(lengths)).astype(np.int32)
    ones = np.ones(len(columns), np.int32)
    matrix = csr_array((ones, columns.astype(np.int32, copy=False), starts), (len(lengths), width))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def _moved(matrix: csr_array, places: np.ndarray, width: int) -> csr_array:
    """With each column at a new place."""
    return _matrix(np.diff(matrix.indptr), places[matrix.indices], width)
