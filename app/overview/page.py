"""Overview: the map, the topics, how they grow and how they relate."""

from collections import Counter

import numpy as np
import streamlit as st

from ...core.plurals import count
from ..background import job_panel
from ..charts import paper_map
from ..data.map import Points, read_points
from ..data.papers import paper_rows, spreadsheet_rows
from ..data.view import WorkspaceView
from ..widgets import downloads, first_steps, urls
from ..widgets.markup import (
    PAGE_ROWS,
    bar,
    card,
    heading,
    link,
    moment,
    note,
    pager,
    rows_skipped,
    show,
    table,
    tag,
    title,
)
from ..widgets.pieces import other_phrases, paper_list, topic_link, topic_shares
from . import trends

MAP_HEIGHT = 520


def draw(workspace: WorkspaceView) -> None:
    if not workspace.has_run:
        return first_steps.draw(workspace)
    _header(workspace)
    job_panel.draw(workspace, reports=False)
    points, area = read_points(workspace), paper_map.area_in_url()
    left, right = st.columns([13, 6])
    with left, card("map", height="stretch", gap="xsmall"):
        _map(workspace, points, area)
    with right, card("topics", height="stretch"):
        if area is None:
            _topics(workspace)
        else:
            _selection(workspace, points.inside(area))
    trends.draw(workspace)


def _header(workspace: WorkspaceView) -> None:
    run, counts, years = workspace.has_run, workspace.counts, workspace.papers_a_year
    with st.container(horizontal=True):
        title(
            f"{count(run['papers'], 'paper')} in {count(len(workspace.topics), 'topic')}",
            counts["citations"] and count(counts["citations"], "citation"),
            len(years) > 1 and f"{min(years)} to {max(years)}",
            link(urls.to("runs"), f"Run {run['id']}") + f", {moment(run['created'])}",
        )
        downloads.export_menu(workspace)
    if waiting := counts["unassigned"]:
        note(
            f"{count(waiting, 'more paper')} {'has' if waiting == 1 else 'have'} no topic yet. ",
            link(urls.to("add", tab="upload"), "Assign to the topics"),
        )
    if not workspace.has_text:
        note("These papers come with no readable text, so their topics have numbers for names.")


def _map(workspace: WorkspaceView, points: Points, area: np.ndarray | None) -> None:
    colourings = ["topic", "year"] if workspace.years and points.years.any() else ["topic"]
    colouring = urls.choice("colour", colourings)
    with st.container(horizontal=True, vertical_alignment="center"):
        show(tag("p", "hint", _caption(workspace, points, colouring)))
        if len(colourings) > 1:
            st.segmented_control(
                "Colour by",
                colourings,
                format_func=lambda name: f"By {name}",
                required=True,
                label_visibility="collapsed",
                **urls.bound("colour", colouring),
            )
        lasso = st.toggle("Lasso", help="Drag around papers to list them.")
    by_year = colouring == "year"
    marker = paper_map.by_year(points.years) if by_year else paper_map.by_topic(workspace, points)
    labels = paper_map.topic_labels(workspace, points)
    chart = paper_map.map_chart(points, marker, labels, MAP_HEIGHT, lasso=lasso, area=area)
    paper_map.draw_map(chart, points, "map")


def _caption(workspace: WorkspaceView, points: Points, colouring: str) -> str:
    sampled = len(points) < workspace.run["papers"]
    return " ".join(
        [
            f"A random sample of {len(points):,} papers." if sampled else "Each dot is a paper.",
            "Similar ones lie close. Click a dot or a name.",
            "Grey has no year." if colouring == "year" and not points.years.all() else "",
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


def _selection(workspace: WorkspaceView, points: Points) -> None:
    ids = points.ids.tolist()
    skipped = rows_skipped(len(ids))
    papers = paper_rows(workspace, tuple(ids[skipped : skipped + PAGE_ROWS]))
    topics = Counter(workspace.clusters[index]["topic"] for index in points.clusters.tolist())
    sampled = len(read_points(workspace)) < workspace.run["papers"]
    show(
        heading(
            f"{count(len(ids), 'paper')} selected",
            ("From the map's sample. " if sampled else "")
            + link(urls.here(area=None, page=None), "Clear the selection"),
        ),
        tag(
            "div",
            "scroll",
            topic_shares(workspace, topics, limit=3),
            tag("h3", "", "Papers") if ids else "",
            paper_list(workspace, papers),
        ),
        pager(skipped, len(papers), len(ids)),
    )
    if ids:
        with st.container(horizontal=True):
            downloads.buttons("selection", lambda: spreadsheet_rows(workspace, ids))
