"""Starts long jobs, and shows their progress and results."""

import time
from typing import Any

import streamlit as st
from markupsafe import Markup

from ...core.progress import Progress, Remark
from ...jobs.papers.load import LoadReport
from ...jobs.writing import finish
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import bar, card, failure_noted, heading, link, muted, note, show, tag
from ..widgets.pieces import ACCENT
from . import job_process
from .job_process import Job, Task
from .worker import Failure, Success

SHOWN_STAGES = 4


def start(workspace: WorkspaceView, task: Task[Any]) -> None:
    with failure_noted():
        job_process.start(workspace.folder, task)
        st.rerun()


def button(workspace: WorkspaceView, label: str, task: Task[Any], *, ready: bool = True) -> None:
    busy = job_process.is_busy(workspace.folder)
    if st.button(label, type="primary", disabled=busy or not ready):
        start(workspace, task)


def draw_unfinished_load(workspace: WorkspaceView) -> None:
    """Any job finishes it first. It waits for one, since the user may have stopped it."""
    if workspace.has_unfinished_load and not job_process.is_busy(workspace.folder):
        sources = link(urls.to("add", tab="sources"), "remove its files")
        with st.container(horizontal=True, vertical_alignment="center"):
            problem = "A load or removal was interrupted, so papers or citations may be missing."
            note(f"{problem} Finish it, or ", sources, ".", kind="bad")
            button(workspace, "Finish it", Task("Finishing the load", finish))


def draw(workspace: WorkspaceView, *, reports: bool = True) -> None:
    """The running job, or else how the last one ended. Problems show even without `reports`."""
    job = job_process.latest(workspace.folder)
    if job and job.running:
        with card("job"):
            _progress(workspace, job)
    elif job and (reports or job.has_problems):
        with card("job"):
            _outcome(workspace, job)


@st.fragment(run_every=1)
def _progress(workspace: WorkspaceView, job: Job) -> None:
    if not job.running:
        st.rerun()
    *done, now = list(job.stages.values())[-SHOWN_STAGES:] or [Progress("Starting")]
    seconds = time.monotonic() - job.started
    with st.container(horizontal=True):
        show(
            heading(job.task.title, f"{seconds:.0f} s. You can leave this page."),
            *(_remark(workspace, remark) for remark in job.remarks[-1:]),
            *(tag("div", "", muted(workspace.without_upload_paths(p.stage))) for p in done),
            _current_stage(workspace, now),
        )
        st.button("Stop", on_click=job_process.stop, args=(workspace.folder,))


def _current_stage(workspace: WorkspaceView, progress: Progress) -> Markup:
    name = tag("span", "", tag("i", "spinner"), workspace.without_upload_paths(progress.stage))
    share = bar(min(progress.done / progress.total, 1), ACCENT) if progress.total else ""
    return tag("div", "score", name, share)


def _outcome(workspace: WorkspaceView, job: Job) -> None:
    with st.container(horizontal=True):
        show(heading(f"{job.task.title}: {_ending(job)}"))
        st.button("Dismiss", on_click=job_process.dismiss, args=(workspace.folder,))
    if isinstance(job.outcome, Failure):
        note(tag("span", "lines", workspace.without_upload_paths(job.outcome.message)), kind="bad")
    elif job.outcome and job.task.report:
        job.task.report(workspace, job.outcome.result)
    if job.remarks:
        show(*(_remark(workspace, remark) for remark in dict.fromkeys(job.remarks)))


def _remark(workspace: WorkspaceView, remark: Remark) -> Markup:
    style = "note" if remark.is_warning else "hint"
    return tag("p", style, workspace.without_upload_paths(remark.text))


def _ending(job: Job) -> str:
    match job.outcome:
        case Success(result=LoadReport(failed=[_, *_], files=loaded)):
            return "done in part" if loaded else "failed"
        case Success():
            return "done"
        case Failure():
            return "failed"
        case None:
            return "stopped"
