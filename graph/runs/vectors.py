"""The vectors that a run clustered, kept so that an edit need not compare the papers again."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...clustering.arrays.vectors import blocks, unit
from ...clustering.lineage import hash_ids
from ...core.errors import BusyError
from ..connection import Graph, Transaction
from .arrays import read_array, write_arrays

PREFIX = "vectors."
PAGE_PAPERS = 50_000


def write_vectors(graph: Graph, run: int, ids: Sequence[str], vectors: np.ndarray) -> None:
    """One byte for each dimension. The count of pages goes last, and shows that all are there."""

    def store(arrays: dict[str, np.ndarray]) -> None:
        def write(tx: Transaction) -> None:
            write_arrays(tx, run, {PREFIX + name: array for name, array in arrays.items()})

        graph.transaction(write)

    graph.write("arrays/delete", run=run, prefix=PREFIX)
    pages = blocks(len(ids), PAGE_PAPERS)
    for page, rows in enumerate(pages):
        largest = np.abs(vectors[rows]).max(axis=1, keepdims=True, initial=1e-9)
        values = np.round(127 * vectors[rows] / largest).astype(np.int8)
        store({f"papers.{page}": hash_ids(ids[rows]), f"values.{page}": values})
    store({"pages": np.array(len(pages))})


def read_vectors(graph: Graph, run: int, ids: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """These papers' unit vectors, and which of them the run has. The others get zeros."""
    wanted, known = hash_ids(ids), np.zeros(len(ids), bool)
    vectors = np.zeros((len(ids), 1), np.float32)
    for papers, values in _pages(graph, run):
        if not known.any():
            vectors = np.zeros((len(ids), values.shape[1]), np.float32)
        order = np.argsort(papers)
        rows = order[np.searchsorted(papers[order], wanted) % len(papers)]
        here = papers[rows] == wanted
        vectors[here], known[here] = unit(values[rows[here]].astype(np.float32)), True
    return vectors, known


def _pages(graph: Graph, run: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The hashes of a page's papers, and their vectors. Only one page is held at a time."""
    pages = read_array(graph, run, f"{PREFIX}pages")
    for page in range(0 if pages is None else int(pages)):
        papers = read_array(graph, run, f"{PREFIX}papers.{page}")
        values = read_array(graph, run, f"{PREFIX}values.{page}")
        if papers is None or values is None:
            raise BusyError("The run changed while it was being read. Try again.")
        yield papers, values
