"""Download buttons. A file is only made when its button is pressed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import streamlit as st

from ...core.errors import CiteloomError
from ...exports.networks import suits_vosviewer
from ...exports.tables import csv_bytes, xlsx_bytes
from ...graph.connection import Row
from ...jobs.export import export_bytes
from ..data.papers import SPREADSHEET_COLUMNS, spreadsheet_rows
from ..data.view import WorkspaceView
from .markup import show, tag

FAILURE_SECONDS = 15
FORMATS = {"csv": ("CSV", csv_bytes), "xlsx": ("Excel", xlsx_bytes)}
REPORTS = {"report.html": "Report (web page)", "report.docx": "Report (Word)"}
RUN_FILES = REPORTS | {
    "memberships.xlsx": "Papers with their topics (Excel)",
    "memberships.csv": "Papers with their topics (CSV)",
    "clusters.xlsx": "Topics (Excel)",
    "map.pdf": "Map (PDF)",
    "map.png": "Map (PNG)",
    "map.svg": "Map (SVG)",
    "timeline.pdf": "Timeline (PDF)",
    "timeline.svg": "Timeline (SVG)",
    "methods.txt": "A methods paragraph",
    "vosviewer.json": "Network for VOSviewer",
    "network.graphml": "Network for Gephi (GraphML)",
}
TOPIC_FILES = REPORTS | {
    "papers.ris": "For Zotero or EndNote (RIS)",
    "papers.bib": "For LaTeX (BibTeX)",
    "vosviewer.json": "Network for VOSviewer",
    "network.graphml": "Network for Gephi (GraphML)",
}


@dataclass
class _Failure:
    """The session's last failed download. Files are made in a thread that cannot draw."""

    message: str = ""
    shown_since: float | None = None


def buttons(name: str, columns: Sequence[str], read: Callable[[], list[Row]]) -> None:
    for suffix, (label, _) in FORMATS.items():
        button(label, f"{name}.{suffix}", partial(_table_file, columns, read, suffix), "secondary")


def paper_buttons(workspace: WorkspaceView, name: str, ids: Callable[[], Sequence[str]]) -> None:
    buttons(name, SPREADSHEET_COLUMNS, lambda: spreadsheet_rows(workspace, ids()))


def has_new_failure() -> bool:
    return bool(_failure().message) and _failure().shown_since is None


def draw_failures() -> None:
    failure = _failure()
    if failure.message:
        failure.shown_since = failure.shown_since or time.monotonic()
        if time.monotonic() - failure.shown_since < FAILURE_SECONDS:
            show(tag("p", "note bad floating", failure.message))


def export_menu(workspace: WorkspaceView, topic: int | None = None) -> None:
    """The files that the export job makes, for the run or for one topic."""
    files = TOPIC_FILES if topic else RUN_FILES
    lacking = {
        "timeline.pdf": not workspace.years,
        "timeline.svg": not workspace.years,
        "vosviewer.json": not suits_vosviewer(
            [workspace.topics[topic]] if topic else list(workspace.topics.values())
        ),
    }
    with st.popover("Export", icon=":material/download:"), st.container(gap=None):
        for name, label in files.items():
            if not lacking.get(name):
                saved_as = f"topic-{topic}-{name}" if topic else name
                button(
                    label, saved_as, partial(export_bytes, workspace.graph, name, topic), "tertiary"
                )


def button(
    label: str, file_name: str, content: Callable[[], bytes], kind: Literal["secondary", "tertiary"]
) -> None:
    failure = _failure()

    def make() -> bytes:
        try:
            return content()
        except CiteloomError as error:
            failure.message, failure.shown_since = f"{file_name} was not downloaded. {error}", None
            raise

    st.download_button(
        label,
        make,
        file_name=file_name,
        key=f"download-{file_name}",
        type=kind,
        icon=":material/download:",
        on_click="ignore",
    )


def _failure() -> _Failure:
    return st.session_state.setdefault("download_failure", _Failure())


def _table_file(columns: Sequence[str], read: Callable[[], list[Row]], suffix: str) -> bytes:
    return FORMATS[suffix][1](columns, [[row[name] for name in columns] for row in read()])
