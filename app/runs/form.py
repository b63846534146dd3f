"""The choices for a new run."""

import streamlit as st

from ...graph.connection import Row
from ...jobs.runs.settings import RunSettings
from ..background import job_panel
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
    run = workspace.run
    current = RunSettings.from_json(run["settings"]) if run else RunSettings()
    methods = [m for m in METHODS if m != "labels" or "f_score" in run or not run]
    show(heading("Make a new run"))
    method = st.segmented_control(
        "Method",
        methods,
        default=current.method if current.method in methods else "auto",
        format_func=lambda method: METHODS[method][0],
        required=True,
    )
    show(tag("p", "hint", METHODS[method][1]))
    command = ["cluster", "--method", method]
    if method != "labels" and (clusters := _granularity(workspace, current)):
        command += ["--clusters", str(clusters)]
    command += _more_options(current, method)
    # A run from labels lacks the unlabelled papers.
    commands = [command, ["assign"]] if method == "labels" else [command]
    job_panel.button(workspace, "Recluster" if run else "Find topics", "Finding topics", *commands)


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


def _more_options(current: RunSettings, method: str) -> list[str]:
    with st.expander("More options"):
        ignored = st.text_input(
            "Words to ignore", ", ".join(current.stop_words), placeholder="survey, review"
        )
        seed = st.number_input("Seed", 0, 2**31 - 1, current.seed)
        fresh = method == "auto" and st.checkbox("Start over, not from the current topics")
    options = ["--seed", str(seed), f"--stop-words={ignored}", *(["--fresh"] if fresh else [])]
    if method == current.method:
        options += ["--content-weight", str(current.content_weight), "--linkage", current.linkage]
    return options
