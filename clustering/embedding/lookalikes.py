"""Each paper's nearest papers by content, without comparing every pair of a large corpus."""

import numpy as np
from scipy.linalg import eigh

from ..arrays.kmeans import kmeans
from ..arrays.vectors import (
    blocks,
    fill_rows,
    in_parallel,
    nearest,
    rows_by_label,
    spread,
    totals,
    unit,
)

DIMENSIONS = 160
CELL = 1500  # A large corpus is cut into cells of about this many related papers.
PROBES = 4  # The cells that a paper searches. With one, their borders became clusters' borders.
SAMPLE = 30_000


def lookalikes(content: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """(n, count) each paper's nearest others and their cosines, which are 0 where it has none."""
    n = len(content)
    sample = content[spread(n, SAMPLE)]
    axes = eigh(sample.T @ sample)[1][:, -DIMENSIONS:]
    vectors = np.empty((n, axes.shape[1]), np.float32)
    fill_rows(vectors, lambda rows: unit(content[rows] @ axes))
    places, cosines = np.zeros((n, count), np.int32), np.zeros((n, count), np.float32)

    def search(job: tuple[np.ndarray, np.ndarray]) -> None:
        """Update these papers' nearest with those in a cell."""
        rows, cell = job
        found, values = nearest(vectors[rows], vectors[cell], min(count + 1, len(cell)))
        values[cell[found] == rows[:, None]] = 0
        found, values = np.hstack([places[rows], cell[found]]), np.hstack([cosines[rows], values])
        best = np.argsort(-values, axis=1, kind="stable")[:, :count]
        places[rows] = np.take_along_axis(found, best, axis=1)
        cosines[rows] = np.take_along_axis(values, best, axis=1)

    known = np.flatnonzero(vectors.any(axis=1))
    probes = _nearest_cells(vectors[known])
    k = int(probes.max(initial=0)) + 1
    cells = [known[rows] for rows in rows_by_label(probes[:, 0], k)]
    for probe in probes.T:  # In one pass a paper is in one job, so no two threads write its row.
        jobs = [
            # Thousands of like papers can fill one cell. A part of it holds enough of them.
            (known[rows[part]], cell[: PROBES * CELL])
            for rows, cell in zip(rows_by_label(probe, k), cells, strict=True)
            for part in blocks(len(rows), CELL)
            if len(cell)
        ]
        in_parallel(search, jobs)
    return places, cosines


def _nearest_cells(vectors: np.ndarray) -> np.ndarray:
    """(n, probes) the cells that each paper searches, its own first."""
    n = len(vectors)
    if n <= PROBES * CELL:
        return np.zeros((n, 1), np.int32)
    k = n // CELL + 1
    sample = vectors[spread(n, 100 * k)]
    centres = unit(totals(sample, kmeans(sample, k, np.random.default_rng(0), rounds=5), k))

    def rank(rows: slice) -> np.ndarray:
        cells, cosines = nearest(vectors[rows], centres, PROBES)
        return np.take_along_axis(cells, np.argsort(-cosines, axis=1), axis=1)

    return fill_rows(np.empty((n, PROBES), np.int32), rank)
