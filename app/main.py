"""The frame of every page: the menu, the style, errors as sentences, and a watch for changes."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from ..core.advice import use_wording
from ..core.errors import CiteloomError, DatabaseUnavailableError
from ..core.progress import log
from . import demo
from .add import page as page_add
from .advice import DASHBOARD
from .background import job_panel
from .console import page as page_cypher
from .corrections import outcome
from .corrections import page as page_edits
from .data.view import WorkspaceView, current_revision, disconnect, open_workspace
from .field import page as page_field
from .overview import page as page_overview
from .paper import page as page_paper
from .runs import page as page_runs
from .topic import page as page_topic
from .widgets import downloads, urls
from .widgets.markup import link, note, show, tag, title

WATCH_SECONDS = 4

MENU = {
    "": ("Overview", "scatter_plot", page_overview.draw),
    "topic": ("Topic", "category", page_topic.draw),
    "paper": ("Paper", "article", page_paper.draw),
    "field": ("Field", "bar_chart", page_field.draw),
    "edits": ("Edits", "tune", page_edits.draw),
    "add": ("Add papers", "add_circle", page_add.draw),
    "runs": ("Runs", "history", page_runs.draw),
    "cypher": ("Cypher", "terminal", page_cypher.draw),
}

_MARK = (
    '<path d="M7 21 15 8l9 12z" fill="none" stroke="#B9B4A7" stroke-width="1.8"/>'
    '<circle cx="7" cy="21" r="5" fill="#0072B2"/><circle cx="15" cy="8" r="4.5" fill="#E69F00"/>'
    '<circle cx="24" cy="20" r="4" fill="#009E73"/>'
)
_NAME = '<text x="35" y="22" font-family="Georgia,serif" font-size="22" {}>citeloom</text>'.format(
    'font-weight="600" fill="#1D2329" textLength="96" lengthAdjust="spacingAndGlyphs"'
)
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="30" viewBox="0 0 {0} 30">{1}</svg>'
)


def draw(folder: Path) -> None:
    # Streamlit would fetch an emoji or a named icon from another host.
    st.set_page_config(page_icon=_SVG.format(30, _MARK), layout="wide")
    st.logo(_SVG.format(134, _MARK + _NAME), size="large")
    st.html(Path(__file__).with_name("style.css"))
    pages = [
        st.Page(
            guarded(page, folder),
            title=name,
            icon=f":material/{icon}:",
            url_path=path or "overview",
            default=not path,
        )
        for path, (name, icon, page) in MENU.items()
    ]
    chosen = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{chosen.title} · citeloom")
    unseen = st.container(key="unseen")
    unseen.html(urls.NAVIGATION, unsafe_allow_javascript=True)
    chosen.run()
    with unseen:
        st.session_state["just_drawn"] = True
        _watch(folder)


def guarded(page: Callable[[WorkspaceView], None], folder: Path) -> Callable[[], None]:
    def run() -> None:
        use_wording(DASHBOARD)
        demo.draw_way_back(folder)
        downloads.draw_failures()
        try:
            workspace = open_workspace(demo.shown_folder(folder))
            st.session_state["shown"] = workspace.folder, workspace.revision
            job_panel.draw_unfinished_load(workspace)
            page(workspace)
            outcome.draw(workspace, page.__module__)
        except DatabaseUnavailableError as error:
            st.session_state["shown"] = demo.shown_folder(folder), None
            _offer_to_reconnect(demo.shown_folder(folder), error)
        except CiteloomError as error:
            note(str(error), kind="bad")
        except Exception:
            log.exception("A page of the dashboard failed.")
            note(
                "This page could not be drawn. The dashboard's terminal shows the cause. ",
                link(urls.to(""), "Go to the overview"),
                kind="bad",
            )

    return run


def _offer_to_reconnect(folder: Path, error: CiteloomError) -> None:
    title("The database does not answer", "It may have been stopped.")
    note("Start it with the button below. This page also comes back by itself once it answers.")
    st.button("Start it and try again", type="primary", on_click=disconnect, args=(folder,))
    show(tag("p", "hint", f"Details: {error}"))


@st.fragment(run_every=WATCH_SECONDS)
def _watch(folder: Path) -> None:
    """Draws the page again once a job anywhere has changed the workspace, or a download failed."""
    if st.session_state.pop("just_drawn", False):
        return
    folder = demo.shown_folder(folder)
    changed = (folder, current_revision(folder)) != st.session_state.get("shown")
    if changed or downloads.has_new_failure():
        st.rerun()
