"""The vectors that a run clustered, kept so that an edit need not compare the papers again."""

from collections.abc import Sequence

import numpy as np

from ...clustering.arrays.vectors import blocks, unit
from ...clustering.lineage import hash_ids, rows_among
from ..connection import Graph, Transaction
from .arrays import read_arrays, write_arrays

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
    arrays = read_arrays(graph, run, PREFIX)
    pages = range(int(arrays.get(f"{PREFIX}pages", 0)))
    if not pages:
        return np.zeros((len(ids), 1), np.float32), np.zeros(len(ids), bool)
    papers = np.concatenate([arrays[f"{PREFIX}papers.{page}"] for page in pages])
    values = np.concatenate([arrays[f"{PREFIX}values.{page}"] for page in pages])
    rows = rows_among(hash_ids(ids), papers)
    known = rows >= 0
    return unit(values[rows].astype(np.float32) * known[:, None]), known
