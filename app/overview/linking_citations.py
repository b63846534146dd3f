"""The citations behind the link between two topics."""

import streamlit as st

from ..data.map import read_flows
from ..data.topics import CITATION_COLUMNS, citation_rows, read_citations
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import (
    PAGE_ROWS,
    card,
    link,
    pager,
    rows_skipped,
    show,
    table,
    tabs,
    tag,
    title,
)
from ..widgets.pieces import name_of, paper_cell, topic_link


def draw(workspace: WorkspaceView, topic: int, other: int) -> None:
    title(
        "Citations between two topics",
        topic_link(workspace, topic),
        topic_link(workspace, other),
        link(urls.to("topic", topic=topic), "Back to the topic"),
    )
    flows = read_flows(workspace)
    ways = sorted([("out", (topic, other)), ("in", (other, topic))], key=lambda w: -flows[w[1]])
    labels = {
        way: f"{name_of(workspace, a)} → {name_of(workspace, b)} ({flows[a, b]:,})"
        for way, (a, b) in ways
    }
    citing, cited = dict(ways)[tabs("way", labels)]
    skipped = rows_skipped()
    pairs = read_citations(workspace, citing, cited, skipped, PAGE_ROWS + 1)
    with card("citations"):
        if not pairs:
            return show(tag("p", "hint", "There are no citations in this direction."))
        columns = [
            ("Citing paper", "half"),
            ("Cited paper", "half"),
        ]
        rows = [map(paper_cell, pair) for pair in pairs[:PAGE_ROWS]]
        show(table(columns, rows), pager(skipped, len(pairs)))
        with st.container(horizontal=True):
            downloads.buttons(
                f"citations-{citing}-to-{cited}",
                CITATION_COLUMNS,
                lambda: citation_rows(workspace, citing, cited),
            )
