"""The choices for a new run."""

from functools import partial
from typing import Any, Literal

import streamlit as st

from ...graph.runs.rows import Run
from ...jobs.runs.cluster import cluster_and_assign
from ...jobs.runs.methods import METHODS
from ...jobs.runs.settings import RunSettings
from ..advice import label
from ..background import job_panel, reports
from ..background.job_process import Task
from ..data.view import WorkspaceView
from ..widgets.markup import heading, show, tag

GRANULARITIES = ("Automatic", "Coarser", "Finer", "Exactly")


def describe(run: Run) -> str:
    settings = RunSettings.from_json(run["settings"])
    return ", ".join(
        [
            METHODS[settings.method].title,
            *([f"weight {settings.content_weight:g}"] if settings.content_weight != 0.5 else []),
            *([settings.linkage] if settings.linkage != "average" else []),
            *([f"seed {settings.seed}"] if settings.seed else []),
        ]
    )


def draw(workspace: WorkspaceView) -> None:
    """The form starts from the current run's settings."""
    run = workspace.run if workspace.has_run else None
    current = RunSettings.from_json(run["settings"]) if run else RunSettings()
    methods = [m for m in METHODS if m != "labels" or workspace.has_labels]
    show(heading("Make a new run"))
    method = st.segmented_control(
        "Method",
        methods,
        default=current.method if current.method in methods else "auto",
        format_func=lambda method: METHODS[method].title,
        required=True,
    )
    show(tag("p", "hint", METHODS[method].description))
    options = {}
    if "clusters" in METHODS[method].options:
        options["clusters"] = _granularity(workspace, current)
    options |= _more_options(current, method)
    work = partial(cluster_and_assign, method=method, **options)
    task = Task("Finding topics", work, reports.draw_run)
    job_panel.button(workspace, "Recluster" if run else "Find topics", task)


def _granularity(workspace: WorkspaceView, current: RunSettings) -> int | Literal["auto"]:
    papers, now = workspace.counts["papers"], len(workspace.topics)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choice = st.segmented_control(
            label("clusters"),
            GRANULARITIES if now else ("Automatic", "Exactly"),
            default="Exactly" if current.clusters else "Automatic",
            required=True,
        )
        if choice == "Automatic":
            return "auto"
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
            label("stop_words"), ", ".join(current.stop_words), placeholder="survey, review"
        )
        model = st.text_input(
            label("model"), placeholder="As before. Or auto, none, or a model's name or folder"
        )
        seed = st.number_input("Seed", 0, 2**31 - 1, current.seed)
        fresh = METHODS[method].starts_warm and st.checkbox(
            "Start over, not from the current topics"
        )
    return {"seed": seed, "stop_words": ignored, "model": model.strip() or None, "fresh": fresh}
