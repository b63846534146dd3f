"""Each paper's nearest papers by content, without comparing every pair of a large corpus."""

import numpy as np
from scipy.linalg import eigh

from ...core.kept_arrays import Rows, empty_rows
from ...core.workers import in_threads
from ..arrays.kmeans import kmeans
from ..arrays.vectors import (
    blocks,
    fill_rows,
    nearest,
    passing,
    rows_by_label,
    spread,
    stack_into,
    totals,
    unit,
)
from .content import Content

DIMENSIONS = 160
# Meaning counts for more here than in the content. Else titles on any subject are look-alikes
# for sharing a word such as "design".
MEANING_STRETCH = 2
CELL = 1500  # A large corpus is cut into cells of about this many related papers.
PROBES = 4  # The cells that a paper searches. With one, clusters would follow the cells' borders.
SAMPLE = 30_000

Search = tuple[np.ndarray, np.ndarray]
"""Some papers, and the papers of a cell that they search."""


def lookalikes(content: Content, count: int) -> tuple[np.ndarray, np.ndarray]:
    """(n, count) each paper's nearest others, the nearest first, and their cosines.

    Where a paper has too few, the cosines are 0.
    """
    n = len(content.vectors)
    vectors = _shortened(content)
    places, cosines = np.zeros((n, count), np.int32), np.zeros((n, count), np.float32)
    jobs = _searches(vectors)
    results = in_threads(_search, ((vectors[rows], vectors[cell]) for rows, cell in jobs), count)
    for (rows, cell), (in_cell, values) in zip(jobs, results, strict=True):
        found = cell[in_cell]
        values = np.where(found == rows[:, None], 0, values)  # No paper is its own look-alike.
        found, values = np.hstack([places[rows], found]), np.hstack([cosines[rows], values])
        best = np.argsort(-values, axis=1, kind="stable")[:, :count]
        places[rows] = np.take_along_axis(found, best, axis=1)
        cosines[rows] = np.take_along_axis(values, best, axis=1)
    return places, cosines


def _shortened(content: Content) -> Rows:
    """Unit vectors of `DIMENSIONS`."""
    n, size = content.vectors.shape
    stretch = np.where(np.arange(size) < content.words, 1, MEANING_STRETCH).astype(np.float32)
    sample = content.vectors[spread(n, SAMPLE)] * stretch
    axes = stretch[:, None] * eigh(sample.T @ sample)[1][:, -DIMENSIONS:]
    return fill_rows(empty_rows(n, axes.shape[1]), lambda rows: unit(content.vectors[rows] @ axes))


def _search(job: tuple[np.ndarray, np.ndarray], count: int) -> tuple[np.ndarray, np.ndarray]:
    papers, cell = job
    return nearest(papers, cell, min(count + 1, len(cell)))


def _searches(vectors: Rows) -> list[Search]:
    known = np.flatnonzero(np.hstack([[], *(part.any(axis=1) for part in passing(vectors))]))
    probes = _nearest_cells(vectors, known)
    k = int(probes.max(initial=0)) + 1
    cells = [known[rows] for rows in rows_by_label(probes[:, 0], k)]
    return [
        # Thousands of like papers can fill one cell. A part of it holds enough of them.
        (known[rows[part]], cell[: PROBES * CELL])
        for probe in probes.T
        for rows, cell in zip(rows_by_label(probe, k), cells, strict=True)
        for part in blocks(len(rows), CELL)
        if len(cell)
    ]


def _nearest_cells(vectors: Rows, known: np.ndarray) -> np.ndarray:
    """(known, probes) the cells that each of these papers searches, its own first."""
    n = len(known)
    if n <= PROBES * CELL:
        return np.zeros((n, 1), np.int32)
    k = n // CELL + 1
    sample = vectors[known[spread(n, 100 * k)]]
    centres = unit(totals(sample, kmeans(sample, k, np.random.default_rng(0), rounds=5), k))
    ranked = in_threads(_rank_cells, (vectors[known[part]] for part in blocks(n)), centres)
    return stack_into(np.empty((n, PROBES), np.int32), ranked)


def _rank_cells(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    cells, cosines = nearest(vectors, centres, PROBES)
    return np.take_along_axis(cells, np.argsort(-cosines, axis=1), axis=1)
