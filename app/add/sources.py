"""The files and searches that the papers came from, and taking one out again."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from ...core.plurals import count
from ...graph.papers.sources import read_sources
from ...jobs.papers.remove import remove
from ..background import job_panel, reports
from ..background.job_process import Task
from ..data.view import UPLOADS, WorkspaceView
from ..widgets.markup import card, heading, show, table, tag

LISTED = 200


def draw(workspace: WorkspaceView) -> None:
    paths = list(dict.fromkeys(source["path"] for source in read_sources(workspace.graph)))[::-1]
    left, right = st.columns([3, 2])
    with left, card("sources", height="stretch"):
        rows = [(_name(path), _place(workspace, path)) for path in paths[:LISTED]]
        show(
            heading(count(len(paths), "source"), "The files and searches loaded, newest first."),
            tag("div", "scroll", table([("", ""), ("", "half muted")], rows)),
        )
    with right, card("remove", height="stretch"):
        _remove(workspace, paths)


def _remove(workspace: WorkspaceView, paths: list[str]) -> None:
    show(
        heading(
            "Remove papers",
            "A paper stays if another source has it too. Loading the source again brings it back.",
        )
    )
    names = st.multiselect(
        "All that these sources brought",
        paths,
        format_func=lambda path: f"{len(paths) - paths.index(path)}. {_name(path)}",
        placeholder="Choose sources",
    )
    if paper := st.text_input("Or one paper", placeholder="Its id or DOI", live=True).strip():
        names = [*names, paper]
    task = Task("Removing", partial(remove, names=names), reports.draw_summary)
    job_panel.button(workspace, "Remove", task, ready=bool(names))


def _name(path: str) -> str:
    return PurePath(path).name if PurePath(path).is_absolute() else path


def _place(workspace: WorkspaceView, path: str) -> str:
    if PurePath(path).is_relative_to(workspace.folder / UPLOADS):
        return "uploaded"
    return str(PurePath(path).parent) if PurePath(path).is_absolute() else ""
