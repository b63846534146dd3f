"""The papers inside a lasso. Its corners are in the URL, with the run whose map it was drawn on."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from ...core.plurals import count
from ..charts.common import INK
from ..data.map import Points, read_points
from ..data.papers import paper_rows
from ..data.runs import read_runs
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import PAGE_ROWS, heading, link, note, pager, rows_skipped, show, tag
from ..widgets.pieces import paper_list, topic_shares


@dataclass(frozen=True)
class Selection:
    ids: list[str]
    run: int
    corners: np.ndarray | None
    """None if it was drawn on another run's map, where the papers lay elsewhere."""


def in_url(workspace: WorkspaceView) -> Selection | None:
    corners, run = urls.positions("area"), urls.number("run") or workspace.run["id"]
    if len(corners) < 3:
        return None
    if run == workspace.run_id:
        return Selection(read_points(workspace).inside(corners).ids.tolist(), run, corners)
    if run not in (stored["id"] for stored in read_runs(workspace)):
        return note(f"This link's lasso was drawn on the map of run {run}, which is gone.")
    return Selection(read_points(workspace, run).inside(corners).ids.tolist(), run, None)


def mark(chart: go.Figure, points: Points, selection: Selection) -> None:
    """Fade the other papers, and outline the lasso."""
    chart.update_traces(selectedpoints=np.flatnonzero(points.among(selection.ids)).tolist())
    if selection.corners is not None:
        path = "M" + "L".join(f"{x},{y}" for x, y in selection.corners) + "Z"
        chart.add_shape(type="path", path=path, line={"color": INK, "width": 1.5, "dash": "dot"})


def draw(workspace: WorkspaceView, selection: Selection) -> None:
    ids, points = selection.ids, read_points(workspace)
    skipped = rows_skipped(len(ids))
    papers = paper_rows(workspace, tuple(ids[skipped : skipped + PAGE_ROWS]))
    clusters = points.clusters[points.among(ids)].tolist()
    topics = Counter(workspace.clusters[index]["topic"] for index in clusters)
    origin = (
        "From the map's sample. " if len(points) < workspace.run["papers"] else "",
        f"Drawn on the map of run {selection.run}. " if selection.corners is None else "",
    )
    clear = link(urls.here(area=None, run=None, page=None), "Clear the selection")
    show(
        heading(f"{count(len(ids), 'paper')} selected", "".join(origin) + clear),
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
            downloads.paper_buttons(workspace, "selection", lambda: ids)
