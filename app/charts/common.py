"""What every chart shares: the look, and literal text."""

import html
import textwrap
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

Settings = dict[str, Any]
"""Attributes of one of Plotly's objects, such as a marker or an annotation."""

INK = "#1D2329"
MUTED = "#656B72"
LINE = "#E7E4DC"
FONT = "Source Sans, sans-serif"
HIDDEN_AXIS = {"visible": False, "fixedrange": True}


def literal(text: str, width: int = 60, lines: int = 1) -> str:
    """Text wrapped and cut to fit. Plotly would read HTML tags in it."""
    wrapped = textwrap.wrap(text[: 2 * width * lines], width)
    if len(wrapped) > lines:
        wrapped = [*wrapped[: lines - 1], wrapped[lines - 1].rstrip(",") + "…"]
    return "<br>".join(html.escape(line, quote=False) for line in wrapped)


def anchor(href: str, text: str) -> str:
    """A link inside an annotation. `text` is already literal."""
    return f'<a href="{href}" target="_self">{text}</a>'


def figure(traces: Sequence[Any], height: int, **layout: Any) -> go.Figure:
    axis = {"gridcolor": LINE, "zeroline": False, "fixedrange": True, "automargin": True}
    axis |= {"ticklabeloverflow": "allow", "title": {"standoff": 10, "font": {"size": 13}}}
    base = {
        "template": "none",
        "height": height,
        "margin": {"l": 0, "r": 8, "t": 6, "b": 6},
        "font": {"family": FONT, "size": 13, "color": MUTED},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {
            "bgcolor": "white",
            "bordercolor": "#B9B4A7",
            "align": "left",
            "font": {"family": FONT, "size": 13, "color": INK},
        },
        "xaxis": axis | {"showgrid": False},
        "yaxis": axis,
    }
    return go.Figure(list(traces), base).update_layout(layout)


def plot(chart: go.Figure, description: str, *, zoom: bool = False) -> None:
    """A click on a point whose `customdata` is a paper's id opens it: see navigation.js."""
    config = {
        "displayModeBar": zoom,
        "displaylogo": False,
        "modeBarButtons": [["zoomIn2d", "zoomOut2d", "autoScale2d"]],
        "doubleClick": "autosize",
    }
    st.plotly_chart(chart, theme=None, config=config, alt=description)
