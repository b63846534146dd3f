"""The map of the papers, and the topics over the years."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import chain, repeat
from unicodedata import east_asian_width

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ...analysis.field import Topic, lacking
from ...analysis.layout import densest
from ...analysis.years import AMPLE_PAPERS, ample_years, drawn_years, part_year_note
from ..rows import Cluster
from ..run_tables import papers_a_year, year_counts
from .canvas import GREY, LINE, PART_YEAR_ALPHA, WIDTH, mark_years
from .fonts import drawable

NAMED_TOPICS = 72
DRAWN_PAPERS = 50_000
VECTOR_PAPERS = 5_000
LINE_INCHES = 0.125


def draw_map(clusters: Sequence[Cluster], positions: Sequence[np.ndarray]) -> Figure:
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
        x, y = densest(positions[clusters.index(cluster)])
        axes.text(x, y, str(cluster["topic"]), ha="center", va="center", size=size, bbox=badge)
    if len(drawn) < len(owners):
        notes.append(f"A random {len(drawn):,} of {len(owners):,} papers are drawn.")
    add_legend(figure, named, " ".join(notes), [f" ({cluster['size']:,})" for cluster in named])
    return figure


def add_legend(
    figure: Figure, topics: Sequence[Topic], note: str = "", endings: Sequence[str] = ()
) -> None:
    """Below the figure. `endings` follow the topics' names."""
    columns, length = (2, 50) if len(topics) <= 24 else (3, 36)
    figure.legend(
        [Line2D([], [], marker="o", linestyle="", color=topic["colour"]) for topic in topics],
        [
            _caption(t, length) + end
            for t, end in zip(topics, chain(endings, repeat("")), strict=False)
        ],
        title=note or None,
        fontsize=7 if columns == 2 else 6,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=columns,
        handletextpad=0.2,
        columnspacing=1,
    )


def draw_timeline(
    clusters: Sequence[Cluster],
    part_years: Sequence[int] = (),
    totals: Mapping[int, int] | None = None,
) -> Figure:
    """A row of yearly bars for each topic, all on one scale, the oldest topic first.

    With `totals`, the papers of each year, the bars are shares of those.
    """
    named, notes = _largest([cluster for cluster in clusters if year_counts(cluster)])
    if not named:
        raise lacking("years")
    named.sort(key=lambda c: np.average(c["years"], weights=c["year_counts"]))
    papers = papers_a_year(named)
    years = drawn_years(papers) or range(min(papers), min(papers) + 1)
    if early := sum(count for year, count in papers.items() if year not in years):
        notes.append(f"Not shown: {early:,} from before {years[0]}.")
    values = np.array([[year_counts(c).get(year, 0) for year in years] for c in named], float)
    if totals:
        ample = ample_years(totals)
        values *= [100 / totals[year] if year in ample else 0 for year in years]
        if any(papers[year] and year not in ample for year in years):
            notes.append(f"Years with under {AMPLE_PAPERS} papers have no bars.")
    captions = [_caption(cluster, 48) for cluster in named]
    least_row = LINE_INCHES * max(caption.count("\n") + 1 for caption in captions)
    figure = Figure((WIDTH, max(np.clip(0.36 * len(named), 1.2, 8), least_row * len(named))))
    axes = figure.add_axes((0.36, 0, 0.58, 1), ylim=(0, len(named)), yticks=[])
    scale = 0.9 / max(values.max(), 1)
    ticks = MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]).tick_values(0, max(values.max(), 1))
    tick = max(tick for tick in ticks if tick <= max(0.8 * values.max(), 1))
    rows = np.arange(len(named))[::-1]
    for row, cluster, caption, heights in zip(rows, named, captions, scale * values, strict=True):
        alphas = [PART_YEAR_ALPHA if year in part_years else 1 for year in years]
        colours = [to_rgba(cluster["colour"], alpha) for alpha in alphas]
        axes.add_collection(PolyCollection(_bars(years, row, heights), fc=colours, lw=0))
        # Tick labels would be made afresh when the figure is drawn, without their fonts.
        place = {"transform": axes.get_yaxis_transform(), "va": "center"}
        axes.text(-0.01, row + 0.4, caption, ha="right", **place)
        axes.text(1.01, row + scale * tick, f"{tick:,.0f}", size=5.5, color=GREY, **place)
    axes.hlines(rows, years[0] - 0.6, years[-1] + 0.6, "#999999", lw=0.4)
    axes.hlines(rows + scale * tick, years[0] - 0.6, years[-1] + 0.6, LINE, lw=0.4, zorder=0)
    mark_years(axes, years, part_years)
    axes.spines[:].set_visible(False)
    axes.yaxis.set_label_position("right")
    unit = "Share of the year's papers (%)" if totals else "Papers a year"
    axes.set_ylabel(f"{unit}, from 0 in each row" if len(named) > 5 else unit, labelpad=20)
    axes.set_xlabel("\n".join(filter(None, ["Year", part_year_note(list(part_years)), *notes])))
    return figure


def _bars(years: range, bottom: float, heights: np.ndarray) -> list[list[tuple[float, float]]]:
    """Their corners. One collection draws many times faster than a rectangle for each."""
    return [
        [(x - 0.42, bottom), (x + 0.42, bottom), (x + 0.42, top), (x - 0.42, top)]
        for x, top in zip(years, bottom + heights, strict=True)
    ]


def _largest(clusters: Sequence[Cluster]) -> tuple[list[Cluster], list[str]]:
    """The topics that there is room to name, by number, and a note if that is not all."""
    largest = sorted(clusters, key=lambda cluster: -cluster["size"])[:NAMED_TOPICS]
    note = f"The {NAMED_TOPICS} largest of {len(clusters):,} topics are listed."
    return sorted(largest, key=lambda c: c["topic"]), [note] * (len(clusters) > NAMED_TOPICS)


def _caption(cluster: Topic, width: int) -> str:
    """The topic's number and whole name, in lines of `width` letters."""
    name = drawable(cluster["name"])
    if name == f"Topic {cluster['topic']}":
        return name
    if any(east_asian_width(letter) in "WF" for letter in name):
        width //= 2
    return textwrap.fill(f"{cluster['topic']}  {name}", width, break_on_hyphens=False)
