"""What a workspace shows until it has papers and a run."""

import streamlit as st

from ...core.plurals import count
from .. import demo
from ..add import openalex, uploads
from ..background import job_panel
from ..background.tasks import FIND_TOPICS
from ..data.view import WorkspaceView
from . import urls
from .markup import card, heading, link, note, show, title


def draw(workspace: WorkspaceView) -> None:
    """Stands in for a page that needs a run."""
    papers = workspace.counts["papers"]
    if not papers and workspace.counts["excluded"]:
        title("Every paper is excluded")
        return note(link(urls.to("edits"), "Include some again, or undo the edit"))
    if not papers:
        return _welcome(workspace)
    title(f"{count(papers, 'paper')}, not yet in topics", "One step is left before the map.")
    job_panel.draw(workspace)
    with card("first-run"):
        show(
            heading(
                "Next, the topics",
                "Papers are grouped by what they say and whom they cite. There is nothing to tune.",
            )
        )
        job_panel.button(workspace, "Find topics", FIND_TOPICS)
    note(
        "You can also ",
        link(urls.to("add", tab="upload"), "add more papers"),
        " first, or ",
        link(urls.to("runs"), "choose the method and the number of topics"),
        ".",
    )


def _welcome(workspace: WorkspaceView) -> None:
    title("Map a research field", "This workspace has no papers yet.")
    job_panel.draw(workspace)
    own, cora = st.columns([3, 2])
    with own, card("upload", height="stretch"):
        uploads.draw(workspace)
        uploads.draw_search(workspace)
        openalex.draw_search(workspace)
    with cora, card("demo"):
        demo.offer(workspace)
