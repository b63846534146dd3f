"""Finds room for names on the map: on their own dots, or else with a line that leads to them.

The map is cut into square cells, and those near a name's dots are tried as its centre. Names
are anchored to the map's coordinates, so on a wider or zoomed map each covers less of that area.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from .common import Settings, anchor, literal

CELL = 5  # pixels
FEW_NAMES = 20
LINE_LETTERS = 20
OWN_SHARE = 0.7  # Of the dots under a name with no line, at least so many are its own.
CORE = (5, 3)  # The cells in a name's middle, which it still covers on a much wider map.
LONGEST_LINE = 30  # cells
LINES_TRIED = 200
HEARTS_TRIED = 200

Cell = tuple[int, int]


@dataclass(frozen=True)
class Label:
    text: str
    href: str
    colour: str
    own: np.ndarray
    """Which of the dots are its papers."""


def annotations(
    labels: Sequence[Label], dots: np.ndarray, corners: np.ndarray, canvas: np.ndarray
) -> list[Settings]:
    """`corners` of the view span `canvas` pixels. A name that finds no room is left out."""
    if not labels:
        return []
    board = _Board(dots, corners, canvas)
    font, most_lines = (13, 3) if len(labels) <= FEW_NAMES else (12, 2)
    hearts = [(label, heart) for label in labels if (heart := board.heart(label.own))]
    if len(labels) <= FEW_NAMES:
        board.keep_clear([heart for _, heart in hearts])
    placed = []
    for label, heart in hearts:
        text = literal(label.text, LINE_LETTERS, most_lines)
        if not (found := board.place(_cells_covered(text, font), label.own, heart)):
            continue
        centre, needs_line = found
        (x, y), ink = board.position(centre), _ink(label.colour)
        look = {"size": font, "color": ink, "weight": 600}
        where = _led_to(board.position(heart), x, y, ink) if needs_line else _at(x, y)
        placed.append({"text": anchor(label.href, text), "font": look} | where)
    return placed


class _Board:
    """The map's cells: how many dots each has, and whether a name or a line has taken it."""

    def __init__(self, dots: np.ndarray, corners: np.ndarray, canvas: np.ndarray) -> None:
        self._corners, self._shape = corners, (canvas // CELL).astype(int)
        self._spots = (dots - corners[0]) / (corners[1] - corners[0]) * self._shape
        self._in_view = ((self._spots >= 0) & (self._spots < self._shape)).all(axis=1)
        self._tree = KDTree(self._spots)
        self._dots = self._count(self._in_view)
        self._taken = np.zeros(self._shape)
        self._hearts = np.zeros(self._shape)

    def position(self, cell: Cell) -> list[float]:
        low, high = self._corners
        return (low + (np.add(cell, 0.5) / self._shape) * (high - low)).tolist()

    def heart(self, own: np.ndarray) -> Cell | None:
        """The cell of the dot that has most of its own kind around it, and fewest others."""
        spots = self._spots[own & self._in_view]
        if not len(spots):
            return None
        spots = spots[:: len(spots) // HEARTS_TRIED + 1]
        _, nearest = self._tree.query(spots, range(1, min(12, len(own)) + 1))
        crowd = np.exp(-cdist(spots, spots, "sqeuclidean") / (2 * 8**2)).sum(axis=1)
        x, y = spots[np.argmax(crowd * own[nearest].mean(axis=1))]
        return int(x), int(y)

    def keep_clear(self, hearts: list[Cell]) -> None:
        """Only its own name may cover each of these."""
        for heart in hearts:
            self._hearts[heart] = 1

    def place(self, size: Cell, own: np.ndarray, heart: Cell) -> tuple[Cell, bool] | None:
        """Take the best room of this size. Returns its centre, and whether it needs a line."""
        reach = LONGEST_LINE + np.array(size) // 2
        low, high = np.maximum(heart - reach, 0), np.minimum(heart + reach + 1, self._shape)
        near = np.s_[low[0] : high[0], low[1] : high[1]]
        mine, everyone = self._count(own & self._in_view)[near], self._dots[near]
        x, y = np.mgrid[near]
        right, up = x - heart[0], y - heart[1]
        distance = np.hypot(right, up) / LONGEST_LINE
        blocked = self._taken[near] + self._hearts[near] * (distance > 0)
        free = _sums(blocked, size, outside=1) == 0

        under, core = _sums(mine, size), _sums(mine, CORE)
        on_own = (core > 0) & (core >= OWN_SHARE * _sums(everyone, CORE))
        on_own &= under >= OWN_SHARE * _sums(everyone, size)
        # Better a line than a name that hides most of its dots, or lies on a few strays.
        hidden = under / own.sum()
        suits = free & on_own & (hidden < 0.75) & (distance < 0.6)
        if suits.any():
            best = np.where(suits, distance + 0.4 * hidden, np.inf).argmin()
            return self._take((int(x.flat[best]), int(y.flat[best])), size), False

        line_shows = (abs(right) > size[0] // 2 + 2) | (abs(up) > size[1] // 2 + 2)
        covered = _sums((everyone > 0).astype(float), size) / np.prod(size)
        suits = free & line_shows & (distance < 1)
        order = np.argsort((distance + 4 * covered)[suits])[:LINES_TRIED]
        for centre in zip(x[suits][order].tolist(), y[suits][order].tolist(), strict=True):
            line = tuple(np.linspace(centre, heart, 2 * LONGEST_LINE).round().astype(int).T)
            if not self._taken[line].any():
                self._taken[line] = 1
                return self._take(centre, size), True
        return None

    def _count(self, chosen: np.ndarray) -> np.ndarray:
        counts = np.zeros(self._shape)
        np.add.at(counts, tuple(self._spots[chosen].astype(int).T), 1)
        return counts

    def _take(self, centre: Cell, size: Cell) -> Cell:
        (x, y), (half_width, half_height) = centre, np.floor_divide(size, 2)
        self._taken[x - half_width : x + half_width + 1, y - half_height : y + half_height + 1] = 1
        return centre


def _sums(grid: np.ndarray, size: Cell, outside: int = 0) -> np.ndarray:
    """For each cell, the sum over a box of this size around it."""
    means = ndimage.uniform_filter(grid, size, mode="constant", cval=outside)
    return np.rint(means * np.prod(size))


def _cells_covered(text: str, font: int) -> Cell:
    """The width and height of a name with a small margin. Both are odd, so it has a centre."""
    lines = unescape(text.replace("<br>", "\n")).split("\n")
    width = font * max(sum(map(_letter_width, line)) for line in lines) + 8
    height = 1.3 * font * len(lines) + 5
    return int(np.ceil(width / CELL)) | 1, int(np.ceil(height / CELL)) | 1


def _letter_width(letter: str) -> float:
    """As a share of the font's size, in semibold Source Sans. It errs on the wide side."""
    if unicodedata.east_asian_width(letter) in "WF" or letter in "…—@%":
        return 1.0
    if letter in "mwMW" or not letter.isascii():
        return 0.86
    return 0.35 if letter in " ,.:;'-()Iijlft" else 0.68 if letter.isupper() else 0.56


def _at(x: float, y: float) -> Settings:
    return {"x": x, "y": y, "showarrow": False}


def _led_to(target: list[float], x: float, y: float, ink: str) -> Settings:
    """Plotly puts the text at the tail of an arrow. Head 6 is a dot."""
    tail = {"ax": x, "ay": y, "axref": "x", "ayref": "y"}
    arrow = {"showarrow": True, "arrowhead": 6, "arrowwidth": 1.2, "arrowcolor": ink}
    return {"x": target[0], "y": target[1]} | tail | arrow


def _ink(colour: str) -> str:
    """The colour, darkened until it reads well as text."""
    channels = np.array(list(bytes.fromhex(colour[1:])))
    darker = channels * min(1, 72 / (channels @ [0.3, 0.59, 0.11]))
    return "#" + bytes(darker.astype(np.uint8)).hex()
