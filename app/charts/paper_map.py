"""The map of papers, with names on it."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ..data.map import Points
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.pieces import GREY
from .common import INK, Settings, figure, plot
from .map_labels import Label, annotations

# The maps' widths in a window of 1024 pixels. Names that are apart there are apart in a wider one.
OVERVIEW_WIDTH = 610
SIDE_WIDTH = 515


def topic_labels(workspace: WorkspaceView, points: Points) -> list[Label]:
    return [
        Label(c["name"], urls.to("topic", topic=topic), c["colour"], points.clusters == c["index"])
        for topic, c in workspace.topics.items()
    ]


def by_topic(workspace: WorkspaceView, points: Points) -> Settings:
    return by_colour(points.clusters, [cluster["colour"] for cluster in workspace.clusters])


def by_colour(codes: np.ndarray, colours: Sequence[str]) -> Settings:
    """Marker settings that give each point the colour at its code. Numbers draw fastest."""
    steps = [[i / len(colours), colour] for i, colour in enumerate([*colours, colours[-1]])]
    return {"color": codes.astype(np.int16), "colorscale": steps, "cmin": 0, "cmax": len(colours)}


def by_year(years: np.ndarray) -> Settings:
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


def sized_by(counts: np.ndarray) -> Settings:
    """A dot's area grows with its count. The largest few share one size, to hide fewer dots."""
    shares = np.minimum(counts / max(np.percentile(counts, 99.8), 1), 1)
    return {"size": (2.5 + 15 * np.sqrt(shares)).astype(np.float32), "line": {"width": 0}}


def corners_around(positions: np.ndarray) -> np.ndarray:
    low, high = positions.min(axis=0), positions.max(axis=0)
    margin = np.maximum((high - low) * [0.08, 0.07], 0.05)
    return np.array([low - margin, high + margin], float)


def map_chart(
    points: Points,
    marker: Settings,
    labels: Sequence[Label],
    size: tuple[int, int],
    *,
    frame: np.ndarray | None = None,
) -> go.Figure:
    """Labels come in order of importance, and `size` is the least width and the height.

    `frame` holds the positions to fit in, by default all.
    """
    frame = points.positions if frame is None else frame
    corners = corners_around(frame)
    dot_size = float(np.clip(size[1] / 1.8 / np.sqrt(len(frame)), 3.5, 9))
    papers = go.Scattergl(
        x=points.positions[:, 0],
        y=points.positions[:, 1],
        mode="markers",
        marker={"size": dot_size, "opacity": 0.75} | marker,
        text=points.captions,
        customdata=points.ids,
        hovertemplate="%{text}<extra></extra>",
    )
    return figure(
        [papers],
        size[1],
        dragmode="pan",
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis=_axis(*corners[:, 0]),
        yaxis=_axis(*corners[:, 1]),
        annotations=annotations(labels, points.positions, corners, np.array(size)),
        modebar={"bgcolor": "rgba(255,255,255,.8)", "color": GREY, "activecolor": INK},
    )


def draw_map(chart: go.Figure) -> None:
    plot(chart, "Map of the papers", zoom=True)


def _axis(low: float, high: float) -> Settings:
    """A double click comes back to this range."""
    limits = {"minallowed": low, "maxallowed": high}
    return {"visible": False, "fixedrange": False, "range": [low, high], "autorangeoptions": limits}
