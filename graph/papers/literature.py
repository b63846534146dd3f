"""Reads the corpus for `analysis`, as columns. Each part is read when it is first needed."""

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
from ..connection import BATCH_ROWS, PAGE_PAPERS, Graph, Row, batches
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
    def _columns(self) -> list[tuple]:
        options = {"run": self.run and self.run["id"], "review_words": REVIEW_WORDS}
        rows, after = [], ""
        while after is not None:
            page = self.graph.read("field/papers", after=after, limit=BATCH_ROWS, **options)[0]
            rows += page["papers"]
            after = page["last"]
        return list(zip(*sorted(rows), strict=True)) or [()] * 11

    @cached_property
    def papers(self) -> Papers:
        ids, _, years, types, cited, retracted, abstracts, reviews, topics, x, y = self._columns
        return Papers(
            ids=np.array(ids, object),
            years=np.array(years, int),
            types=np.array(types, object),
            times_cited=np.array(cited, float),
            retracted=np.array(retracted, bool),
            has_abstract=np.array(abstracts, bool),
            titled_review=np.array(reviews, bool),
            topics=np.array(topics, int),
            positions=np.array([x, y], float).T,
        )

    @cached_property
    def _nodes(self) -> np.ndarray:
        """Neo4j's own numbers for the papers."""
        return np.array(self._columns[1], int)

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
        rows, nodes = self._linked_nodes("citation")
        included = np.isin(nodes, self._nodes)
        order = np.argsort(self._nodes)
        columns = order[np.searchsorted(self._nodes, nodes[included], sorter=order)]
        return self._matrix(rows[included], columns, len(self._nodes))

    @property
    def references(self) -> csr_array:
        return self._references[0]

    @cached_property
    def _references(self) -> tuple[csr_array, np.ndarray]:
        """The matrix, and the nodes of its columns for outside works."""
        rows, nodes = self._linked_nodes("reference")
        outside, columns = np.unique(nodes, return_inverse=True)
        matrix = hstack([self.citations, self._matrix(rows, columns, len(outside))], "csr")
        return csr_array(matrix), outside

    def links(self, kind: Kind) -> Links:
        if kind not in self._links:
            self._links[kind] = (
                self._index_terms() if kind == "index_term" else self._entities(kind)
            )
        return self._links[kind]

    def _entities(self, kind: Kind) -> Links:
        rows, nodes = self._linked_nodes(kind)
        distinct, places = np.unique(nodes, return_inverse=True)
        pages = list(self._pages("field/names", distinct))
        keys, names = ([v for page in pages for v in page[name]] for name in ("keys", "names"))
        order = sorted(range(len(keys)), key=lambda at: (names[at].lower(), keys[at]))
        matrix = self._matrix(rows, np.argsort(order)[places], len(order))
        return Links(matrix, [keys[at] for at in order], [names[at] for at in order])

    def _index_terms(self) -> Links:
        """Web of Science writes them in capitals, and other databases do not."""
        pages = self._pages("field/links", self._nodes, kind="index_term")
        lists = [terms for page in pages for terms in page["links"]]
        name_of = {term.lower(): term for term in sorted(set(chain.from_iterable(lists)))}
        column_of = {key: column for column, key in enumerate(sorted(name_of))}
        columns = np.array([column_of[term.lower()] for terms in lists for term in terms], int)
        rows = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        names = [key if name_of[key].isupper() else name_of[key] for key in column_of]
        return Links(self._matrix(rows, columns, len(names)), list(column_of), names)

    def works(self, columns: np.ndarray) -> list[Work]:
        nodes = self._nodes
        if np.any(columns >= len(nodes)):
            nodes = np.concatenate([nodes, self._references[1]])
        pages = self._pages("field/works", nodes[columns])
        return [cite(work) for page in pages for work in page["works"]]

    def texts(self, rows: np.ndarray, abstracts: bool) -> Iterator[list[str]]:
        pages = self._pages("field/texts", self._nodes[rows], abstracts=abstracts)
        return (page["texts"] for page in pages)

    def _linked_nodes(self, kind: str) -> tuple[np.ndarray, np.ndarray]:
        """For each link, the row of its paper and the node at its other end."""
        lengths, nodes = [], [np.empty(0, int)]
        for page in self._pages("field/links", self._nodes, kind=kind):
            lengths += map(len, page["links"])
            nodes.append(np.fromiter(chain.from_iterable(page["links"]), int))
        return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths), np.concatenate(nodes)

    def _matrix(self, rows: np.ndarray, columns: np.ndarray, width: int) -> csr_array:
        """Of ones, even if a paper has a link twice."""
        entries = np.ones(len(rows), bool), (rows, columns)
        return csr_array(entries, (len(self._nodes), width)).astype(np.int32)

    def _pages(self, query: str, nodes: np.ndarray, **parameters: Any) -> Iterator[Row]:
        """The query's columns for each page, in the order of `nodes`."""
        wanted = nodes.tolist()
        pages = self.graph.read_pages(query, "nodes", wanted, **parameters)
        for asked, page in zip(batches(wanted, PAGE_PAPERS), pages, strict=True):
            if page["nodes"] != asked:
                place_of = {node: place for place, node in enumerate(page["nodes"])}
                if place_of.keys() != set(asked):
                    raise BusyError("The papers changed while they were being read. Try again.")
                page = {name: [page[name][place_of[node]] for node in asked] for name in page}
            yield page
