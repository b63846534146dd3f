"""Add papers: try an abstract, upload exports, assign them, and review the poor fits."""

from functools import partial

import streamlit as st

from ...core.plurals import count
from ...jobs.runs.assign import assign
from ..background import job_panel, reports
from ..background.job_process import Task
from ..background.tasks import FIND_TOPICS
from ..data.view import WorkspaceView
from ..widgets import first_steps, urls
from ..widgets.markup import (
    card,
    heading,
    link,
    show,
    tabs,
    title,
)
from . import abstract_trial, duplicates, openalex, review, sources, thesaurus, uploads

# The tabs that every workspace with papers has.
PANELS = {
    "openalex": ("OpenAlex", openalex.draw),
    "sources": ("Sources", sources.draw),
    "duplicates": ("Duplicates", duplicates.draw),
    "thesaurus": ("Thesaurus", thesaurus.draw),
}


def draw(workspace: WorkspaceView) -> None:
    if not (workspace.counts["papers"] or urls.text("tab") == "sources"):
        return first_steps.draw(workspace)
    title("Add papers", "New papers join the topics that you have. The others stay where they are.")
    doubtful = workspace.poor_fits + workspace.unplaced
    poor = f"Poor fits ({doubtful:,})" if doubtful else "Poor fits"
    labels = {"upload": "Upload"}
    if workspace.has_run:
        labels = {"place": "Place an abstract"} if workspace.has_text else {}
        labels |= {"upload": "Upload and assign", "poor": poor}
    chosen = tabs("tab", labels | {name: text for name, (text, _) in PANELS.items()})
    job_panel.draw(workspace)
    if chosen == "place":
        abstract_trial.draw(workspace)
    elif chosen == "poor":
        review.draw(workspace)
    elif chosen in PANELS:
        PANELS[chosen][1](workspace)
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
    waiting, unplaced = workspace.waiting, workspace.unplaced
    if unplaced and not waiting:
        why = link(urls.here(tab="poor"), "See what they lack")
        return show(heading(f"{count(unplaced, 'paper')} could not be placed", why))
    if not waiting:
        return show(heading("Then assign them", "Every paper has a topic now."))
    show(heading("Assign the new papers", f"Waiting for a topic: {count(waiting, 'paper')}."))
    method = abstract_trial.method_choice("assign-method")
    task = Task("Assigning", partial(assign, method=method), reports.draw_assignment)
    job_panel.button(workspace, "Assign", task)
