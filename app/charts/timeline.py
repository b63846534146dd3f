"""Papers a year."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ...graph.runs.rows import Cluster
from ..data.view import papers_a_year
from ..widgets.pieces import GREY
from .common import figure, literal

STACKED_TOPICS = 16


def timeline_chart(clusters: Sequence[Cluster], years: range, height: int) -> go.Figure:
    """Stacked bars. The clusters after the first few are summed in grey."""
    series = [(c["name"], c["colour"], [c]) for c in clusters[:STACKED_TOPICS]]
    if rest := clusters[STACKED_TOPICS:]:
        series.append((f"{len(rest)} smaller topics", GREY, list(rest)))
    bars = []
    for name, colour, group in series:
        papers = {year: n for year, n in papers_a_year(group).items() if year in years}
        bars.append(
            go.Bar(
                x=list(papers),
                y=list(papers.values()),
                width=0.82,
                marker={"color": colour, "line": {"width": 0}},
                hovertext=literal(name),
                hovertemplate="%{hovertext}<br>%{x}: %{y:,}<extra></extra>",
            )
        )
    chart = figure(bars, height, barmode="stack")
    span = [years.start - 0.6, years.stop - 0.4]
    chart.update_xaxes(range=span, tickformat="d", dtick=1 if len(years) < 9 else None)
    few = sum(max(c["year_counts"], default=0) for c in clusters) < 8
    return chart.update_yaxes(tickformat=",d", dtick=1 if few else None, ticksuffix=" ")


def left_out(clusters: Sequence[Cluster], years: range) -> str:
    """A sentence on the papers that a timeline lacks, if it lacks any."""
    papers = papers_a_year(clusters)
    undated = sum(cluster["size"] for cluster in clusters) - papers.total()
    early = sum(n for year, n in papers.items() if year < years.start)
    parts = [(undated, "with no year"), (early, f"from before {years.start}")]
    listed = ", and ".join(f"{n:,} {which}" for n, which in parts if n > 0)
    return f"Not shown: {listed}." if listed else ""
