"""The papers that need a look: those that fit their topic poorly, and those that fit nowhere."""

from functools import partial

import streamlit as st

from ...core.plurals import count
from ..corrections import paper_controls
from ..data.papers import read_poor_fits, read_unplaced
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import PAGE_ROWS, card, heading, link, pager, rows_skipped, show, table, tag
from ..widgets.pieces import colour_of, paper_cell, score, topic_link

LISTED_UNPLACED = 200


def draw(workspace: WorkspaceView) -> None:
    if workspace.unplaced:
        with card("unplaced"):
            _unplaced(workspace)
    with card("poor-fits"):
        _poor_fits(workspace)


def _unplaced(workspace: WorkspaceView) -> None:
    papers = read_unplaced(workspace, LISTED_UNPLACED)
    advice = "Load a fuller record of each, open one to pin it to a topic, or remove it."
    if len(papers) < workspace.unplaced:
        advice += f" The first {len(papers):,} are listed."
    rows = [(paper_cell(paper), paper["lacks"]) for paper in papers]
    show(
        heading(f"{count(workspace.unplaced, 'paper')} that could not be placed", advice),
        tag("div", "scroll", table([("Paper", "half"), ("What it lacks", "muted")], rows)),
    )


def _poor_fit_ids(workspace: WorkspaceView) -> list[str]:
    return [paper["id"] for paper in read_poor_fits(workspace, 0, workspace.poor_fits)]


def _poor_fits(workspace: WorkspaceView) -> None:
    if not workspace.poor_fits:
        explanation = "Papers that suit none of the topics well are listed here."
        return show(heading("No poor fits", explanation))
    skipped = rows_skipped(workspace.poor_fits)
    papers = read_poor_fits(workspace, skipped, PAGE_ROWS)
    columns = [
        ("Paper", ""),
        ("Nearest topic", "quarter"),
        ("Fit", "tight"),
        ("Runner-up", "quarter"),
    ]
    rows = [
        (
            paper_cell(paper),
            topic_link(workspace, paper["topic"]),
            score(paper["score"], colour_of(workspace, paper["topic"])),
            topic_link(workspace, paper["runner_up"]) if paper["runner_up"] else None,
        )
        for paper in papers
    ]
    new_run = link(urls.to("runs"), "make a new run")
    advice = (
        "Open one to pin it elsewhere. If many share a theme, " + new_run + " to give it a topic."
    )
    with st.container(horizontal=True):
        show(heading("Papers that suit no topic well", advice))
        every = partial(_poor_fit_ids, workspace)
        paper_controls.draw(workspace, "poor-fits", every, workspace.poor_fits, papers)
    show(
        table(columns, rows, [True, True, True, any(paper["runner_up"] for paper in papers)]),
        pager(skipped, len(papers), workspace.poor_fits),
    )
