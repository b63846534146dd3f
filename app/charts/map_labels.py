"""Finds room for names on the map: near their place, off the dots, and never on one another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...graph.connection import Row
from .common import anchor, literal

CELL = 5
REACH = 70
"""How far a name may move, in pixels."""

_STEPS = np.mgrid[-REACH : REACH + 1 : CELL, -REACH : REACH + 1 : CELL].reshape(2, -1).T
_STEPS = _STEPS[np.hypot(*_STEPS.T) <= REACH]


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    href: str
    colour: str
    dots: np.ndarray
    """The positions of its own papers."""


def annotations(
    labels: Sequence[Label], dots: np.ndarray, corners: np.ndarray, canvas: np.ndarray
) -> Iterator[Row]:
    """`corners` of the view span `canvas` pixels. A name that finds no room is left out."""

    def pixels(positions: np.ndarray) -> np.ndarray:
        return (positions - corners[0]) / (corners[1] - corners[0]) * canvas

    def filled(positions: np.ndarray) -> np.ndarray:
        x, y = pixels(positions).T
        return np.histogram2d(x, y, cells.tolist(), [(0, n * CELL) for n in cells])[0] > 0

    cells = (canvas // CELL).astype(int)
    any_dot, taken = filled(dots), np.zeros(cells, bool)
    font, most_lines = (14, 3) if len(labels) <= 20 else (12, 2)
    for label in labels:
        text = literal(label.text, 22, most_lines)
        lines = text.split("<br>")
        half = np.array([0.25 * font * max(map(len, lines)), 0.62 * font * len(lines)]) + 2
        place = pixels(np.array([label.x, label.y]))
        centres = np.clip(place + _STEPS, half, canvas - half)
        low = np.clip((centres - half) // CELL, 0, cells).astype(int)
        high = np.clip((centres + half) // CELL + 1, 0, cells).astype(int)
        own, area = filled(label.dots), (high - low).prod(axis=1).clip(1)
        # A name must not hide most of its own dots, nor seem to belong to other ones.
        costs = (
            2 * _box_sums(own, low, high) / max(own.sum(), 1)
            + np.minimum(5 * _box_sums(any_dot & ~own, low, high) / area, 1)
            + np.hypot(*((centres - place) * [1.2, 1]).T) / REACH
        )
        costs[_box_sums(taken, low, high) > 0] = np.inf
        best = int(costs.argmin())
        if costs[best] < (4 if len(labels) <= 20 else 1.6):
            taken[low[best, 0] : high[best, 0], low[best, 1] : high[best, 1]] = True
            yield {
                "x": label.x,
                "y": label.y,
                "xshift": float(centres[best, 0] - place[0]),
                "yshift": float(centres[best, 1] - place[1]),
                "text": anchor(label.href, text),
                "showarrow": False,
                "font": {"size": font, "color": _ink(label.colour), "weight": 600},
            }


def _box_sums(grid: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    sums = np.pad(grid.cumsum(axis=0).cumsum(axis=1), (1, 0))
    (left, bottom), (right, top) = low.T, high.T
    return sums[right, top] - sums[left, top] - sums[right, bottom] + sums[left, bottom]


def _ink(colour: str) -> str:
    """The colour, darkened until it reads well as text."""
    channels = np.array(list(bytes.fromhex(colour[1:])))
    darker = channels * min(1, 72 / (channels @ [0.3, 0.59, 0.11]))
    return "#" + bytes(darker.astype(np.uint8)).hex()
