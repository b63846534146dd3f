"""Finds room for names on the map: on their own dots, or else with a line that leads to them.

The map is cut into square cells, and every cell is tried as a name's centre. Names are anchored
to the map's coordinates, so on a wider or zoomed map each covers a part of the same area.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape

import numpy as np
from scipy import ndimage

from .common import Settings, anchor, literal

CELL = 5  # pixels
FEW_NAMES = 20
LINE_LETTERS = 20
OWN_SHARE = 0.7  # Of the dots under a name with no line, at least so many are its own.
CORE = (5, 3)  # The cells in a name's middle, which it still covers on a much wider map.
LONGEST_LINE = 30  # cells
LINES_TRIED = 200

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
    board = _Board(dots, corners, canvas)
    font, most_lines = (13, 3) if len(labels) <= FEW_NAMES else (12, 2)
    owners = [(label, own) for label in labels if (own := board.count(dots[label.own])).any()]
    hearts = [board.heart(own) for _, own in owners]
    placed = []
    for (label, own), heart in zip(owners, hearts, strict=True):
        text = literal(label.text, LINE_LETTERS, most_lines)
        others = [other for other in hearts if other != heart] if len(labels) <= FEW_NAMES else []
        if not (found := board.place(_cells_covered(text, font), own, heart, others)):
            continue
        centre, needs_line = found
        (x, y), ink = board.position(centre), _ink(label.colour)
        name = {
            "text": anchor(label.href, text),
            "font": {"size": font, "color": ink, "weight": 600},
        }
        where = _led_to(board.position(heart), x, y, ink) if needs_line else _at(x, y)
        placed.append(name | where)
    return placed


class _Board:
    """The map's cells: how many dots each has, and whether a name or a line has taken it."""

    def __init__(self, dots: np.ndarray, corners: np.ndarray, canvas: np.ndarray) -> None:
        self._corners, self._shape = corners, (canvas // CELL).astype(int)
        self._cells = np.indices(self._shape.tolist())
        self._dots = self.count(dots)
        self._taken = np.zeros(self._shape)

    def count(self, positions: np.ndarray) -> np.ndarray:
        x, y = positions.T
        return np.histogram2d(x, y, self._shape.tolist(), self._corners.T.tolist())[0]

    def position(self, cell: Cell) -> list[float]:
        low, high = self._corners
        return (low + (np.add(cell, 0.5) / self._shape) * (high - low)).tolist()

    def heart(self, own: np.ndarray) -> Cell:
        """The cell with some of these dots where they most outnumber the others nearby."""
        lead = ndimage.gaussian_filter(2 * own - self._dots, 2) + ndimage.gaussian_filter(own, 6)
        return self._cheapest(np.where(own > 0, -lead, np.inf))

    def place(
        self, size: Cell, own: np.ndarray, heart: Cell, other_hearts: list[Cell]
    ) -> tuple[Cell, bool] | None:
        """Take the best room of this size. Returns its centre, and whether it needs a line."""
        blocked = self._taken.copy()
        for cell in other_hearts:
            blocked[cell] = 1
        free = _sums(blocked, size, outside=1) == 0
        mine, everyone = _sums(own, size), _sums(self._dots, size)
        core = _sums(own, CORE)
        on_own = (core > 0) & (core >= OWN_SHARE * _sums(self._dots, CORE))
        on_own &= mine >= OWN_SHARE * everyone
        distance = np.hypot(*(self._cells - np.reshape(heart, (2, 1, 1)))) / LONGEST_LINE
        hidden = mine / own.sum()

        # Better a line than a name that hides most of its dots, or lies on a few strays.
        costs = np.where(
            free & on_own & (hidden < 0.7) & (distance < 0.6), distance + hidden, np.inf
        )
        if np.isfinite(costs).any():
            return self._take(self._cheapest(costs), size), False

        at_heart = np.zeros(self._shape)
        at_heart[heart] = 1
        line_shows = _sums(at_heart, (size[0] + 4, size[1] + 4)) == 0
        covered = _sums((self._dots > 0).astype(float), size) / np.prod(size)
        costs = np.where(free & line_shows & (distance < 1), distance + 3 * covered, np.inf)
        for _ in range(min(LINES_TRIED, np.isfinite(costs).sum())):
            centre = self._cheapest(costs)
            line = tuple(np.linspace(centre, heart, 2 * LONGEST_LINE).round().astype(int).T)
            if not self._taken[line].any():
                self._taken[line] = 1
                return self._take(centre, size), True
            costs[centre] = np.inf
        return None

    def _take(self, centre: Cell, size: Cell) -> Cell:
        (x, y), (half_width, half_height) = centre, np.floor_divide(size, 2)
        self._taken[x - half_width : x + half_width + 1, y - half_height : y + half_height + 1] = 1
        return centre

    def _cheapest(self, costs: np.ndarray) -> Cell:
        return divmod(int(costs.argmin()), int(self._shape[1]))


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
