"""The map and the timeline, as wide as a journal's page. Text stays text in SVG and PDF."""

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib import rc_context
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from ..core.errors import CiteloomError
from ..core.progress import log
from .fonts import DEFAULT_FONT, drawable, fonts_for
from .run_tables import Row, year_counts

WIDTH = 7.0  # inches
DPI = 300
NAMED_TOPICS = 72
DRAWN_PAPERS = 50_000
VECTOR_PAPERS = 5_000
LINE_INCHES = 0.125
GREY = "#555555"
NO_FONT = (
    "Characters that no installed font has are left out. "
    "Export SVG instead, or install a font such as Noto Sans."
)

_drawing = Lock()  # matplotlib's settings are global.


def figure_bytes(draw: Callable[[], Figure], ending: str) -> bytes:
    settings: dict[Any, Any] = {
        "font.family": [DEFAULT_FONT, "sans-serif"],
        "font.size": 7,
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
        figure.savefig(file, format=ending, dpi=DPI, bbox_inches="tight", facecolor="white")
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


def draw_map(clusters: Sequence[Row], positions: Sequence[np.ndarray]) -> Figure:
    """A dot for each paper. Numbers tie the topics to the legend, in greyscale too."""
    figure = Figure((WIDTH, 0.8 * WIDTH))
    axes = figure.add_axes((0, 0, 1, 1), aspect="equal", anchor="S", xmargin=0.02, ymargin=0.02)
    axes.set_axis_off()
    owners = np.repeat(np.arange(len(clusters)), [len(dots) for dots in positions])
    drawn = np.random.default_rng(0).permutation(len(owners))[:DRAWN_PAPERS]
    axes.scatter(
        *np.vstack(positions)[drawn].T,
        s=np.clip(500 / np.sqrt(len(drawn)), 1, 40),
        c=to_rgba_array([cluster["colour"] for cluster in clusters], 0.75)[owners[drawn]],
        linewidths=0,
        rasterized=len(drawn) > VECTOR_PAPERS,
    )
    named, notes = _largest(clusters)
    for cluster in named:
        badge = {"boxstyle": "circle,pad=0.25", "fc": "#ffffffdd", "ec": cluster["colour"]}
        size = 8 if len(named) <= 24 else 5.5
        x, y = np.median(positions[clusters.index(cluster)], axis=0)
        axes.text(x, y, str(cluster["topic"]), ha="center", va="center", size=size, bbox=badge)
    if len(drawn) < len(owners):
        notes.append(f"A random {len(drawn):,} of {len(owners):,} papers are drawn.")
    columns, length = (2, 50) if len(named) <= 24 else (3, 36)
    figure.legend(
        [Line2D([], [], marker="o", linestyle="", color=c["colour"]) for c in named],
        [f"{_caption(c, length)} ({c['size']:,})" for c in named],
        title=" ".join(notes) or None,
        fontsize=7 if columns == 2 else 6,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=columns,
        frameon=False,
        handletextpad=0.2,
        columnspacing=1,
    )
    return figure


def draw_timeline(clusters: Sequence[Row]) -> Figure:
    """A row of yearly bars for each topic, all on one scale, the oldest topic first."""
    named, notes = _largest([cluster for cluster in clusters if year_counts(cluster)])
    if not named:
        raise CiteloomError(
            "No paper has a year, so there is no timeline. Load papers with their years."
        )
    named.sort(key=lambda c: np.average(c["years"], weights=c["year_counts"]))
    years = np.concatenate([np.repeat(c["years"], c["year_counts"]) for c in named])
    # A few very old papers would squeeze all the others into a corner.
    low, high = np.quantile(years, [0.005, 0.995])
    shown = years[(years >= low - 10) & (years <= high + 10)]
    first, last = shown.min(), shown.max()
    if len(shown) < len(years):
        notes.append(f"Not shown: {len(years) - len(shown):,} from outside {first}–{last}.")
    peak = max(max(cluster["year_counts"]) for cluster in named)
    captions = [_caption(cluster, 48) for cluster in named]
    least_row = LINE_INCHES * max(caption.count("\n") + 1 for caption in captions)
    figure = Figure((WIDTH, max(np.clip(0.3 * len(named), 1.2, 9), least_row * len(named))))
    axes = figure.add_axes((0.38, 0, 0.62, 1), xlim=(first - 0.6, last + 0.6))
    rows = np.arange(len(named))[::-1]
    for row, cluster, caption in zip(rows, named, captions, strict=True):
        heights = 0.9 * np.array(cluster["year_counts"]) / peak
        axes.bar(cluster["years"], heights, 0.85, row, color=cluster["colour"])
        axes.axhline(row, color="#cccccc", linewidth=0.4)
        # Tick labels would be made afresh when the figure is drawn, without their fonts.
        place = {"transform": axes.get_yaxis_transform(), "ha": "right", "va": "center"}
        axes.text(-0.01, row + 0.4, caption, **place)
    axes.set(ylim=(0, len(named)), yticks=[])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.xaxis.set_major_formatter("{x:.0f}")
    axes.tick_params(color=GREY)
    axes.spines[:].set_visible(False)
    axes.set_xlabel("\n".join([f"Papers a year. The tallest bar is {peak:,}.", *notes]), color=GREY)
    return figure


def _largest(clusters: Sequence[Row]) -> tuple[list[Row], list[str]]:
    """The topics that there is room to name, by number, and a note if that is not all."""
    largest = sorted(clusters, key=lambda cluster: -cluster["size"])[:NAMED_TOPICS]
    note = f"The {NAMED_TOPICS} largest of {len(clusters):,} topics are listed."
    return sorted(largest, key=lambda c: c["topic"]), [note] * (len(clusters) > NAMED_TOPICS)


def _caption(cluster: Row, width: int) -> str:
    """The topic's number and whole name, in lines of `width` letters."""
    name = drawable(cluster["name"])
    if name == f"Topic {cluster['topic']}":
        return name
    if any(east_asian_width(letter) in "WF" for letter in name):
        width //= 2
    return textwrap.fill(f"{cluster['topic']}  {name}", width, break_on_hyphens=False)
