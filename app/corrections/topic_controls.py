"""Merges, splits or excludes the topic of a page, and moves or renames its subtopics."""

import streamlit as st

from ...jobs.edits.excluding import REASON_LENGTH, exclude
from ...jobs.edits.reshaping import (
    MOST_PARTS,
    merge_topics,
    move_subtopic,
    rename_subtopic,
    split_topic,
)
from ...jobs.runs.topics import NAME_LENGTH
from ..data.topics import read_subclusters
from ..data.view import WorkspaceView
from ..widgets.markup import show, tag
from ..widgets.pieces import topic_option
from . import outcome

OWN_TOPIC = 0  # No topic has this number.


def draw(workspace: WorkspaceView, topic: int) -> None:
    key = f"{topic}-{outcome.turn()}"
    with outcome.menu(f"topic-{key}", "Correct"):
        tabs = st.tabs(["Merge", "Split", "Subtopics", "Exclude"])
        for tab, control in zip(tabs, (_merge, _split, _subtopics, _exclude), strict=True):
            with tab, st.form(f"{control.__name__}-{key}", border=False):
                control(workspace, topic)


def _others(workspace: WorkspaceView, topic: int) -> list[int]:
    return sorted(workspace.topics.keys() - {topic})


def _merge(workspace: WorkspaceView, topic: int) -> None:
    show(tag("p", "hint", "Their papers and pins join this topic, in later runs too."))
    others = st.multiselect(
        "Topics to merge into this one",
        _others(workspace, topic),
        format_func=lambda other: topic_option(workspace, other),
        select_all=False,
    )
    if st.form_submit_button("Merge the topics"):
        outcome.make(
            workspace, lambda: merge_topics(workspace.graph, topic, *others), topic=topic, sub=None
        )


def _split(workspace: WorkspaceView, topic: int) -> None:
    show(tag("p", "hint", "The largest part keeps this topic's number. No other topic changes."))
    parts = st.number_input("Number of parts", 2, MOST_PARTS, 2, width=160)
    if st.form_submit_button("Split the topic"):
        outcome.make(
            workspace, lambda: split_topic(workspace.graph, topic, parts), topic=topic, sub=None
        )


def _subtopics(workspace: WorkspaceView, topic: int) -> None:
    graph = workspace.graph
    parts = read_subclusters(workspace, workspace.topics[topic]["id"])
    names = {part["index"] + 1: part["name"] for part in parts}
    if not names:
        show(tag("p", "hint", "This topic has no subtopics."))
    part = st.selectbox("Subtopic to change", list(names), format_func=lambda number: names[number])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        goal = st.selectbox(
            "Move it to",
            [OWN_TOPIC, *_others(workspace, topic)],
            format_func=lambda to: topic_option(workspace, to) if to else "A topic of its own",
        )
        move = st.form_submit_button("Move the subtopic", disabled=not names)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(
            "New name", max_chars=NAME_LENGTH, placeholder="Empty for the automatic name"
        )
        rename = st.form_submit_button("Rename the subtopic", disabled=not names)
    if move and part:
        given = "" if goal else name  # A topic of its own can take its name at once.
        outcome.make(
            workspace,
            lambda: move_subtopic(graph, part, goal or None, name=given),
            topic=topic,
            sub=None,
        )
    elif rename and part:
        outcome.make(workspace, lambda: rename_subtopic(graph, part, name), sub=None)


def _exclude(workspace: WorkspaceView, topic: int) -> None:
    show(tag("p", "hint", "Its papers leave the map, the counts and exports, but are not deleted."))
    reason = st.text_input("Why this topic is left out", max_chars=REASON_LENGTH)
    if st.form_submit_button("Exclude the topic"):
        outcome.make(
            workspace,
            lambda: exclude(workspace.graph, topic=topic, reason=reason),
            **dict.fromkeys(["topic", "sub", "find", "page"]),
        )
