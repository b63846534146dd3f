"""Shows where a pasted abstract would land, and why. Nothing is stored."""

from dataclasses import asdict
from functools import lru_cache
from typing import get_args

import plotly.graph_objects as go
import streamlit as st
from markupsafe import Markup

from ...clustering.assignment.options import Method, Options, Search
from ...core.errors import CiteloomError
from ...jobs.runs.assign import Placement, place_text
from ..charts import paper_map
from ..charts.common import INK, figure, plot
from ..data.map import read_points
from ..data.view import WorkspaceView
from ..paper.memberships import evidence
from ..widgets.markup import card, heading, note, show, table, tag
from ..widgets.pieces import ACCENT, colour_of, score, topic_link

METHODS: dict[Method, str] = {"auto": "Default", "cs2cs": "CS2CS"}
LETTERS = 20_000


def draw(workspace: WorkspaceView) -> None:
    left, right = st.columns([5, 7])
    with left:
        with card("trial"), st.form("trial", border=False):
            show(heading("Where would it land?", "Paste a title and abstract. Nothing is stored."))
            text = st.text_area(
                "Abstract",
                height=150,
                max_chars=LETTERS,
                key="abstract",
                persist_state="session",
                label_visibility="collapsed",
            )
            search = _search_options()
            with st.container(horizontal=True, vertical_alignment="center"):
                method = method_choice("trial-method")
                st.form_submit_button("Place it", type="primary")
        options = Options(method, 1, *search) if method == "cs2cs" else Options()
        placement = _verdict(workspace, text, options) if text.strip() else None
    with right:
        with card("trial-map"):
            _map(workspace, placement if placement and not placement.poor_fit else None)
        if placement and placement.curve:
            with card("curve"):
                _curve(placement)


def method_choice(key: str) -> Method:
    """CS2CS is Tong's method, which searches for the number of terms to compare."""
    return st.radio(
        "Method",
        list(METHODS),
        format_func=METHODS.__getitem__,
        horizontal=True,
        key=key,
        persist_state="session",
        label_visibility="collapsed",
        width="stretch",
    )


def _search_options() -> tuple[Search, int, int]:
    with st.expander("How CS2CS searches"):
        lengths = st.slider("Terms to compare", 1, 300, (Options.min_length, Options.max_length))
        return st.selectbox("Steps", get_args(Search)) or Options.search, *lengths


@lru_cache(maxsize=16)
def _place(workspace: WorkspaceView, text: str, options: Options) -> Placement:
    return place_text(workspace.graph, text, **asdict(options))


def _verdict(workspace: WorkspaceView, text: str, options: Options) -> Placement | None:
    try:
        placement = _place(workspace, text, options)
    except CiteloomError as error:
        return note(str(error), kind="bad")
    with card("verdict"):
        show(_misfit(workspace, placement) if placement.poor_fit else _fit(workspace, placement))
    return placement


def _fit(workspace: WorkspaceView, placement: Placement) -> Markup:
    best, second = placement.topics[0], placement.runner_up
    rows = [(tag("span", "big", topic_link(workspace, best.topic)), best)]
    if second:
        rows.append(
            (tag("span", "before", "Runner-up") + topic_link(workspace, second.topic), second)
        )
    scores = [(name, score(c.score, colour_of(workspace, c.topic))) for name, c in rows]
    return (
        heading("It lands in")
        + table([("", ""), ("", "tight")], scores)
        + evidence(workspace, placement.terms, placement.neighbours)
    )


def _misfit(workspace: WorkspaceView, placement: Placement) -> Markup:
    nearest = topic_link(workspace, placement.topics[0].topic)
    reason = "It may be from another field, or on a theme that these papers lack."
    return heading("It fits none of the topics", reason) + tag(
        "p", "", tag("span", "before", "The least distant"), nearest
    )


def _map(workspace: WorkspaceView, placement: Placement | None) -> None:
    points = read_points(workspace)
    marker = paper_map.by_topic(workspace, points) | ({"opacity": 0.3} if placement else {})
    height = 380 if placement and len(placement.curve) > 1 else 500
    labels = paper_map.topic_labels(workspace, points)
    chart = paper_map.map_chart(points, marker, labels, (paper_map.SIDE_WIDTH, height))
    if placement:
        chart.add_annotation(
            x=placement.x,
            y=placement.y,
            text="Your abstract",
            font={"color": INK, "size": 14, "weight": 700},
            bgcolor="white",
            bordercolor=INK,
            borderwidth=2,
            borderpad=4,
            arrowcolor=INK,
            arrowhead=6,
            arrowsize=1.4,
            arrowwidth=2,
            ax=0,
            ay=-42,
        )
    paper_map.draw_map(chart)


def _curve(placement: Placement) -> None:
    subject = "The search for a length"
    if len(placement.curve) == 1:
        advice = "For a curve, paste more text, or let CS2CS try fewer terms."
        return show(
            heading(subject, f"Only one could be tried: {placement.length} terms. {advice}")
        )
    show(
        heading(subject, f"One topic stood out most with the text's best {placement.length} terms.")
    )
    lengths, ratios = zip(*sorted(placement.curve), strict=True)
    sizes = [14 if length == placement.length else 6 for length in lengths]
    line = go.Scatter(
        x=lengths,
        y=ratios,
        mode="lines+markers",
        line={"color": ACCENT, "width": 1.5},
        marker={"size": sizes, "opacity": 1},
        hovertemplate="%{x} terms: %{y:.3f}<extra></extra>",
    )
    chart = figure([line], 190, font_size=12)
    chart.update_xaxes(title="Terms compared", dtick=max(1, (lengths[-1] - lengths[0]) // 8))
    chart.update_yaxes(title={"text": "Best topic's share", "standoff": 14}, ticksuffix=" ")
    plot(chart, "The ratio at each length")
