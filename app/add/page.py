"""Add papers: try an abstract, upload exports, assign them, and review the poor fits."""

from functools import partial

import streamlit as st

from ...core.plurals import count
from ...jobs.runs.assign import assign
from ..background import job_panel, reports
from ..background.job_process import Task
from ..background.tasks import FIND_TOPICS
from ..data.papers import read_poor_fits
from ..data.view import WorkspaceView
from ..widgets import first_steps, urls
from ..widgets.markup import (
    PAGE_ROWS,
    card,
    heading,
    link,
    pager,
    rows_skipped,
    show,
    table,
    tabs,
    title,
)
from ..widgets.pieces import colour_of, paper_cell, score, topic_link
from . import abstract_trial, sources, uploads


def draw(workspace: WorkspaceView) -> None:
    if not workspace.counts["papers"]:
        return first_steps.draw(workspace)
    title("Add papers", "New papers join the topics that you have. The others stay where they are.")
    poor = f"Poor fits ({workspace.poor_fits:,})" if workspace.poor_fits else "Poor fits"
    labels = {"upload": "Upload"}
    if workspace.has_run:
        labels = {"place": "Place an abstract"} if workspace.has_text else {}
        labels |= {"upload": "Upload and assign", "poor": poor}
    chosen = tabs("tab", labels | {"sources": "Sources"})
    job_panel.draw(workspace)
    if chosen == "place":
        abstract_trial.draw(workspace)
    elif chosen == "poor":
        _poor_fits(workspace)
    elif chosen == "sources":
        sources.draw(workspace)
    else:
        _upload(workspace)


def _upload(workspace: WorkspaceView) -> None:
    left, right = st.columns([3, 2])
    with left, card("upload", height="stretch"):
        uploads.draw(workspace)
        uploads.draw_search(workspace)
    with right, card("assign"):
        _assign(workspace)


def _assign(workspace: WorkspaceView) -> None:
    if not workspace.has_run:
        show(
            heading(
                "Then find the topics", f"There are {count(workspace.counts['papers'], 'paper')}."
            )
        )
        return job_panel.button(workspace, "Find topics", FIND_TOPICS)
    waiting = workspace.counts["unassigned"]
    if not waiting:
        return show(heading("Then assign them", "Every paper has a topic now."))
    show(heading("Assign the new papers", f"Waiting for a topic: {count(waiting, 'paper')}."))
    method = abstract_trial.method_choice("assign-method")
    task = Task("Assigning", partial(assign, method=method), reports.draw_assignment)
    job_panel.button(workspace, "Assign", task)


def _poor_fits(workspace: WorkspaceView) -> None:
    with card("poor-fits"):
        if not workspace.poor_fits:
            explanation = "Assigned papers that suit none of the topics well are listed here."
            return show(heading("No poor fits", explanation))
        skipped = rows_skipped(workspace.poor_fits)
        papers = read_poor_fits(workspace, skipped, PAGE_ROWS)
        rows = [
            (
                paper_cell(paper),
                topic_link(workspace, paper["topic"]),
                score(paper["score"], colour_of(workspace, paper["topic"])),
                topic_link(workspace, paper["runner_up"]) if paper["runner_up"] else None,
            )
            for paper in papers
        ]
        columns = [
            ("Paper", ""),
            ("Assigned to", "quarter"),
            ("Score", "tight"),
            ("Runner-up", "quarter"),
        ]
        advice = "Open one to pin it elsewhere. If many share a theme, " + link(
            urls.to("runs"), "make a new run"
        )
        show(
            heading("Papers that suit no topic well", advice + " to give it a topic."),
            table(columns, rows),
            pager(skipped, len(papers), workspace.poor_fits),
        )
