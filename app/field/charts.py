"""The Field page's charts of years and topics."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from ...analysis.field import Topic
from ...analysis.table import Table, topic_caption
from ...analysis.trends import YEAR, comparable
from ...analysis.years import drawn_years
from ..charts.common import INK, LINE, figure, literal
from ..widgets.pieces import ACCENT, PART_YEAR_OPACITY

ROW_PIXELS = 24
LARGEST_BUBBLE = 46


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
    return chart.update_yaxes(title="Papers", tickformat=",d", dtick=1 if few else None)


def _year_axis(labels: list[str]) -> dict[str, object]:
    """Counted back from the last year, so that a part year's mark always shows."""
    step = -(-len(labels) // 12)
    return {"type": "category", "tickvals": labels[::-step], "tickangle": 0, "title": "Year"}


def shares_chart(table: Table) -> go.Figure:
    """A row for each topic, and a column for each year."""
    totals: dict[int, int] = {}
    by_topic: dict[str, list] = {}
    for row in table.rows:
        totals[row["year"]] = totals.get(row["year"], 0) + row["papers"]
        by_topic.setdefault(topic_caption(row["topic"], row["topic_name"]), []).append(row)
    span = drawn_years(totals)
    grid = [[row for row in rows if not span or row["year"] in span] for rows in by_topic.values()]
    years = [table.text(row, YEAR) for row in grid[0]]
    cells = go.Heatmap(
        x=years,
        y=[literal(caption, 48) for caption in by_topic],
        z=[[row["share"] for row in rows] for rows in grid],
        text=[[row["papers"] for row in rows] for rows in grid],
        texttemplate="%{text}" if len(years) <= 30 else None,
        hovertemplate="%{y}<br>%{x}: %{text:,} papers, %{z:.1%} of the year<extra></extra>",
        colorscale=[[0, "#FFFFFF"], [1, "#4C8DC4"]],
        textfont={"color": INK, "size": 12},
        zmin=0,
        xgap=2,
        ygap=2,
        colorbar={"title": "Share", "tickformat": ".0%", "thickness": 10, "outlinewidth": 0},
    )
    chart = figure([cells], max(ROW_PIXELS * len(grid) + 60, 160)).update_xaxes(_year_axis(years))
    return chart.update_yaxes(type="category", autorange="reversed", showgrid=False, dtick=1)


def growth_chart(table: Table, topics: Mapping[int, Topic], height: int) -> go.Figure:
    rows = comparable(table)
    papers = np.array([row["papers"] for row in rows])
    bubbles = go.Scatter(
        x=[row["growth"] for row in rows],
        y=[row["impact"] for row in rows],
        mode="markers+text",
        text=[str(row["topic"]) for row in rows],
        textfont={"color": INK},
        hovertext=[f"{literal(row['name'])}<br>{row['papers']:,} papers" for row in rows],
        hovertemplate="%{hovertext}<br>Growth %{x}, impact %{y}<extra></extra>",
        marker={
            "size": np.maximum(LARGEST_BUBBLE * np.sqrt(papers / papers.max()), 6),
            "color": [topics[row["topic"]]["colour"] for row in rows],
            "opacity": 0.6,
        },
    )
    chart = figure([bubbles], height)
    chart.add_hline(1, line_color=LINE, line_width=2, layer="below")
    chart.add_vline(1, line_color=LINE, line_width=2, layer="below")
    chart.update_xaxes(title="Growth: share of recent papers ÷ share of all papers")
    return chart.update_yaxes(title="Impact: citations ÷ mean for the year", showgrid=False)
