"""Overview: the map, the topics, how they grow and how they relate."""

import streamlit as st

from ...core.plurals import count
from ..background import job_panel
from ..charts import paper_map
from ..data.map import Points, read_points
from ..data.view import WorkspaceView
from ..widgets import downloads, first_steps, urls
from ..widgets.markup import (
    bar,
    card,
    choices,
    heading,
    link,
    moment,
    note,
    show,
    table,
    tag,
    title,
)
from ..widgets.pieces import other_phrases, topic_link
from . import lasso, trends

MAP_HEIGHT = 520
COLOURINGS = {"topic": "By topic", "year": "By year"}
TOOLS = {"move": "Move", "lasso": "Lasso"}


def draw(workspace: WorkspaceView) -> None:
    if not workspace.has_run:
        return first_steps.draw(workspace)
    _header(workspace)
    job_panel.draw(workspace, reports=False)
    selection = lasso.in_url(workspace)
    left, right = st.columns([13, 6])
    with left, card("map", height="stretch", gap="xsmall"):
        _map(workspace, selection)
    with right, card("topics", height="stretch"):
        if selection:
            lasso.draw(workspace, selection)
        else:
            _topics(workspace)
    trends.draw(workspace)


def _header(workspace: WorkspaceView) -> None:
    run, counts, years = workspace.run, workspace.counts, workspace.papers_a_year
    with st.container(horizontal=True):
        title(
            f"{count(run['papers'], 'paper')} in {count(len(workspace.topics), 'topic')}",
            workspace.unplaced
            and link(urls.to("add", tab="poor"), f"{workspace.unplaced:,} more fit nowhere"),
            counts["citations"] and count(counts["citations"], "citation"),
            len(years) > 1 and f"{min(years)} to {max(years)}",
            link(urls.to("runs"), f"Run {run['id']}") + f", {moment(run['created'])}",
        )
        downloads.export_menu(workspace)
    if waiting := workspace.waiting:
        note(
            f"{count(waiting, 'more paper')} {'has' if waiting == 1 else 'have'} no topic yet. ",
            link(urls.to("add", tab="upload"), "Assign to the topics"),
        )
    if not workspace.has_text:
        note("These papers come with no readable text, so their topics have numbers for names.")


def _map(workspace: WorkspaceView, selection: lasso.Selection | None) -> None:
    points = read_points(workspace)
    if not points:
        return show(tag("p", "hint", "The papers of the map's sample are gone. Make a new run."))
    has_years = bool(workspace.years and points.years.any())
    by_year = has_years and urls.text("colour") == "year"
    lassoing = urls.text("tool") == "lasso"
    show(
        tag(
            "div",
            "switches",
            tag("p", "hint", _caption(workspace, points, by_year=by_year, lassoing=lassoing)),
            choices("switch", "colour", COLOURINGS) if has_years else "",
            choices("switch", "tool", TOOLS),
        )
    )
    marker = paper_map.by_year(points.years) if by_year else paper_map.by_topic(workspace, points)
    labels = paper_map.topic_labels(workspace, points)
    chart = paper_map.map_chart(points, marker, labels, (paper_map.OVERVIEW_WIDTH, MAP_HEIGHT))
    # navigation.js puts `meta` into a lasso's URL, and the zoom into that of every link here.
    chart.update_layout(dragmode="lasso" if lassoing else "pan", meta={"run": workspace.run_id})
    if len(view := urls.positions("view")) == 2:
        chart.update_layout(xaxis_range=view[:, 0].tolist(), yaxis_range=view[:, 1].tolist())
    if selection:
        lasso.mark(chart, points, selection)
    with st.container(key="lasso" if lassoing else "move"):
        paper_map.draw_map(chart)


def _caption(workspace: WorkspaceView, points: Points, *, by_year: bool, lassoing: bool) -> str:
    sampled = len(points) < workspace.run["papers"]
    return " ".join(
        [
            f"A random sample of {len(points):,} papers." if sampled else "Each dot is a paper.",
            "Drag around some to list them." if lassoing else "Similar ones lie close.",
            "Grey has no year." if by_year and not points.years.all() else "",
        ]
    )


def _topics(workspace: WorkspaceView) -> None:
    largest = max(cluster["size"] for cluster in workspace.clusters) or 1
    rows = [
        (
            topic_link(workspace, topic) + other_phrases(c),
            bar(c["size"] / largest, c["colour"]),
            f"{c['size']:,}",
        )
        for topic, c in workspace.topics.items()
    ]
    columns = [("", "fill"), ("", "meter small"), ("", "number")]
    show(heading("Topics by size"), tag("div", "scroll tall", table(columns, rows)))
