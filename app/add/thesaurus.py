"""The user's thesaurus: its entries to edit, a file to load, and names that may be one."""

from functools import lru_cache, partial

import pandas as pd
import streamlit as st

from ...jobs.papers.thesaurus import LikelyPair, edit_thesaurus, likely_synonyms, thesaurus
from ...loaders.entities.thesaurus_file import thesaurus_text
from ..background import job_panel, job_process, reports
from ..background.job_process import Task
from ..data.view import WorkspaceView
from ..widgets.markup import card, heading, show
from .uploads import save

TITLE = "Applying the thesaurus"
COLUMNS = ["Label", "Replace by"]
LISTED_PAIRS = 200


def draw(workspace: WorkspaceView) -> None:
    left, right = st.columns(2)
    with left, card("thesaurus", height="stretch"):
        _entries(workspace)
        _file(workspace)
    with right, card("likely-pairs", height="stretch"):
        _pairs(workspace)


def _entries(workspace: WorkspaceView) -> None:
    explanation = (
        "Each label is replaced among authors, venues, institutions and keywords, and in the "
        "topics' names. Leave “Replace by” empty to drop it."
    )
    show(heading("Your thesaurus", explanation))
    entries = thesaurus(workspace.graph).entries
    edited = st.data_editor(
        pd.DataFrame(list(entries.items()), columns=pd.Index(COLUMNS), dtype="string"),
        num_rows="dynamic",
        hide_index=True,
        key=f"thesaurus-{hash(tuple(entries.items()))}",  # Other entries start a new edit.
    )
    wanted = {label: text for label, text in edited.fillna("").to_numpy().tolist() if label}
    changes = {
        label: wanted.get(label)
        for label in {**entries, **wanted}
        if wanted.get(label) != entries.get(label)
    }
    with st.container(horizontal=True):
        job_panel.button(workspace, "Save the changes", _editing(changes), ready=bool(changes))
        text = thesaurus_text(entries.items())
        st.download_button("Download", text, "thesaurus.txt", disabled=not entries)


def _file(workspace: WorkspaceView) -> None:
    with st.expander("Load a VOSviewer thesaurus file"):
        file = st.file_uploader("Thesaurus file", label_visibility="collapsed")
        busy = job_process.is_busy(workspace.folder)
        if st.button("Load the thesaurus", disabled=busy or not file) and file:
            (path,) = save(workspace.folder, [(file.name, file.getvalue())])
            task = Task(TITLE, partial(thesaurus, file=path), reports.draw_summary)
            job_panel.start(workspace, task)


def _pairs(workspace: WorkspaceView) -> None:
    pairs = _read_pairs(workspace)[:LISTED_PAIRS]
    if not pairs:
        return show(heading("Likely pairs", "No two names look like one."))
    show(heading("Likely pairs", "These names look alike. Tick the pairs that mean the same."))
    rows = [(p.label, p.papers, p.replace_by, p.other_papers, p.kind) for p in pairs]
    columns = pd.Index([COLUMNS[0], "Papers", COLUMNS[1], "Its papers", "Kind"])
    ticked = st.dataframe(
        pd.DataFrame(rows, columns=columns),
        hide_index=True,
        on_select="rerun",
        key=f"pairs-{workspace.revision}",
    )
    chosen = [pairs[row] for row in ticked.get("selection", {}).get("rows", [])]
    changes: dict[str, str | None] = {pair.label: pair.replace_by for pair in chosen}
    job_panel.button(workspace, "Join the ticked pairs", _editing(changes), ready=bool(changes))


def _editing(changes: dict[str, str | None]) -> Task:
    return Task(TITLE, partial(edit_thesaurus, changes=changes), reports.draw_summary)


@lru_cache(maxsize=4)
def _read_pairs(workspace: WorkspaceView) -> list[LikelyPair]:
    return likely_synonyms(workspace.graph)
