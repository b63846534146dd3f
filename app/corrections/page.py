"""Edits: every edit with Undo, the excluded papers, and the edits that start from no paper."""

from functools import partial

import streamlit as st

from ...core.filters import Filters
from ...core.plurals import count
from ...graph.edits.exclusions import Offer
from ...jobs.edits.excluding import (
    REASON_LENGTH,
    decline_offers,
    exclude,
    exclusion_offers,
    exclusion_reasons,
    include,
)
from ...jobs.edits.log import edits
from ...loaders.parsing.document_types import TYPES
from ..data.papers import paper_rows
from ..data.view import WorkspaceView
from ..widgets import first_steps, urls
from ..widgets.markup import card, heading, link, moment, muted, show, table, tag, title
from ..widgets.pieces import paper_cell
from . import outcome, paper_controls

LISTED_OFFERS = 100


def draw(workspace: WorkspaceView) -> None:
    if not (workspace.counts["papers"] or workspace.counts["excluded"]):
        return first_steps.draw(workspace)
    title("Edits", "Your corrections hold in later runs, and each can be taken back.")
    left, right = st.columns([7, 5])
    with left:
        if offers := exclusion_offers(workspace.graph):
            with card("offers"):
                _offers(workspace, offers)
        with card("edits"):
            _edits(workspace)
        if reasons := exclusion_reasons(workspace.graph):
            with card("excluded"):
                _excluded(workspace, reasons)
    with right:
        with card("create"):
            show(heading("Create a topic", "From a sentence, from example papers, or from both."))
            paper_controls.create_form(workspace, f"page-{outcome.turn()}")
        with card("exclude"):
            _exclude_by_filters(workspace)


def _edits(workspace: WorkspaceView) -> None:
    if not (found := edits(workspace.graph)):
        where = "Look for “Correct” on a topic's page, above a list of papers, and under a lasso."
        return show(heading("No edits yet", where))
    rows = [
        (
            edit["number"],
            moment(edit["time"]),
            edit["description"] + muted("" if edit["holds"] else " It does not hold in this run."),
        )
        for edit in reversed(found)
    ]
    show(
        heading("Your edits", "The latest comes first, and is the first to be undone."),
        tag(
            "div",
            "scroll medium",
            table([("Edit", "tight"), ("Made", "tight"), ("What", "")], rows),
        ),
    )
    outcome.undo_button(workspace, found[-1]["number"], f"Undo edit {found[-1]['number']}")


def _offers(workspace: WorkspaceView, offers: list[Offer]) -> None:
    reasons = {offer["paper"]: offer["reason"] for offer in offers[:LISTED_OFFERS]}
    papers = paper_rows(workspace, tuple(reasons))
    rows = [(paper_cell(paper), reasons[paper["id"]]) for paper in papers]
    show(
        heading(
            f"{count(len(offers), 'new paper')} like those that you excluded",
            "They stay on the map until you decide.",
        ),
        tag(
            "div",
            "scroll medium",
            table([("Paper", ""), ("Like those left out for", "third")], rows),
        ),
    )
    with st.form(f"offers-{outcome.turn()}", border=False):
        titles = {offer["paper"]: offer["title"] or offer["paper"] for offer in offers}
        chosen = st.multiselect(
            "Papers to decide on",
            list(reasons),
            format_func=titles.__getitem__,
            placeholder="All of them",
        )
        reason = st.text_input("Reason", offers[0]["reason"], max_chars=REASON_LENGTH)
        with st.container(horizontal=True):
            leave_out, keep = (
                st.form_submit_button("Exclude them"),
                st.form_submit_button("Keep them"),
            )
    if leave_out:
        outcome.make(
            workspace, lambda: exclude(workspace.graph, chosen, offered=True, reason=reason)
        )
    elif keep:
        outcome.make(workspace, lambda: decline_offers(workspace.graph, chosen))


def _excluded(workspace: WorkspaceView, reasons: dict[str, int]) -> None:
    listed = link(urls.to("cypher", query="excluded_papers"), "List them")
    show(heading("Excluded papers", "They are still in the graph. " + listed))
    for reason, papers in reasons.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            show(tag("p", "", f"{count(papers, 'paper')}: {reason}"))
            if st.button("Include again", key=f"include-{reason}"):
                outcome.make(workspace, partial(include, workspace.graph, reason=reason))


def _exclude_by_filters(workspace: WorkspaceView) -> None:
    show(heading("Exclude by filter", "A paper is excluded if it meets all that you fill in."))
    with st.form(f"filters-{outcome.turn()}", border=False):
        with st.container(horizontal=True):
            filters = Filters(
                years=st.text_input("Years", placeholder="2009-2014") or None,
                type=st.selectbox("Type", TYPES, index=None, placeholder="Any"),
                venue=st.text_input("Venue") or None,
                country=st.text_input("Country", placeholder="FR") or None,
            )
        retracted = st.checkbox("Retracted")
        reason = st.text_input("Why they are left out", max_chars=REASON_LENGTH)
        if st.form_submit_button("Exclude the matching papers"):
            work = partial(exclude, workspace.graph, reason=reason, retracted=retracted, **filters)
            outcome.make(workspace, work)
