"""The Field page's charts of years and topics."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from ...analysis.field import Topic
from ...analysis.table import Table, topic_caption
from ...analysis.trends import YEAR, comparable
from ...analysis.years import ample_years, drawn_years
from ..charts.common import INK, LINE, figure, literal
from ..charts.dot_names import NamedDot, dot_names
from ..widgets import urls
from ..widgets.pieces import ACCENT, PART_YEAR_OPACITY

ROW_PIXELS = 24
LARGEST_RADIUS = 21
GROWTH_SIZE = np.array([860, 400])  # Names are kept apart at this many pixels.


def years_chart(table: Table, height: int) -> go.Figure:
    span = drawn_years({row["year"]: row["papers"] for row in table.rows})
    rows = [row for row in table.rows if not span or row["year"] in span]
    bars = go.Bar(
        x=[table.text(row, YEAR) for row in rows],
        y=[row["papers"] for row in rows],
        marker={
            "color": ACCENT,
            "opacity": [PART_YEAR_OPACITY if r["part_year"] else 1 for r in rows],
        },
        hovertemplate="%{x}: %{y:,}<extra></extra>",
    )
    chart = figure([bars], height).update_xaxes(_year_axis([table.text(row, YEAR) for row in rows]))
    few = max(row["papers"] for row in rows) < 8
    return chart.update_yaxes(title_text="Papers", tickformat=",d", dtick=1 if few else None)


def strays(papers: Mapping[int, int]) -> str:
    """A sentence on the early papers that these charts leave out, if there are any."""
    span = drawn_years(papers)
    early = sum(count for year, count in papers.items() if year < span.start)
    return f"Not shown: {early:,} from before {span.start}. " if early else ""


def _year_axis(labels: list[str]) -> dict[str, object]:
    """Counted back from the last year, so that a part year's mark always shows."""
    step = -(-len(labels) // 12)
    return {"type": "category", "tickvals": labels[::-step], "tickangle": 0, "title_text": "Year"}


def shares_chart(table: Table) -> go.Figure:
    """A row for each topic, and a column for each year."""
    totals: dict[int, int] = {}
    by_topic: dict[str, list] = {}
    for row in table.rows:
        totals[row["year"]] = totals.get(row["year"], 0) + row["papers"]
        by_topic.setdefault(topic_caption(row["topic"], row["topic_name"]), []).append(row)
    span, ample = drawn_years(totals), ample_years(totals)
    grid = [[row for row in rows if not span or row["year"] in span] for rows in by_topic.values()]
    years = [table.text(row, YEAR) for row in grid[0]]
    cells = go.Heatmap(
        x=years,
        y=[literal(caption, 48) for caption in by_topic],
        z=[[row["share"] if row["year"] in ample else 0 for row in rows] for rows in grid],
        hovertext=[[f"{row['share'] or 0:.1%}" for row in rows] for rows in grid],
        text=[[row["papers"] for row in rows] for rows in grid],
        texttemplate="%{text}" if len(years) <= 30 else None,
        hovertemplate="%{y}<br>%{x}: %{text:,} papers, %{hovertext} of the year<extra></extra>",
        colorscale=[[0, "#FFFFFF"], [1, "#4C8DC4"]],
        textfont={"color": INK, "size": 12},
        zmin=0,
        xgap=2,
        ygap=2,
        colorbar={"title": "Share", "tickformat": ".0%", "thickness": 10, "outlinewidth": 0},
    )
    chart = figure([cells], max(ROW_PIXELS * len(grid) + 60, 160)).update_xaxes(_year_axis(years))
    return chart.update_yaxes(type="category", autorange="reversed", showgrid=False, dtick=1)


def growth_chart(table: Table, topics: Mapping[int, Topic]) -> go.Figure:
    """A bubble for each topic, with its name where there is room. The largest choose first."""
    rows = comparable(table)
    places = np.array([(row["growth"], row["impact"]) for row in rows])
    papers = np.array([row["papers"] for row in rows])
    radii = np.maximum(LARGEST_RADIUS * np.sqrt(papers / papers.max()), 4)
    bubbles = go.Scatter(
        x=places[:, 0],
        y=places[:, 1],
        mode="markers",
        hovertext=[f"{literal(row['name'])}<br>{row['papers']:,} papers" for row in rows],
        hovertemplate="%{hovertext}<br>Growth %{x}, impact %{y}<extra></extra>",
        marker={"size": 2 * radii, "color": [topics[row["topic"]]["colour"] for row in rows]},
    )
    low, high = np.minimum(places.min(axis=0), 1), np.maximum(places.max(axis=0), 1)
    margin = np.maximum(0.13 * (high - low), 0.05)
    low, high = low - margin, high + margin
    names = [NamedDot(row["name"], urls.to("topic", topic=row["topic"])) for row in rows]
    labels = dot_names(names, places, radii, np.array([low, high]), GROWTH_SIZE)
    chart = figure([bubbles], int(GROWTH_SIZE[1]) + 50, annotations=labels)
    chart.add_hline(1, line_color=LINE, line_width=2, layer="below")
    chart.add_vline(1, line_color=LINE, line_width=2, layer="below")
    growth, impact = "share of recent papers ÷ share of all papers", "citations ÷ the year's mean"
    chart.update_xaxes(title_text=f"Growth: {growth}", range=[low[0], high[0]])
    return chart.update_yaxes(
        title_text=f"Impact: {impact}", range=[low[1], high[1]], showgrid=False
    )
