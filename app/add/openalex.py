"""Completing the papers from OpenAlex, and choosing among the works that it suggests."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from ...core.plurals import count
from ...graph.openalex.suggestions import Suggestion
from ...jobs.openalex.enrich import EnrichReport, enrich
from ...jobs.openalex.expand import accept, expand, refuse, suggestions
from ...loaders.services.openalex_lookups import WHAT_IS_SENT
from ..background import job_panel, job_process, reports
from ..background.job_process import Task
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import card, dotted, failure_noted, heading, link, muted, note, show, tag
from ..widgets.pieces import topic_link

SHOWN = 20


def draw(workspace: WorkspaceView) -> None:
    """The OpenAlex tab of Add papers."""
    left, right = st.columns(2)
    with left, card("enrich", height="stretch"):
        about = (
            "Adds the references, abstracts, addresses, citation counts and retractions that they "
            f"lack, and changes nothing that your files say. {WHAT_IS_SENT}"
        )
        show(heading("Complete your papers", about))
        job_panel.button(workspace, "Enrich", Task("Enriching", enrich, _draw_enrichment))
    with right, card("expand", height="stretch"):
        draw_search(workspace)
    _draw_suggestions(workspace, None)


def draw_search(workspace: WorkspaceView) -> None:
    """In an empty workspace too, where it needs some DOIs."""
    has_papers = bool(workspace.counts["papers"])
    title = "Find the papers that you lack" if has_papers else "Or start from a few DOIs"
    show(heading(title, f"Suggests works that they cite, or that cite them. {WHAT_IS_SENT}"))
    names = st.text_input(
        "Papers to start from",
        placeholder="DOIs to start from" + ", or none for all your papers" * has_papers,
        live=True,
        label_visibility="collapsed",
    ).split()
    task = _search_task(papers=[name.rstrip(",;") for name in names])
    job_panel.button(workspace, "Suggest papers", task, ready=has_papers or bool(names))


def draw_for_topic(workspace: WorkspaceView, topic: int) -> None:
    job_panel.draw(workspace, reports=False)
    with card("expand"):
        about = f"OpenAlex can suggest works that it cites, or that cite it. {WHAT_IS_SENT}"
        show(heading("Papers that this topic lacks", about))
        job_panel.button(workspace, "Suggest papers", _search_task(topic=topic))
    _draw_suggestions(workspace, topic)


def _search_task(**scope: object) -> Task[list[Suggestion]]:
    return Task("Searching OpenAlex", partial(expand, **scope), _draw_found)  # pyright: ignore[reportArgumentType]


def _draw_found(_: WorkspaceView, found: list[Suggestion]) -> None:
    if not found:
        return show(tag("p", "", "OpenAlex has no linked work that you lack."))
    choose = link(urls.to("add", tab="openalex"), "Choose among them")
    show(tag("p", "", f"Found {count(len(found), 'work')}. ", choose, "."))


def _draw_enrichment(workspace: WorkspaceView, report: EnrichReport) -> None:
    reports.draw_summary(workspace, report)
    for line in report.failed:
        note(line, kind="bad")
    for line in report.notes:
        note(line)


def _draw_suggestions(workspace: WorkspaceView, topic: int | None) -> None:
    if not (found := suggestions(workspace.graph, topic)):
        return
    with card("suggestions"):
        more = f" Then the next of {len(found):,} move up." if len(found) > SHOWN else ""
        show(heading("Suggested papers", f"Best first. Tick some, and add or refuse them.{more}"))
        ticked = [work["id"] for work in found[:SHOWN] if _draw_choice(workspace, work)]
        with st.container(horizontal=True):
            adding = Task("Adding papers", partial(accept, ids=ticked), reports.draw_load)
            job_panel.button(workspace, "Add the ticked", adding, ready=bool(ticked))
            busy = job_process.is_busy(workspace.folder)
            if st.button("Refuse the ticked", disabled=busy or not ticked):
                with failure_noted():
                    refuse(workspace.graph, ticked)
                    st.rerun()


def _draw_choice(workspace: WorkspaceView, work: Suggestion) -> bool:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        ticked = st.checkbox(work["id"], key=f"tick-{work['id']}", label_visibility="collapsed")
        title = Markup('<a href="https://openalex.org/{}" target="_blank" rel="noreferrer">{}</a>')
        topic = topic_link(workspace, work["topic"]) if work["topic"] else ""
        facts = dotted([work["year"], topic, work["reason"]])
        show(tag("div", "", title.format(work["id"], work["title"])), muted(facts))
    return ticked
