"""Makes an edit, and then says what it did, with a button to take it back."""

from collections.abc import Callable

import streamlit as st

from ...jobs.edits.log import edits, undo
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import failure_noted, note

_LATEST = "latest_edit"


def make(workspace: WorkspaceView, edit: Callable[[], object], **selection: object) -> None:
    """Draws the page again, with these changes to its selection, or says why the edit failed."""
    with failure_noted():
        before = edits(workspace.graph)
        with st.spinner("Changing the map"):
            edit()
        after = edits(workspace.graph)
        st.session_state[_LATEST] = after[-1] if len(after) > len(before) else None
        if selection:
            urls.update(**selection)
        st.rerun()


def draw(workspace: WorkspaceView) -> None:
    """The edit that was just made in this tab, for as long as it is the latest."""
    latest = st.session_state.get(_LATEST)
    if not latest or edits(workspace.graph)[-1:] != [latest]:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="latest-edit"):
        note(latest["description"], kind="good")
        undo_button(workspace, latest["number"], "Undo")
        st.button("Dismiss", key="dismiss-edit", on_click=st.session_state.pop, args=(_LATEST,))


def undo_button(workspace: WorkspaceView, edit: int, label: str) -> None:
    if st.button(label, icon=":material/undo:", key=f"undo-{label}-{edit}"):
        make(workspace, lambda: undo(workspace.graph, edit))
