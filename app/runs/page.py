"""Runs: recluster, the history, what changed, and the scores."""

from functools import partial

import streamlit as st

from ...graph.runs.rows import Run
from ...jobs.runs.history import keep_run, restore_and_assign
from ...jobs.status import status
from ..background import job_panel, job_process
from ..background.job_process import Task
from ..data.runs import read_runs
from ..data.view import WorkspaceView
from ..widgets import first_steps, urls
from ..widgets.markup import (
    card,
    dotted,
    failure_noted,
    heading,
    link,
    moment,
    show,
    table,
    tabs,
    tag,
    title,
)
from . import changes, form, scores
from .form import describe


def draw(workspace: WorkspaceView) -> None:
    if not workspace.counts["papers"]:
        return first_steps.draw(workspace)
    title("Runs", "A run is one division of the papers into topics. Names and pins outlast it.")
    job_panel.draw(workspace)
    left, right = st.columns([5, 7])
    with left, card("recluster", height="stretch"):
        form.draw(workspace)
    runs = {run["id"]: run for run in read_runs(workspace)}
    chosen = runs.get(urls.number("run") or workspace.run_id or 0)
    with right, card("history", height="stretch"):
        _history(workspace, list(runs.values()), chosen)
        _schedule(workspace)
    if chosen:
        _details(workspace, chosen, runs)


def _history(workspace: WorkspaceView, runs: list[Run], chosen: Run | None) -> None:
    if not runs:
        return show(heading("History", "There is no run yet."))
    columns = [
        ("Run", "tight"),
        ("Made", "tight"),
        ("Method", ""),
        ("Topics", "number"),
        ("Papers", "number"),
        ("", "number"),
    ]
    rows = [
        (
            link(
                urls.here(run=run["id"]),
                f"Run {run['id']}",
                style="chosen" if run is chosen else "",
            ),
            moment(run["created"]),
            describe(run),
            f"{run['clusters']:,}",
            f"{run['papers']:,}",
            dotted(
                [
                    run["id"] == workspace.run_id and tag("span", "chip", "current"),
                    run["kept"] and "kept",
                ]
            ),
        )
        for run in runs
    ]
    show(heading("History"), tag("div", "scroll short", table(columns, rows)))
    if chosen:
        with st.container(horizontal=True):
            _actions(workspace, chosen)


def _actions(workspace: WorkspaceView, run: Run) -> None:
    number = run["id"]
    if number != workspace.run_id:
        task = Task(f"Restoring run {number}", partial(restore_and_assign, run=number))
        job_panel.button(workspace, f"Go back to run {number}", task)
    label = f"Stop keeping run {number}" if run["kept"] else f"Keep run {number}"
    busy = job_process.is_busy(workspace.folder)
    if st.button(label, help="Old runs are deleted, unless they are kept.", disabled=busy):
        with failure_noted():
            keep_run(workspace.graph, number, not run["kept"])
            st.rerun()


def _schedule(workspace: WorkspaceView) -> None:
    state = status(workspace.graph, workspace.folder)
    if last := state["last_update"]:
        outcome = "" if last["ok"] else " failed"
        text = f"The last update, on {moment(last['time'])}{outcome}: {last['summary']}"
        line = tag("p", "" if last["ok"] else "note bad", text)
    else:
        line = tag("p", "hint", "No scheduled update has run. The manual shows how to set one up.")
    job = state["job"]
    working = tag("p", "", f"Working now: {job['job']}, on {job['host']}.") if job else ""
    show(tag("h3", "", "Schedule"), line, working)


def _details(workspace: WorkspaceView, run: Run, runs: dict[int, Run]) -> None:
    labels = {"changes": f"What changed in run {run['id']}"}
    if workspace.has_labels:
        labels |= {"scores": "Scores", "confusion": "Confusion matrix"}
    if run["clusters"] > 2:
        labels["dendrogram"] = "Dendrogram"
    with card("details"):
        chosen = tabs("tab", labels)
        if chosen == "changes":
            changes.draw(workspace, run, runs)
        elif chosen == "scores":
            scores.scores(workspace, list(runs.values()))
        elif chosen == "confusion":
            scores.confusion(workspace, run)
        else:
            scores.dendrogram(workspace, run)
