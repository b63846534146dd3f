"""Charts of the tables that `analysis` makes."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from ...analysis.field import Flow, LackingError, Topic
from ...analysis.table import Table
from ...analysis.trends import comparable
from ...analysis.years import drawn_years, part_year_note
from .canvas import ACCENT, GREY, LINE, PART_YEAR_ALPHA, WIDTH, mark_years, name_dots
from .fonts import drawable
from .topics import NAMED_TOPICS, add_legend

ROW_INCHES = 0.17
NAME_LENGTH = 52
SECOND = "#E69F00"


def draw_years(table: Table) -> Figure:
    """Papers a year and, if it is known, how often they are cited."""
    by_year = {row["year"]: row for row in table.rows}
    only_year = range(min(by_year), min(by_year) + 1)
    years = drawn_years({year: row["papers"] for year, row in by_year.items()}) or only_year
    rows = [by_year[year] for year in years if year in by_year]
    panels = {"papers": "Papers"}
    if any(row["mean_times_cited"] is not None for row in rows):
        panels["mean_times_cited"] = "Mean times cited"
    figure = Figure((WIDTH, 0.5 + 1.5 * len(panels)))
    colours = [to_rgba(ACCENT, PART_YEAR_ALPHA if row["part_year"] else 1) for row in rows]
    all_axes = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
    figure.subplots_adjust(0.07, 0.1, 1, 1, hspace=0.15)
    for axes, (key, label) in zip(all_axes, panels.items(), strict=True):
        axes.bar([row["year"] for row in rows], [row[key] or 0 for row in rows], color=colours)
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=key == "papers", steps=[1, 2, 5, 10]))
        axes.set_ylabel(label)
        axes.grid(axis="y")
    mark_years(all_axes[-1], years, table.part_years)
    early = sum(row["papers"] for row in table.rows if row["year"] not in years)
    notes = [part_year_note(table.part_years), early and f"Not shown: {early:,} earlier."]
    all_axes[-1].set_xlabel("\n".join(["Year of publication", *filter(None, notes)]))
    return figure


def draw_ranking(table: Table) -> Figure:
    """Bars of the first number in the table. For countries, the international part is marked."""
    column = next(column for column in table.filled_columns if column.is_number)
    values = np.array([row[column.key] or 0 for row in table.rows])
    figure, axes = _named_rows([row["name"] for row in table.rows])
    places = np.arange(len(values))
    axes.bar_label(axes.barh(places, values, 0.7, color=ACCENT), padding=2, color=GREY, fmt="{:,g}")
    if "international" in table.keys:
        shared = np.array([row["international"] for row in table.rows])
        axes.barh(places, shared, 0.7, values - shared, color=SECOND)
        parts = {"One country": ACCENT, "With another country": SECOND}
        handles = [Patch(color=colour) for colour in parts.values()]
        axes.legend(handles, list(parts), loc="lower right")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.set_xlabel(column.label)
    axes.margins(x=0.08)
    return figure


def draw_bursts(table: Table) -> Figure:
    """A line for each burst, from its first year to its last, the earliest first."""
    rows = sorted(table.rows, key=lambda row: (row["start"], row["end"]))
    figure, axes = _named_rows([row["name"] for row in rows])
    starts, ends = (np.array([row[end] for row in rows]) for end in ("start", "end"))
    colours = {"rising": SECOND, "faded": ACCENT}
    shades = [colours[row["trend"]] for row in rows]
    axes.barh(np.arange(len(rows)), ends - starts + 0.9, 0.55, starts - 0.45, color=shades)
    handles = [Patch(color=colour) for colour in colours.values()]
    axes.legend(handles, list(colours), ncols=2, loc="lower right", bbox_to_anchor=(1, 1))
    mark_years(axes, range(starts.min(), ends.max() + 1), table.part_years)
    axes.set_xlabel(f"Years of the burst\n{part_year_note(table.part_years)}".strip())
    return figure


def _named_rows(names: Sequence[str]) -> tuple[Figure, Axes]:
    figure = Figure((WIDTH, max(ROW_INCHES * len(names), 0.6)))
    axes = figure.add_axes((0.4, 0, 0.6, 1), ylim=(len(names) - 0.4, -0.6), yticks=[])
    axes.grid(axis="x")
    place = {"transform": axes.get_yaxis_transform(), "ha": "right", "va": "center"}
    for row, name in enumerate(map(drawable, names)):
        cut = name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - 1] + "…"
        axes.text(-0.01, row, cut, **place)
    return figure, axes


def draw_growth(table: Table, topics: Mapping[int, Topic]) -> Figure:
    """Each topic's growth against its impact, from the table of topics."""
    rows = comparable(table)[:NAMED_TOPICS]
    if len(rows) < 2:
        raise LackingError("Growth against impact needs two topics with years and citations.")
    figure = Figure((WIDTH, 3.8))
    axes = figure.add_axes((0.08, 0.12, 0.92, 0.88), xmargin=0.08, ymargin=0.1)
    axes.axhline(1, color=LINE, zorder=0)
    axes.axvline(1, color=LINE, zorder=0)
    growth, impact, papers = (
        np.array([r[k] for r in rows]) for k in ("growth", "impact", "papers")
    )
    colours = [to_rgba(topics[row["topic"]]["colour"], 0.65) for row in rows]
    radii = np.maximum(13 * np.sqrt(papers / papers.max()), 2)
    axes.scatter(growth, impact, (2 * radii) ** 2, colours, linewidths=0)
    axes.autoscale_view()
    name_dots(
        axes, [str(row["topic"]) for row in rows], np.column_stack([growth, impact]), radii, 7
    )
    axes.set_xlabel("Growth: share of recent papers ÷ share of all papers")
    axes.set_ylabel("Impact: citations ÷ mean for the same year")
    shown = [topics[number] for number in sorted(row["topic"] for row in rows)]
    add_legend(figure, shown, f"Area: {papers.min():,} to {papers.max():,} papers.")
    return figure


