"""The overview's map, with the switches above it. navigation.js handles what is done on it."""

from functools import lru_cache

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from ..charts import paper_map
from ..charts.common import INK, Settings
from ..charts.map_labels import Label, annotations
from ..data.map import Points, read_points
from ..data.topics import read_largest_subclusters
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import choices, show, tag
from .selection import Selection

SIZE = (paper_map.OVERVIEW_WIDTH, 520)
SUBTOPIC_ZOOM = 2  # From this magnification on, subtopics' names replace the topics'.
NAMED_SUBTOPICS = 90
TOOLS = {"move": "Move", "lasso": "Lasso"}


def draw(workspace: WorkspaceView, selection: Selection | None) -> None:
    points = read_points(workspace)
    if not points:
        return show(tag("p", "hint", "The papers of the map's sample are gone. Make a new run."))
    looks = {"topic": "By topic"}
    looks |= {"year": "By year"} if workspace.years and points.years.any() else {}
    looks |= {"cited": "By citations"} if points.citations.any() else {}
    look, tool = urls.choice("colour", list(looks)), urls.choice("tool", list(TOOLS))
    show(
        tag(
            "div",
            "switches",
            tag("p", "hint", _caption(workspace, points, look, tool)),
            choices("switch", "colour", looks) if len(looks) > 1 else "",
            choices("switch", "tool", TOOLS),
        )
    )
    topics, subtopics = _names(workspace)
    chart = paper_map.map_chart(points, _marker(workspace, points, look), [], SIZE)
    chart.update_layout(
        annotations=topics + subtopics,
        dragmode="lasso" if tool == "lasso" else "pan",
        meta={"run": workspace.run_id, "subtopic_zoom": SUBTOPIC_ZOOM if subtopics else None},
    )
    if len(view := urls.positions("view")) == 2:
        chart.update_layout(xaxis_range=view[:, 0].tolist(), yaxis_range=view[:, 1].tolist())
    if selection:
        _mark(chart, points, selection)
    with st.container(key=tool):
        paper_map.draw_map(chart)


def _caption(workspace: WorkspaceView, points: Points, look: str, tool: str) -> str:
    if tool == "lasso":
        return "Drag around papers to list them."
    sampled = len(points) < workspace.run["papers"]
    dots = f"A random sample of {len(points):,} papers." if sampled else "Each dot is a paper."
    if look == "cited":
        counted = "times cited" if points.times_cited.any() else "citations in this workspace"
        return f"{dots} Size shows {counted}."
    if look == "year" and not points.years.all():
        return f"{dots} Grey has no year."
    return f"{dots} Similar ones lie close."


def _marker(workspace: WorkspaceView, points: Points, look: str) -> Settings:
    if look == "year":
        return paper_map.by_year(points.years)
    marker = paper_map.by_topic(workspace, points)
    return marker | paper_map.sized_by(points.citations) if look == "cited" else marker


@lru_cache(maxsize=2)
def _names(workspace: WorkspaceView) -> tuple[list[Settings], list[Settings]]:
    """Those of the topics, and those of the subtopics, which are placed for the zoomed map."""
    points = read_points(workspace)
    corners = paper_map.corners_around(points.positions)
    subtopics = [
        Label(
            part["name"],
            urls.to("topic", topic=topic, sub=part["index"]),
            workspace.topics[topic]["colour"],
            (points.clusters == workspace.topics[topic]["index"])
            & (points.subclusters == part["index"]),
        )
        for topic, part in read_largest_subclusters(workspace, NAMED_SUBTOPICS)
    ]
    topics, canvas = paper_map.topic_labels(workspace, points), np.array(SIZE)
    return (
        annotations(topics, points.positions, corners, canvas),
        annotations(subtopics, points.positions, corners, SUBTOPIC_ZOOM * canvas),
    )


def _mark(chart: go.Figure, points: Points, selection: Selection) -> None:
    """Fade the other papers, and outline a lasso."""
    lit = np.flatnonzero(points.among(selection.ids)).tolist()
    chart.update_traces(
        selectedpoints=lit, unselected_marker_opacity=0.12, selected_marker_opacity=1
    )
    if selection.outline is not None:
        path = "M" + "L".join(f"{x},{y}" for x, y in selection.outline) + "Z"
        chart.add_shape(type="path", path=path, line={"color": INK, "width": 1.5, "dash": "dot"})
    elif np.isscalar(chart.data[0]["marker"]["size"]):
        chart.update_traces(selected_marker_size=7)
