"""The lower half of the overview: growth, the topic tree, and the strongest links."""

from collections import Counter

import numpy as np
import streamlit as st
from markupsafe import Markup

from ..charts.common import plot
from ..charts.dendrogram import tree
from ..charts.timeline import STACKED_TOPICS, footnote, timeline_chart
from ..data.map import read_flows
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import card, heading, link, muted, show, table, tag
from ..widgets.pieces import sparkline, topic_link

LINKS = 12


def draw(workspace: WorkspaceView) -> None:
    panels = [
        *([_timeline, _growth] if workspace.years else []),
        *([_tree] if len(workspace.topics) > 2 else []),
        *([_links] if read_flows(workspace) else []),
    ]
    for first in range(0, len(panels), 2):
        row = panels[first : first + 2]
        for column, panel in zip(st.columns(len(row)), row, strict=True):
            with column, card(panel.__name__, height="stretch"):
                panel(workspace)


def trend(ratio: float | None) -> Markup:
    if ratio is None:
        return muted("too few")
    arrow = "▲" if ratio >= 1.15 else "▼" if ratio <= 0.85 else ""
    return tag("span", "" if arrow else "muted", f"{arrow} {ratio - 1:+.0%}".replace("-", "−"))


def _timeline(workspace: WorkspaceView) -> None:
    grey = ", the smaller ones in grey" if len(workspace.topics) > STACKED_TOPICS else ""
    lacking = footnote(workspace, workspace.clusters)
    show(heading("Papers a year", f"By topic{grey}. {lacking}"))
    plot(timeline_chart(workspace, list(workspace.topics.values()), 390), "Papers a year")


def _growth(workspace: WorkspaceView) -> None:
    since, ratios = workspace.growth
    rows = [
        (
            topic_link(workspace, topic),
            sparkline(workspace, workspace.topics[topic]),
            trend(ratios.get(topic)),
        )
        for topic in sorted(workspace.topics, key=lambda topic: -ratios.get(topic, -1))
    ]
    show(
        heading(
            "Growing and fading",
            f"A topic's share of the papers since {since}, against its share of all papers.",
        ),
        tag("div", "scroll", table([("", ""), ("", "tight"), ("", "number")], rows)),
    )


def _tree(workspace: WorkspaceView) -> None:
    leaves = [topic_link(workspace, c["topic"]) if c["size"] else None for c in workspace.clusters]
    show(
        heading("Topic tree", "The sooner two branches join, the more alike their topics are."),
        tag("div", "scroll", tree(np.reshape(workspace.run["tree"], (-1, 4)), leaves)),
    )


def _links(workspace: WorkspaceView) -> None:
    both_ways: Counter[tuple[int, ...]] = Counter()
    for pair, citations in read_flows(workspace).items():
        both_ways[tuple(sorted(pair))] += citations
    rows = [
        (
            topic_link(workspace, first),
            topic_link(workspace, second),
            link(urls.to("topic", topic=first, link=second), f"{citations:,} ›"),
        )
        for (first, second), citations in both_ways.most_common(LINKS)
    ]
    show(
        heading("Strongest links", "The topics that cite each other most. Open the citations."),
        tag("div", "scroll", table([("", "half"), ("", "half"), ("", "number")], rows)),
    )
