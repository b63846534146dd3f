"""Reads papers and their citation neighbourhoods, a page of columns at a time."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...clustering.arrays.vectors import blocks
from ...clustering.corpus import NO_TEXTS, PAGE, Corpus, Page
from ...core.errors import BusyError
from ...core.kept_arrays import SparseRows, keep_sparse, stack_sparse
from ...core.progress import Advance, stage
from ...core.scratch import KeptColumn, KeptList, Scratch
from ...core.workers import in_threads, is_on_dask
from ..connection import PAGE_PAPERS, READERS, Graph, Row
from ..handle import GraphHandle

LinkPage = tuple[csr_array, np.ndarray]
"""Some papers × the nodes that they link to, and the ascending numbers of those nodes."""


class PaperReader:
    """Reads columns about one list of papers: the named ones, or all that are not excluded.

    They come in the order of their ids. Pages name papers by Neo4j's node numbers, which are far
    cheaper than ids to look up and send.
    """

    def __init__(self, graph: Graph, ids: Sequence[str] | None = None) -> None:
        self._database = GraphHandle(graph)
        self.ids: list[str] = []
        nodes = [np.empty(0, np.int64)]
        for page in _all(graph) if ids is None else graph.read("corpus/named", ids=list(ids)):
            self.ids += page["ids"]
            nodes.append(np.array(page["nodes"], np.int64))
        self._nodes = np.concatenate(nodes)

    def corpus(self) -> Corpus:
        """A large one waits in scratch files. With Dask, its texts stay in Neo4j."""
        with stage(f"Reading {len(self.ids):,} papers", 3 * len(self.ids)) as advance:
            texts = self._stored_texts(advance) if is_on_dask() else self._kept_texts(advance)
            links = {"citations": self.citations(advance), "references": self._references(advance)}
        return Corpus.of(self.ids, **texts, **links)

    def labels(self) -> list[str]:
        """Each paper's known class, or an empty string."""
        return [label for page in self._texts(["labels"]) for label in page["labels"]]

    def citations(self, advance: Advance = lambda _: None) -> csr_array:
        order = np.argsort(self._nodes)
        known, n = self._nodes[order], len(order)

        def among_papers(links: csr_array, targets: np.ndarray) -> csr_array:
            places = np.minimum(known.searchsorted(targets), n - 1)
            inside = np.flatnonzero(known[places] == targets)
            return _in_columns(links[:, inside], order[places[inside]], n)

        pages = self._links("corpus/citations", advance)
        return stack_sparse((among_papers(*page) for page in pages), n)

    def _references(self, advance: Advance) -> SparseRows:
        pages = KeptList[LinkPage](Scratch())
        for page in self._links("corpus/references", advance):
            pages.extend([page])
        works = _distinct([np.empty(0, np.int64), *(targets for _, targets in pages)])
        # Node numbers depend on the load order, so the works are sorted by a hash of their citers.
        fingerprints = np.zeros(len(works), np.int64)
        marks = np.random.default_rng(0).integers(2**40, size=len(self.ids))
        for rows, (links, targets) in zip(blocks(len(marks), PAGE_PAPERS), pages, strict=True):
            fingerprints[works.searchsorted(targets)] += links.T.astype(np.int64) @ marks[rows]
        columns = fingerprints  # Overwritten, to save memory.
        columns[np.argsort(fingerprints)] = np.arange(len(works), dtype=np.int32)
        parts = (
            _in_columns(links, columns[works.searchsorted(targets)], len(works))
            for links, targets in pages
        )
        return keep_sparse(parts, len(works))

    def _kept_texts(self, advance: Advance) -> dict[str, Any]:
        columns = {name: KeptColumn(empty) for name, empty in NO_TEXTS.items()}
        for page in self._texts(list(columns)):
            for name, column in columns.items():
                column.extend(page[name])
            advance(len(page["titles"]))
        return columns

    def _stored_texts(self, advance: Advance) -> dict[str, Any]:
        advance(len(self.ids))
        columns = {name: _StoredColumn(self._database, self._nodes, name) for name in NO_TEXTS}
        return {**columns, "stored_page": self._page}

    def _page(self, rows: np.ndarray, columns: Sequence[str]) -> Page:
        return partial(_read_texts, self._nodes[rows], self._database, columns)

    def _texts(self, columns: Sequence[str]) -> Iterator[Row]:
        pages = (self._nodes[rows] for rows in blocks(len(self.ids), PAGE))
        return in_threads(_read_texts, pages, self._database, columns, threads=READERS)

    def _links(self, query: str, advance: Advance) -> Iterator[LinkPage]:
        pages = (self._nodes[rows] for rows in blocks(len(self.ids), PAGE_PAPERS))
        for links, targets in in_threads(
            _read_links, pages, self._database, query, threads=READERS
        ):
            advance(links.shape[0])
            yield links, targets


class _StoredColumn(Sequence[Any]):
    """A column of text that stays in Neo4j. It is quick to go through only in order."""

    def __init__(self, database: GraphHandle, nodes: np.ndarray, name: str) -> None:
        self._database, self._nodes, self._name = database, nodes, name
        self._latest: tuple[int, list[Any]] = -1, []

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, row: Any) -> Any:
        if not 0 <= row < len(self):
            raise IndexError(row)
        start = row - row % PAGE
        if self._latest[0] != start:
            page = _read_texts(self._nodes[start : start + PAGE], self._database, [self._name])
            self._latest = start, page[self._name]
        return self._latest[1][row - start]


def _all(graph: Graph) -> Iterator[Row]:
    after = ""
    while (page := graph.read("corpus/page", after=after, limit=50_000)[0])["ids"]:
        yield page
        after = page["ids"][-1]


def read_text_columns(graph: Graph, nodes: list[int], columns: Collection[str]) -> Row:
    """These columns of the papers with these node numbers."""
    page = graph.read("corpus/texts", nodes=nodes, columns=list(columns))[0]
    if page["nodes"] != nodes:
        raise BusyError("Papers were removed while they were being read. Try again.")
    return {name: page[name] for name in columns}


def _read_texts(nodes: np.ndarray, database: GraphHandle, columns: Sequence[str]) -> Row:
    with database.open() as graph:
        return read_text_columns(graph, nodes.tolist(), columns)


def _read_links(nodes: np.ndarray, database: GraphHandle, query: str) -> LinkPage:
    with database.open() as graph:
        page = graph.read(query, nodes=nodes.tolist())[0]
    targets, columns = np.unique(np.array(page["targets"], np.int64), return_inverse=True)
    ends = np.array(page["sources"], np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(columns), np.float32), ends), (len(nodes), len(targets))), targets


def _in_columns(links: csr_array, columns: np.ndarray, width: int) -> csr_array:
    """A page's links, with each target in its column of the whole corpus."""
    entries = links.data, columns.astype(np.int32)[links.indices], links.indptr
    return csr_array(entries, (links.shape[0], width)).sorted_indices()


def _distinct(parts: list[np.ndarray]) -> np.ndarray:
    """`np.unique` of them all, without its copies. The list is emptied."""
    numbers = np.concatenate(parts)
    parts.clear()
    numbers.sort()
    return numbers[np.append(True, numbers[1:] != numbers[:-1])[: len(numbers)]]
