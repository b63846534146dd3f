"""Reads papers and their citation neighbourhoods, a page of columns at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...clustering.corpus import Corpus
from ...core.errors import BusyError
from ...core.progress import stage
from ...core.scratch import KeptColumn
from ..connection import Graph, Row

TEXT_PAGE = 2_000
LISTS_OF_TEXT = ("keywords", "reference_titles", "reference_contexts")


class PaperReader:
    """Reads columns about one list of papers: the named ones, or all that are not excluded.

    They come in the order of their ids. Pages name papers by Neo4j's node numbers, which are far
    cheaper than ids to look up and send.
    """

    def __init__(self, graph: Graph, ids: Sequence[str] | None = None) -> None:
        self._graph = graph
        self.ids: list[str] = []
        self._nodes: list[int] = []
        for page in self._all() if ids is None else graph.read("corpus/named", ids=list(ids)):
            self.ids += page["ids"]
            self._nodes += page["nodes"]

    def corpus(self) -> Corpus:
        """The texts of a large one stay in scratch files."""
        with stage(f"Reading {len(self.ids):,} papers", 3 * len(self.ids)) as advance:
            texts: dict[str, Any] = {
                "words": [],
                "titles": KeptColumn(""),
                "abstracts": KeptColumn(""),
            }
            texts |= {name: KeptColumn(()) for name in LISTS_OF_TEXT}
            self._fill(texts, "corpus/texts", advance)
            links = {"citations": self.citations(advance), "references": self._references(advance)}
        return Corpus.of(self.ids, **texts, **links)

    def labels(self) -> list[str]:
        """Each paper's known class, or an empty string."""
        labels: list[str] = []
        self._fill({"labels": labels}, "corpus/labels")
        return labels

    def citations(self, advance: Callable[[int], None] = lambda _: None) -> csr_array:
        sources, targets = self._links("corpus/citations", advance)
        targets = self._rows_of(targets)
        inside = targets >= 0
        return _ones(sources[inside], targets[inside], (len(self.ids), len(self.ids)))

    def _references(self, advance: Callable[[int], None]) -> csr_array:
        sources, targets = self._links("corpus/references", advance)
        nodes, columns = np.unique(targets, return_inverse=True)
        # Node numbers depend on the load order, so the works are sorted by a hash of their citers.
        fingerprints = np.zeros(len(nodes), np.int64)
        marks = np.random.default_rng(0).integers(2**40, size=len(self.ids))
        np.add.at(fingerprints, columns, marks[sources])
        order = np.argsort(fingerprints)
        return _ones(sources, np.argsort(order)[columns], (len(self.ids), len(nodes)))

    def _all(self) -> Iterator[Row]:
        after = ""
        while (page := self._graph.read("corpus/page", after=after, limit=50_000)[0])["ids"]:
            yield page
            after = page["ids"][-1]

    def _fill(
        self, columns: dict[str, Any], query: str, advance: Callable[[int], None] = lambda _: None
    ) -> None:
        """Extend each column by the query's column of the same name."""
        nodes = []
        for page in self._graph.read_pages(query, "nodes", self._nodes, advance, page=TEXT_PAGE):
            nodes += page["nodes"]
            for name, column in columns.items():
                column.extend(page[name])
        if nodes != self._nodes:
            raise BusyError("Papers were removed while they were being read. Try again.")

    def _links(self, query: str, advance: Callable[[int], None]) -> tuple[np.ndarray, np.ndarray]:
        """The row of each link's source, and the node number of its target."""
        parts = [np.empty((2, 0), np.int64)]
        for page in self._graph.read_pages(query, "nodes", self._nodes, advance):
            parts.append(np.array([page["sources"], page["targets"]], np.int64))
        sources, targets = np.concatenate(parts, axis=1)
        return self._rows_of(sources), targets

    def _rows_of(self, nodes: np.ndarray) -> np.ndarray:
        """-1 for a node that is not one of these papers."""
        if not self._nodes:
            return nodes
        order = np.argsort(self._nodes)
        known = np.array(self._nodes)[order]
        places = np.minimum(np.searchsorted(known, nodes), len(known) - 1)
        return np.where(known[places] == nodes, order[places], -1)


def _ones(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    positions = (rows.astype(np.int32), columns.astype(np.int32))
    return csr_array((np.ones(len(rows), np.float32), positions), shape=shape)
