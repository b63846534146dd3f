"""Each paper's nearest papers by content, without comparing every pair of a large corpus."""

from functools import partial

import numpy as np
from scipy.linalg import eigh

from ...core.workers import in_threads
from ..arrays.kmeans import kmeans
from ..arrays.vectors import (
    blocks,
    fill_rows,
    nearest,
    rows_by_label,
    spread,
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
    n, size = content.vectors.shape
    stretch = np.where(np.arange(size) < content.words, 1, MEANING_STRETCH).astype(np.float32)
    sample = content.vectors[spread(n, SAMPLE)] * stretch
    axes = stretch[:, None] * eigh(sample.T @ sample)[1][:, -DIMENSIONS:]
    vectors = np.empty((n, axes.shape[1]), np.float32)
    fill_rows(vectors, partial(_project, content.vectors, axes))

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


def _project(vectors: np.ndarray, axes: np.ndarray, rows: slice) -> np.ndarray:
    return unit(vectors[rows] @ axes)


def _search(job: tuple[np.ndarray, np.ndarray], count: int) -> tuple[np.ndarray, np.ndarray]:
    papers, cell = job
    return nearest(papers, cell, min(count + 1, len(cell)))


def _searches(vectors: np.ndarray) -> list[Search]:
    known = np.flatnonzero(vectors.any(axis=1))
    probes = _nearest_cells(vectors[known])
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


def _nearest_cells(vectors: np.ndarray) -> np.ndarray:
    """(n, probes) the cells that each paper searches, its own first."""
    n = len(vectors)
    if n <= PROBES * CELL:
        return np.zeros((n, 1), np.int32)
    k = n // CELL + 1
    sample = vectors[spread(n, 100 * k)]
    centres = unit(totals(sample, kmeans(sample, k, np.random.default_rng(0), rounds=5), k))
    return fill_rows(np.empty((n, PROBES), np.int32), partial(_rank_cells, vectors, centres))


def _rank_cells(vectors: np.ndarray, centres: np.ndarray, rows: slice) -> np.ndarray:
    cells, cosines = nearest(vectors[rows], centres, PROBES)
    return np.take_along_axis(cells, np.argsort(-cosines, axis=1), axis=1)
