"""The map of papers, with names on it."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from ...graph.connection import Row
from ..data.map import Points
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.pieces import GREY
from .common import INK, figure, plot_for_selection
from .map_labels import Label, annotations

LASSO_CORNERS = 60
WIDTH = 760  # Names are kept apart at about this many pixels. On a wider chart they gain room.


def topic_labels(workspace: WorkspaceView, points: Points) -> list[Label]:
    return [
        Label(
            c["x"],
            c["y"],
            c["name"],
            urls.to("topic", topic=topic),
            c["colour"],
            points.positions[points.clusters == c["index"]],
        )
        for topic, c in workspace.topics.items()
    ]


def by_topic(workspace: WorkspaceView, points: Points) -> Row:
    return by_colour(points.clusters, [cluster["colour"] for cluster in workspace.clusters])


def by_colour(codes: np.ndarray, colours: Sequence[str]) -> Row:
    """Marker settings that give each point the colour at its code. Numbers draw fastest."""
    steps = [[i / len(colours), colour] for i, colour in enumerate([*colours, colours[-1]])]
    return {"color": codes.astype(np.int16), "colorscale": steps, "cmin": 0, "cmax": len(colours)}


def by_year(years: np.ndarray) -> Row:
    """A few very old papers would use up the scale, so it starts at the second percentile."""
    known = years[years > 0]
    first, last = float(np.percentile(known, 2)), float(known.max())
    first = min(first, last - 1)
    shades = ["#FDE725", "#7AD151", "#22A884", "#2A788E", "#414487", "#440154"]  # viridis
    scale = [[i / (len(shades) - 1), shade] for i, shade in enumerate(shades)]
    return {
        "color": np.where(years > 0, np.maximum(years, first + (last - first) / 500), first),
        "colorscale": [[0, GREY], [0.001, shades[0]], *scale[1:]],
        "cmin": first,
        "cmax": last,
        "colorbar": {"thickness": 8, "len": 0.4, "x": 0, "y": 0, "yanchor": "bottom"}
        | {"outlinewidth": 0, "tickformat": "d", "nticks": min(5, int(last - first) + 1)},
    }


def map_chart(
    points: Points,
    marker: Row,
    labels: Sequence[Label],
    height: int,
    *,
    frame: np.ndarray | None = None,
    lasso: bool = False,
    area: np.ndarray | None = None,
) -> go.Figure:
    """Labels come in order of importance. `frame` holds the positions to fit in; by default all."""
    frame = points.positions if frame is None else frame
    low, high = frame.min(axis=0), frame.max(axis=0)
    margin = np.maximum((high - low) * [0.08, 0.07], 0.05)
    low, high = low - margin, high + margin
    size = float(np.clip(height / 1.8 / np.sqrt(len(frame)), 3.5, 9))
    papers = go.Scattergl(
        x=points.positions[:, 0],
        y=points.positions[:, 1],
        mode="markers",
        marker={"size": size, "opacity": 0.75} | marker,
        text=points.captions,
        hovertemplate="%{text}<extra></extra>",
    )
    canvas = np.array([WIDTH, height])
    free_axis = {"visible": False, "fixedrange": False}
    return figure(
        [papers],
        height,
        dragmode="lasso" if lasso else "pan",
        shapes=[] if area is None else [_outline(area)],
        xaxis=free_axis | {"range": [low[0], high[0]]},
        yaxis=free_axis | {"range": [low[1], high[1]]},
        annotations=list(annotations(labels, points.positions, np.array([low, high]), canvas)),
        modebar={"bgcolor": "rgba(255,255,255,.8)", "color": GREY, "activecolor": INK},
    )


def draw_map(chart: go.Figure, points: Points, key: str) -> None:
    """A click opens the paper, and a lasso goes into the URL as `area`."""
    selection = plot_for_selection(chart, "Map of the papers", key, zoom=True)
    if lasso := selection.get("lasso"):
        corners = np.column_stack([lasso[-1]["x"], lasso[-1]["y"]])
        corners = corners[:: -(-len(corners) // LASSO_CORNERS)]
        urls.update(area="_".join(f"{value:.3f}" for value in corners.ravel()), page=None)
        st.rerun()
    for point in selection.get("points", []):
        if point["curve_number"] == 0:
            urls.go("paper", id=points.ids[point["point_index"]])


def area_in_url() -> np.ndarray | None:
    """The corners of the lasso."""
    try:
        corners = np.array(urls.text("area").split("_"), float).reshape(-1, 2)
    except ValueError:
        return None
    return corners if len(corners) > 2 and np.isfinite(corners).all() else None


def _outline(corners: np.ndarray) -> Row:
    path = "M" + "L".join(f"{x},{y}" for x, y in corners) + "Z"
    line = {"color": INK, "width": 1.5, "dash": "dot"}
    return {"type": "path", "path": path, "line": line, "fillcolor": "rgba(31,78,121,.06)"}
