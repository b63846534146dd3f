"""Starts long jobs, and shows their progress and reports."""

import re
import time

import streamlit as st

from ...core.errors import CiteloomError
from ..data.view import UPLOADS, WorkspaceView
from ..widgets.markup import card, heading, muted, note, show, tag
from . import job_process
from .reports import as_html

SHOWN_STAGES = 4


def start(workspace: WorkspaceView, title: str, *commands: job_process.Command) -> None:
    try:
        job_process.start(workspace.folder, title, *commands)
    except CiteloomError as error:
        note(str(error), kind="bad")
    else:
        st.rerun()


def button(
    workspace: WorkspaceView,
    label: str,
    title: str,
    *commands: job_process.Command,
    ready: bool = True,
) -> None:
    if st.button(
        label, type="primary", disabled=job_process.is_busy(workspace.folder) or not ready
    ):
        start(workspace, title, *commands)


def draw(workspace: WorkspaceView, *, reports: bool = True) -> None:
    """The running job, or else how the last one ended. Failures show even without `reports`."""
    job = job_process.latest(workspace.folder)
    if job and job.running:
        with card("job"):
            _progress(workspace, job)
    elif job and (reports or job.failed):
        with card("job"):
            _outcome(workspace, job)


@st.fragment(run_every=1)
def _progress(workspace: WorkspaceView, job: job_process.Job) -> None:
    if not job.running:
        st.rerun()
    *done, now = _lines(workspace, job)[-SHOWN_STAGES:] or ["Starting..."]
    with st.container(horizontal=True):
        show(
            heading(job.title, f"{time.monotonic() - job.started:.0f} s. You can leave this page."),
            *(tag("div", "", muted(line.removesuffix("..."))) for line in done),
            tag("div", "", tag("i", "spinner"), now),
        )
        st.button("Stop", on_click=job_process.stop, args=(workspace.folder,))


def _outcome(workspace: WorkspaceView, job: job_process.Job) -> None:
    failure = "done in part" if job.reports else "failed"
    ending = "stopped" if job.stopped else failure if job.failed else "done"
    remarks = [line for line in _lines(workspace, job) if not line.endswith("...")]
    if any(line.startswith("Traceback") for line in remarks):
        remarks = remarks[-1:]
    with st.container(horizontal=True):
        show(heading(f"{job.title}: {ending}"))
        st.button("Dismiss", on_click=job_process.dismiss, args=(workspace.folder,))
    if remarks:
        note(tag("span", "lines", "\n".join(remarks)), kind="bad" if job.failed else "")
    if job.reports:
        show(*map(as_html, job.reports))


def _lines(workspace: WorkspaceView, job: job_process.Job) -> list[str]:
    """Users know an upload by its name, not by where it is kept."""
    kept_in = re.escape(str(workspace.folder / UPLOADS)) + r"[\\/]\w+[\\/]"
    return [re.sub(kept_in, "", line).removeprefix("Error: ") for line in job.progress]
