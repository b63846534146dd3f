"""Makes an edit, and then says what it did, with a button to take it back."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...core.errors import CiteloomError
from ...graph.edits.log import Edit
from ...jobs.edits.log import edits, undo
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import note

_OUTCOME, _TURN = "edit_outcome", "edit_turn"


@dataclass
class _Outcome:
    text: str
    kind: str = "good"
    edit: Edit | None = None
    place: str = ""
    """The page and selection on which it was first shown."""


def turn() -> int:
    """Goes up with each edit that this tab makes. In a key, it empties a form or shuts a menu."""
    return st.session_state.get(_TURN, 0)


def menu(key: str, label: str) -> DeltaGenerator:
    """A button that opens some forms."""
    return st.popover(label, icon=":material/tune:", key=f"correct-{key}").container(width=480)


def make(workspace: WorkspaceView, edit: Callable[[], object], **selection: object) -> None:
    """Draws the page again. If the edit succeeds, that is with these changes to its selection."""
    try:
        with st.spinner("Changing the map"):
            before = edits(workspace.graph)
            edit()
            st.session_state[_OUTCOME] = _change(before, edits(workspace.graph))
    except CiteloomError as error:
        st.session_state[_OUTCOME] = _Outcome(str(error), "bad")
    else:
        st.session_state[_TURN] = turn() + 1
        if selection:
            urls.update(**selection)
    st.rerun()


def _change(before: list[Edit], after: list[Edit]) -> _Outcome | None:
    if len(after) > len(before):
        return _Outcome(after[-1]["description"], edit=after[-1])
    return _Outcome(f"Undone: {before[-1]['description']}") if len(after) < len(before) else None


def draw(workspace: WorkspaceView, page: str) -> None:
    """How the last edit went, until the user moves on. It floats, since a page may be scrolled."""
    outcome: _Outcome | None = st.session_state.get(_OUTCOME)
    if not outcome:
        return
    outcome.place = outcome.place or page + urls.here()
    is_overtaken = outcome.edit and edits(workspace.graph)[-1:] != [outcome.edit]
    if is_overtaken or outcome.place != page + urls.here():
        del st.session_state[_OUTCOME]
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="latest-edit"):
        note(outcome.text, kind=outcome.kind)
        if outcome.edit:
            undo_button(workspace, outcome.edit["number"], "Undo")
        st.button("Close", on_click=st.session_state.pop, args=(_OUTCOME, None))


def undo_button(workspace: WorkspaceView, edit: int, label: str) -> None:
    if st.button(label, icon=":material/undo:", key=f"undo-{label}-{edit}"):
        make(workspace, lambda: undo(workspace.graph, edit))
