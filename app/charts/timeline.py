"""Papers a year."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ...analysis.years import PART_MARK, part_year_note
from ...graph.runs.rows import Cluster
from ..data.view import WorkspaceView, papers_a_year
from ..widgets.pieces import GREY, PART_YEAR_OPACITY
from .common import figure, literal

STACKED_TOPICS = 16


def timeline_chart(workspace: WorkspaceView, clusters: Sequence[Cluster], height: int) -> go.Figure:
    """Stacked bars, paler in part years. The clusters after the first few are summed in grey."""
    years = workspace.years
    series = [(c["name"], c["colour"], [c]) for c in clusters[:STACKED_TOPICS]]
    if rest := clusters[STACKED_TOPICS:]:
        series.append((f"{len(rest)} smaller topics", GREY, list(rest)))
    bars = []
    for name, colour, group in series:
        papers = {year: n for year, n in papers_a_year(group).items() if year in years}
        opacity = [PART_YEAR_OPACITY if year in workspace.part_years else 1 for year in papers]
        bars.append(
            go.Bar(
                x=list(papers),
                y=list(papers.values()),
                width=0.82,
                marker={"color": colour, "line": {"width": 0}, "opacity": opacity},
                hovertext=literal(name),
                hovertemplate="%{hovertext}<br>%{x}: %{y:,}<extra></extra>",
            )
        )
    chart = figure(bars, height, barmode="stack")
    span = [years.start - 0.6, years.stop - 0.4]
    chart.update_xaxes(range=span, tickformat="d", dtick=1 if len(years) < 9 else None)
    few = sum(max(c["year_counts"], default=0) for c in clusters) < 8
    for year in workspace.part_years:
        total = papers_a_year(clusters)[year]
        chart.add_annotation(x=year, y=total, text=PART_MARK, showarrow=False, yshift=4)
    return chart.update_yaxes(
        title_text="Papers", tickformat=",d", dtick=1 if few else None, ticksuffix=" "
    )


def footnote(workspace: WorkspaceView, clusters: Sequence[Cluster]) -> str:
    """Sentences on the papers that a timeline lacks, and on its part years, if it has any."""
    papers, years = papers_a_year(clusters), workspace.years
    undated = sum(cluster["size"] for cluster in clusters) - papers.total()
    early = sum(n for year, n in papers.items() if year < years.start)
    parts = [(undated, "with no year"), (early, f"from before {years.start}")]
    listed = ", and ".join(f"{n:,} {which}" for n, which in parts if n > 0)
    lacking = f"Not shown: {listed}. " if listed else ""
    return lacking + part_year_note(workspace.part_years)