def draw_flow(flow: Flow) -> Figure:
    """The boxes of a PRISMA diagram that the workspace can fill in."""

    def lines(heading: str, counts: Mapping[str, int]) -> list[str]:
        listed = [f"{drawable(name)} (n = {count:,})" for name, count in counts.items()]
        if len(listed) > 8:
            listed = [*listed[:7], f"and {len(listed) - 7:,} more"]
        total = f"{heading} (n = {sum(counts.values()):,})"
        return [total, *(line for text in listed for line in textwrap.wrap(text, NAME_LENGTH))]

    before = {"Duplicates merged": flow.duplicates, "Removed": flow.removed}
    steps = [
        (lines("Records identified", flow.records), lines("Removed before screening", before)),
        ([f"Papers screened (n = {flow.screened:,})"], lines("Papers excluded", flow.excluded)),
        ([f"Papers included (n = {flow.included:,})"], []),
    ]
    heights = [max(map(len, step)) + 3.5 for step in steps]  # In lines.
    figure = Figure((WIDTH, 0.125 * sum(heights)))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(sum(heights), 0))
    axes.set_axis_off()
    box = {"boxstyle": "square,pad=0.7", "fc": "#F5F7FA", "ec": GREY, "lw": 0.6}
    look = {"ha": "center", "va": "center", "bbox": box, "linespacing": 1.3}
    arrow = {"arrowstyle": "-|>", "color": GREY, "lw": 0.6, "shrinkA": 5, "shrinkB": 5}
    above = None
    for (main, aside), y in zip(steps, np.cumsum(heights) - np.array(heights) / 2, strict=True):
        text = axes.text(0.25, y, "\n".join(main), **look)
        if above:
            axes.annotate("", (0.5, 1), (0.5, 0), text, above, arrowprops=arrow)
        if aside:
            beside = axes.text(0.75, y, "\n".join(aside), **look)
            axes.annotate("", (0, 0.5), (1, 0.5), beside, text, arrowprops=arrow)
        above = text
    return figure
