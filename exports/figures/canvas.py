"""The look that all figures share, and saving them. Text stays text in SVG and PDF."""

import io
import re
import warnings
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from ...analysis.layout import label_sides
from ...analysis.years import PART_MARK
from ...core.progress import log
from .fonts import DEFAULT_FONT, fonts_for

WIDTH = 7.0  # inches
DPI = 300
POINTS = 72  # An inch.
GREY = "#555555"
LINE = "#dddddd"
ACCENT = "#1F4E79"
PART_YEAR_ALPHA = 0.35
NO_FONT = (
    "Characters that no installed font has are left out. "
    "Export SVG instead, or install a font such as Noto Sans."
)

_drawing = Lock()  # matplotlib's settings are global.


def figure_bytes(draw: Callable[[], Figure], ending: str, dpi: int = DPI) -> bytes:
    settings: dict[Any, Any] = {
        "font.family": [DEFAULT_FONT, "sans-serif"],
        "font.size": 7,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "axes.linewidth": 0.6,
        "axes.axisbelow": True,
        "grid.color": LINE,
        "grid.linewidth": 0.5,
        "legend.frameon": False,
        "text.parse_math": False,
        "text.usetex": False,
        "svg.fonttype": "none",
        "pdf.fonttype": 42,  # Publishers reject the default Type 3.
    }
    file = io.BytesIO()
    with _drawing, rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # An SVG is drawn with its reader's fonts.
        figure = draw()
        lacking = _choose_fonts(figure)
        if lacking and ending != "svg":
            _leave_out(figure, lacking)
        # Measured here, since `bbox_inches="tight"` would draw the figure twice.
        figure.set_dpi(dpi if ending == "png" else POINTS)
        box = figure.get_tightbbox().padded(0.1)
        figure.savefig(file, format=ending, dpi=dpi, bbox_inches=box, facecolor="white")
    return file.getvalue()


def _choose_fonts(figure: Figure) -> set[str]:
    """Give every text the fonts that it needs. Returns the characters that no font has."""
    texts = figure.findobj(Text)
    families, lacking = fonts_for("".join(text.get_text() for text in texts))
    for text in texts:
        text.set_fontfamily([*families, "sans-serif"])
    return lacking


def _leave_out(figure: Figure, characters: set[str]) -> None:
    """Replace what would be drawn as boxes, and say so in the figure itself."""
    pattern = "[{0}][{0}\\s]*".format(re.escape("".join(characters)))
    for text in figure.findobj(Text):
        text.set_text(re.sub(pattern, "… ", text.get_text()))
    figure.text(0, 1.01, NO_FONT, color=GREY, va="bottom")
    log.warning(NO_FONT)


def name_dots(
    axes: Axes, names: Sequence[str], places: np.ndarray, radii: np.ndarray, size: float
) -> None:
    """Write each name beside its dot, if there is room. `radii` and `size` are in points."""
    points = axes.transData.transform(places) * POINTS / axes.figure.dpi
    boxes = size * np.array([(0.56 * len(name), 1.1) for name in names])
    sides, inches = label_sides(points, radii, boxes), axes.figure.dpi_scale_trans
    for name, place, radius, side in zip(names, places, radii, sides, strict=True):
        if side:
            x, y = np.multiply(side, radius + 0.5)
            shift = axes.transData + ScaledTranslation(x / POINTS, y / POINTS, inches)
            across, up = ("center", "left", "right")[side[0]], ("center", "bottom", "top")[side[1]]
            axes.text(place[0], place[1], name, size=size, ha=across, va=up, transform=shift)


def mark_years(axes: Axes, years: range, part_years: Sequence[int]) -> None:
    """Make the x axis one of whole years, counted back from the last so that it has a label."""
    ticks = MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]).tick_values(0, len(years))
    shown = years[:: -int(ticks[1] - ticks[0])]
    axes.set_xticks(shown, [f"{year}{PART_MARK * (year in part_years)}" for year in shown])
    axes.set_xlim(years[0] - 0.6, years[-1] + 0.6)
