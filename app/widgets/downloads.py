"""Download buttons. A file is only made when its button is pressed."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from ...exports.networks import suits_vosviewer
from ...exports.tables import csv_bytes, xlsx_bytes
from ...graph.connection import Row
from ...jobs.export import export_bytes
from ..data.view import WorkspaceView

FORMATS = {"csv": ("CSV", csv_bytes), "xlsx": ("Excel", xlsx_bytes)}
RUN_FILES = {
    "memberships.xlsx": "Papers with their topics (Excel)",
    "memberships.csv": "Papers with their topics (CSV)",
    "clusters.xlsx": "Topics (Excel)",
    "map.pdf": "Map (PDF)",
    "map.png": "Map (PNG)",
    "timeline.pdf": "Timeline (PDF)",
    "methods.txt": "A methods paragraph",
    "vosviewer.json": "Network for VOSviewer",
    "network.graphml": "Network for Gephi (GraphML)",
}
TOPIC_FILES = {
    "papers.ris": "For Zotero or EndNote (RIS)",
    "papers.bib": "For LaTeX (BibTeX)",
    "vosviewer.json": "Network for VOSviewer",
    "network.graphml": "Network for Gephi (GraphML)",
}


def buttons(name: str, read: Callable[[], list[Row]]) -> None:
    for suffix, (label, _) in FORMATS.items():
        _button(label, f"{name}.{suffix}", partial(_table_file, read, suffix), "secondary")


def export_menu(workspace: WorkspaceView, topic: int | None = None) -> None:
    """What `citeloom export` writes, for the run or for one topic."""
    files = TOPIC_FILES if topic else RUN_FILES
    lacking = {
        "timeline.pdf": not workspace.years,
        "vosviewer.json": not suits_vosviewer(
            [workspace.topics[topic]] if topic else workspace.clusters
        ),
    }
    with st.popover("Export", icon=":material/download:"), st.container(gap=None):
        for name, label in files.items():
            if not lacking.get(name):
                saved_as = f"topic-{topic}-{name}" if topic else name
                _button(
                    label, saved_as, partial(export_bytes, workspace.graph, name, topic), "tertiary"
                )


def _button(
    label: str, file_name: str, content: Callable[[], bytes], kind: Literal["secondary", "tertiary"]
) -> None:
    st.download_button(
        label,
        content,
        file_name=file_name,
        key=f"download-{file_name}",
        type=kind,
        icon=":material/download:",
        on_click="ignore",
    )


def _table_file(read: Callable[[], list[Row]], suffix: str) -> bytes:
    rows = read()
    columns = list(rows[0]) if rows else []
    return FORMATS[suffix][1](columns, [list(row.values()) for row in rows])
