"""Makes a topic of some papers, pins them or excludes them: a lasso's, a table's, or one."""

from collections.abc import Callable, Sequence

import streamlit as st

from ...core.plurals import count
from ...jobs.edits.creating import create_topic, preview_topic
from ...jobs.edits.excluding import REASON_LENGTH, exclude, include
from ...jobs.runs.topics import NAME_LENGTH, pin_papers
from ..data.papers import paper_rows
from ..data.rows import ListedPaper
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import failure_noted, heading, note, show, tag
from ..widgets.pieces import paper_list, paper_title, topic_option, topic_shares
from . import outcome

PREVIEWED = 20

Papers = Callable[[], Sequence[str]]
"""Gives the papers' ids. It is called only when a button is pressed."""


def draw(
    workspace: WorkspaceView, key: str, every: Papers, total: int, listed: Sequence[ListedPaper]
) -> None:
    """For all `total` papers of a selection or a table, or those chosen among the `listed`."""
    if not total:
        return
    # The URL is in the key, so that a choice among one list never applies to another.
    key = f"{key}-{outcome.turn()}-{hash(urls.here())}"
    with outcome.menu(key, "Correct"):
        titles = {paper["id"]: paper_title(paper) for paper in listed}
        chosen = st.multiselect(
            "Papers to correct",
            list(titles),
            format_func=lambda paper: titles[paper],
            placeholder=f"All {count(total, 'paper')}, or choose from those listed",
            key=f"chosen-{key}",
        )
        papers: Papers = (lambda: chosen) if chosen else every
        new, pin, out = st.tabs(["New topic", "Pin", "Exclude"])
        with new:
            create_form(workspace, key, papers)
        with pin:
            _pin_form(workspace, key, papers)
        with out:
            _exclude_form(workspace, key, papers, "Exclude the papers")


def draw_for_paper(workspace: WorkspaceView, paper: str, excluded_because: str | None) -> None:
    if excluded_because is None:
        key = f"{paper}-{outcome.turn()}"
        with st.expander("Exclude it, or make a topic of papers like it"):
            out, new = st.tabs(["Exclude", "New topic"])
            with out:
                _exclude_form(workspace, key, lambda: [paper], "Exclude the paper")
            with new:
                create_form(workspace, key, lambda: [paper])
    else:
        show(heading("Excluded", f"It is in no topic, count or export: {excluded_because}"))
        if st.button("Include it again"):
            outcome.make(workspace, lambda: include(workspace.graph, [paper]))


def create_form(workspace: WorkspaceView, key: str, papers: Papers | None = None) -> None:
    """Without `papers`, the form asks for a sentence and for the examples' ids."""
    with st.form(f"create-{key}", border=False):
        name = st.text_input("Name of the new topic", max_chars=NAME_LENGTH)
        about, typed = "", ""
        if papers is None:
            about = st.text_input(
                "What it is about", placeholder="A sentence, in the papers' words"
            )
            typed = st.text_area("Example papers", placeholder="Ids or DOIs, one on each line")
        else:
            show(tag("p", "hint", "Papers like these examples follow them into it."))
        with st.container(horizontal=True):
            preview = st.form_submit_button("Preview", disabled=not workspace.has_run)
            create = st.form_submit_button("Create the topic", type="primary")
    if preview or create:
        examples = (
            papers() if papers else [line for line in map(str.strip, typed.split("\n")) if line]
        )
        if create:
            outcome.make(workspace, lambda: create_topic(workspace.graph, name, examples, about))
        else:
            _preview(workspace, examples, about)


def _preview(workspace: WorkspaceView, examples: Sequence[str], about: str) -> None:
    with failure_noted():
        with st.spinner("Finding the papers that are like these"):
            found = preview_topic(workspace.graph, examples, about)
        papers = paper_rows(workspace, tuple(found.papers[:PREVIEWED]))
        others = f" {found.others:,} more would move between other topics." if found.others else ""
        sources = f", from {count(len(found.from_topics), 'topic')}" if found.papers else ""
        note(f"{count(len(found.papers), 'paper')} would move{sources}.{others}")
        if papers:
            shares = topic_shares(workspace, found.from_topics)
            typical = tag("h3", "", "The most typical of them"), paper_list(workspace, papers)
            show(tag("div", "scroll medium", shares, *typical))


def _pin_form(workspace: WorkspaceView, key: str, papers: Papers) -> None:
    with st.form(f"pin-{key}", border=False):
        topic = st.selectbox(
            "Topic to pin them to",
            sorted(workspace.topics),
            index=None,
            format_func=lambda topic: topic_option(workspace, topic),
        )
        if st.form_submit_button("Pin the papers"):
            if topic is None:
                return note("Choose the topic first.", kind="bad")
            outcome.make(workspace, lambda: pin_papers(workspace.graph, papers(), topic))


def _exclude_form(workspace: WorkspaceView, key: str, papers: Papers, label: str) -> None:
    with st.form(f"exclude-{key}", border=False):
        reason = st.text_input("Reason for leaving out", max_chars=REASON_LENGTH)
        if st.form_submit_button(label):
            outcome.make(workspace, lambda: exclude(workspace.graph, papers(), reason=reason))
