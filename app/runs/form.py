"""The choices for a new run."""

from functools import partial
from typing import Any

import streamlit as st

from ...graph.connection import Row
from ...jobs.runs.settings import RunSettings
from ..background import job_panel, reports
from ..background.job_process import Task
from ..background.then_assign import cluster_then_assign
from ..data.view import WorkspaceView
from ..widgets.markup import heading, show, tag

METHODS = {
    "auto": ("Default", "Text, references and citations together. The best for most fields."),
    "content": ("Content", "Witsenburg: papers that use the same words."),
    "contextual": ("Contextual", "Witsenburg: papers whose words match each other's neighbours."),
    "combined": ("Combined", "Witsenburg: content and contextual similarity together."),
    "labels": ("Labels", "One topic for each label that your papers came with."),
}
GRANULARITIES = ("Automatic", "Coarser", "Finer", "Exactly")


def describe(run: Row) -> str:
    settings = RunSettings.from_json(run["settings"])
    return ", ".join(
        [
            METHODS[settings.method][0],
            *([f"weight {settings.content_weight:g}"] if settings.content_weight != 0.5 else []),
            *([settings.linkage] if settings.linkage != "average" else []),
            *([f"seed {settings.seed}"] if settings.seed else []),
        ]
    )


def draw(workspace: WorkspaceView) -> None:
    """The form starts from the current run's settings."""
    run = workspace.run if workspace.has_run else None
    current = RunSettings.from_json(run["settings"]) if run else RunSettings()
    methods = [m for m in METHODS if m != "labels" or not run or "f_score" in run]
    show(heading("Make a new run"))
    method = st.segmented_control(
        "Method",
        methods,
        default=current.method if current.method in methods else "auto",
        format_func=lambda method: METHODS[method][0],
        required=True,
    )
    show(tag("p", "hint", METHODS[method][1]))
    clusters = None if method == "labels" else _granularity(workspace, current)
    options = _more_options(current, method)
    work = partial(cluster_then_assign, method=method, clusters=clusters, **options)
    task = Task("Finding topics", work, reports.draw_run)
    job_panel.button(workspace, "Recluster" if run else "Find topics", task)


def _granularity(workspace: WorkspaceView, current: RunSettings) -> int | None:
    papers, now = workspace.counts["papers"], len(workspace.topics)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choice = st.segmented_control(
            "Number of topics",
            GRANULARITIES if now else ("Automatic", "Exactly"),
            default="Exactly" if current.clusters else "Automatic",
            required=True,
        )
        if choice == "Automatic":
            return None
        suggested = {"Coarser": (now + 1) // 2, "Finer": 2 * now}.get(choice, now or 10)
        return st.number_input(
            "Topics",
            min_value=1,
            max_value=int(papers),
            value=int(min(suggested, papers)),
            label_visibility="collapsed",
            disabled=choice != "Exactly",
            width=120,
        )


def _more_options(current: RunSettings, method: str) -> dict[str, Any]:
    with st.expander("More options"):
        ignored = st.text_input(
            "Words to ignore", ", ".join(current.stop_words), placeholder="survey, review"
        )
        seed = st.number_input("Seed", 0, 2**31 - 1, current.seed)
        fresh = method == "auto" and st.checkbox("Start over, not from the current topics")
    options = {"seed": seed, "stop_words": ignored.replace(",", " ").split(), "fresh": fresh}
    if method == current.method:
        options |= {"content_weight": current.content_weight, "linkage": current.linkage}
    return options
