"""The Networks tab. A click on a name shows that node's links."""

from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from markupsafe import Markup

from ...analysis.layout import ASPECT
from ...analysis.networks import NETWORKS, NODES, Link, Network
from ...graph.runs.selection import Selection
from ...jobs.export import selection_bytes
from ..charts.common import figure, literal, plot
from ..charts.dot_names import NamedDot, dot_names
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import heading, link, show, table, tag
from ..widgets.pieces import dot, topic_link
from .data import computed
from .tables import entity_link, panel, work_link

NAMES = {
    "keywords": "Keywords",
    "coauthors": "Co-authors",
    "countries": "Countries",
    "cocitation": "Co-citation",
    "coupling": "Coupling",
}
FILES = {"json": "VOSviewer", "graphml": "GraphML", "pdf": "PDF", "png": "PNG"}
SIZE = np.array([860, 580])  # Labels are kept apart at this many pixels.
MARGIN = 0.09
LARGEST_RADIUS = 19


def draw(workspace: WorkspaceView, selection: Selection) -> None:
    name = urls.choice("network", list(NAMES))
    options = (
        link(urls.here(network=key, node=None), label, style="on" * (key == name))
        for key, label in NAMES.items()
    )
    show(tag("div", "switches", tag("nav", "switch", *options)))
    with panel("network", NAMES[name]):
        network = computed(NETWORKS[name], selection.field, NODES)
        handles = list(map(partial(_handle, network), range(len(network.nodes))))
        chosen = handles.index(urls.text("node")) if urls.text("node") in handles else None
        show(heading(network.title, network.explanation))
        left, right = st.columns([5, 2])
        with left:
            plot(_chart(network, chosen), network.title, zoom=True)
            show(tag("div", "topics", *(topic_link(workspace, t["topic"]) for t in network.topics)))
        with right:
            show(_all_nodes(network) if chosen is None else _one_node(workspace, network, chosen))
        with st.container(horizontal=True):
            for ending, label in FILES.items():
                file = f"{name}.{ending}"
                downloads.button(
                    label, file, partial(selection_bytes, selection, file), "secondary"
                )


def _handle(network: Network, at: int) -> str:
    """What names a node in the URL, so that a link still means it after the corpus changes."""
    return network.nodes[at].key or network.nodes[at].description


def _choice(network: Network, at: int) -> Markup:
    address = urls.here(node=_handle(network, at))
    return link(address, dot(network.colours[at]), network.nodes[at].label, style="topic")


def _all_nodes(network: Network) -> Markup:
    rows = [(_choice(network, at), f"{node.weight:,}") for at, node in enumerate(network.nodes)]
    columns = [("Choose one", ""), (network.unit.capitalize(), "number")]
    return tag("div", "scroll tall", table(columns, rows))


def _one_node(workspace: WorkspaceView, network: Network, chosen: int) -> Markup:
    node = network.nodes[chosen]
    if network.kind:
        name = entity_link(network.kind, node.key, f"{node.label} ›")
    else:
        name = work_link(node.description, node.key, node.doi)
    rows = [
        (_choice(network, other), f"{each.together:,}", f"{each.association:.2f}")
        for each in sorted(_links_of(network, chosen), key=lambda each: -each.together)
        for other in {each.source, each.target} - {chosen}
    ]
    columns = [("Linked with", ""), ("Shared", "number"), ("Association", "number")]
    facts = f"{network.unit.capitalize()}: {node.weight:,}. "
    return (
        tag("div", "chosen", name)
        + (tag("div", "byline", topic_link(workspace, node.topic)) if node.topic else "")
        + tag("p", "hint", facts, link(urls.here(node=None), "Show all"))
        + tag("div", "scroll", table(columns, rows))
    )


def _links_of(network: Network, node: int) -> list[Link]:
    return [each for each in network.links if node in (each.source, each.target)]


def _chart(network: Network, chosen: int | None) -> go.Figure:
    """With a chosen node, all of its links are drawn, and the nodes without one fade."""
    places, radii = network.positions, network.radii(LARGEST_RADIUS)
    links = [each for each in network.links if each.drawn]
    lit = np.ones(len(places), bool)
    if chosen is not None:
        links = _links_of(network, chosen)
        lit = np.isin(np.arange(len(places)), [each[:2] for each in links])
    dots = go.Scatter(
        x=places[:, 0],
        y=places[:, 1],
        mode="markers",
        marker={"size": 2 * radii, "color": network.colours, "opacity": np.where(lit, 1, 0.15)},
        text=[
            f"{literal(n.description, 60, 4)}<br>{n.weight:,} {network.unit}" for n in network.nodes
        ],
        hovertemplate="%{text}<extra></extra>",
    )
    whole = np.array([[-MARGIN, -MARGIN / 2], [ASPECT + MARGIN, 1 + MARGIN / 2]])
    names = [
        NamedDot(node.label, urls.here(node=_handle(network, at)), 1 if lit[at] else 0.35)
        for at, node in enumerate(network.nodes)
    ]
    labels = dot_names(names, places, radii, whole, SIZE)
    x_axis, y_axis = (
        {"visible": False, "fixedrange": False, "range": list(ends)} for ends in whole.T
    )
    traces = [*_lines(places, links), dots]
    return figure(
        traces, int(SIZE[1]), annotations=labels, xaxis=x_axis, yaxis=y_axis, dragmode="pan"
    )


def _lines(places: np.ndarray, links: list[Link]) -> list[go.Scatter]:
    """One trace for each width, since a trace has only one."""
    together = np.array([each.together for each in links])
    widths = np.round(1 + 6 * np.sqrt(together / together.max())) / 2
    ends = places[np.array([each[:2] for each in links])]
    pieces = np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1)
    return [
        go.Scatter(
            x=pieces[widths == width, :, 0].ravel(),
            y=pieces[widths == width, :, 1].ravel(),
            mode="lines",
            line={"width": width, "color": "#D9D6CE"},
            hoverinfo="skip",
        )
        for width in np.unique(widths)
    ]
