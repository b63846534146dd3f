"""The files and searches that the papers came from, and taking papers out again."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

import streamlit as st
from markupsafe import Markup

from ...core.plurals import count
from ...jobs.papers.remove import remove_papers, remove_sources
from ...jobs.papers.sources import SourceSummary, list_sources, outdated_notes
from ..background import job_panel, reports
from ..background.job_process import Task
from ..data.papers import paper_rows
from ..data.search import paper_named
from ..data.view import UPLOADS, WorkspaceView
from ..widgets import urls
from ..widgets.markup import (
    card,
    dotted,
    failure_noted,
    heading,
    link,
    moment,
    note,
    paged,
    show,
    table,
    tag,
)
from ..widgets.pieces import paper_list


def draw(workspace: WorkspaceView) -> None:
    sources = list_sources(workspace.graph)
    keys = urls.text("remove").split("_")
    chosen = [source for source in sources if _key(source) in keys]
    for line in outdated_notes(workspace.graph):
        note(workspace.without_upload_paths(line))
    left, right = st.columns([3, 2])
    with left, card("sources", height="stretch"):
        show(
            heading(count(len(sources), "source"), "The files and searches loaded, newest first."),
            paged(sources, partial(_table, workspace, chosen)),
        )
    with right:
        if chosen:
            with card("confirm"):
                _confirm(workspace, chosen)
        with card("remove"):
            _remove_a_paper(workspace)


def _table(
    workspace: WorkspaceView, chosen: list[SourceSummary], sources: Sequence[SourceSummary]
) -> Markup:
    rows = [
        (
            source.name + tag("div", "byline", _place(workspace, source)),
            source.loaded and moment(source.loaded.isoformat(), seconds=True),
            f"{source.records:,}",
            _choosing([s for s in chosen if s != source], "Keep")
            if source in chosen
            else _choosing([*chosen, source], "Remove…"),
        )
        for source in sources
    ]
    return table([("Source", ""), ("Loaded", "tight"), ("Records", "number"), ("", "number")], rows)


def _confirm(workspace: WorkspaceView, chosen: list[SourceSummary]) -> None:
    consequence = (
        "A paper stays if another source has it too. Loading a source again brings it back."
    )
    rows = [(source.name, count(source.records, "record")) for source in chosen]
    show(
        heading(f"Remove {count(len(chosen), 'source')}?", consequence),
        table([("", ""), ("", "number")], rows),
    )
    work = partial(remove_sources, paths=[source.path for source in chosen])
    with st.container(horizontal=True, vertical_alignment="center"):
        job_panel.button(workspace, "Yes, remove", Task("Removing", work, reports.draw_summary))
        show(_choosing([], "Cancel"))


def _remove_a_paper(workspace: WorkspaceView) -> None:
    show(heading("Remove one paper", "It stays out when a later export has it again."))
    name = st.text_input("Its id or DOI", live=True).strip()
    with failure_noted():
        if paper := name and paper_named(workspace, name):
            show(paper_list(workspace, paper_rows(workspace, (paper,))))
            task = Task("Removing", partial(remove_papers, names=[paper]), reports.draw_summary)
            job_panel.button(workspace, "Remove this paper", task)
        elif name:
            show(tag("p", "hint", "No paper here has this id or DOI."))


def _choosing(sources: list[SourceSummary], text: str) -> Markup:
    """A link that makes these the sources to confirm."""
    return link(urls.here(remove="_".join(map(_key, sources))), text)


def _key(source: SourceSummary) -> str:
    """Stands for a source in the URL, where its path would be too long."""
    return hashlib.sha256(source.path.encode()).hexdigest()[:8]


def _place(workspace: WorkspaceView, source: SourceSummary) -> Markup:
    path = PurePath(source.path)
    if path.is_relative_to(workspace.folder / UPLOADS):
        return Markup("uploaded")
    return dotted([path.is_absolute() and path.parent, source.missing and "no longer there"])
