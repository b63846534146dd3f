"""The demo, in a workspace of its own, so that Cora never mixes with a user's papers."""

from pathlib import Path

import streamlit as st

from ..graph.workspace import keep_apart
from ..jobs.demo import demo as load_demo
from .background import job_panel, job_process, reports
from .background.job_process import Task
from .data.view import WorkspaceView, disconnect, open_workspace
from .widgets.markup import heading, note, show

_shown_instead: dict[Path, Path] = {}  # Every browser tab sees the same.


def shown_folder(folder: Path) -> Path:
    return _shown_instead.get(folder, folder)


def offer(workspace: WorkspaceView) -> None:
    about = "Cora: 2,708 papers on machine learning. They get a workspace of their own."
    show(heading("Or try the demo", about))
    if st.button("Load the demo", type="primary", disabled=job_process.is_busy(workspace.folder)):
        if workspace.folder not in _shown_instead.values():
            with st.spinner("Starting its database..."):
                demo = open_workspace(keep_apart(workspace.folder / "demo"))
            _shown_instead[workspace.folder], workspace = demo.folder, demo
        job_panel.start(workspace, Task("Loading the demo", load_demo, reports.draw_demo))


def draw_way_back(folder: Path) -> None:
    if folder in _shown_instead:
        with st.container(horizontal=True, vertical_alignment="center"):
            note("This is the demo. Your own workspace is untouched.")
            st.button("Leave the demo", on_click=leave, args=(folder,))


def leave(folder: Path) -> None:
    if demo := _shown_instead.pop(folder, None):
        job_process.stop(demo)
        disconnect(demo)
