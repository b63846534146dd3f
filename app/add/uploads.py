"""The upload box: keeps the files in the workspace, and loads them."""

import hashlib
import re
from functools import partial
from pathlib import Path

import streamlit as st

from ...core.errors import CiteloomError
from ...core.folders import private_folder
from ...jobs.papers.fetch import DEFAULT_LIMIT, fetch
from ...jobs.papers.load import load
from ..advice import label
from ..background import job_panel, job_process, reports
from ..background.job_process import Task
from ..data.view import UPLOADS, WorkspaceView
from ..widgets.markup import failure_noted, heading, show

FORMATS = (
    "Web of Science, Scopus, PubMed, OpenAlex, Dimensions, Lens, RIS, BibTeX, CSL JSON, JATS or "
    "your own tables, alone or in an archive. Include the cited references if you can."
)
NAME_LETTERS = 60


def draw(workspace: WorkspaceView) -> None:
    show(heading("Upload your exports", FORMATS))
    # New keys empty the box and its options, which belong to one upload.
    turn = st.session_state.get("uploads", 0)
    files = st.file_uploader(
        "Export files",
        accept_multiple_files=True,
        key=f"files-{turn}",
        label_visibility="collapsed",
    )
    with st.expander("Options"):
        columns = st.text_area(
            f"{label('columns')} in your own tables, one a line",
            placeholder="label=Conference",
            height=80,
            key=f"columns-{turn}",
        )
        prefix = st.text_input(label("id_prefix"), key=f"prefix-{turn}").strip()
        restore = st.checkbox(label("restore_removed"), key=f"restore-{turn}")
    busy = job_process.is_busy(workspace.folder)
    if st.button("Load the files", type="primary", disabled=busy or not files):
        with failure_noted():
            chosen = dict(_column_choice(line) for line in columns.splitlines() if line.strip())
            paths = save(workspace.folder, [(file.name, file.getvalue()) for file in files])
            st.session_state["uploads"] = turn + 1
            # With None, a new version of a file keeps the options of the last one.
            options = {"id_prefix": prefix or None, "columns": chosen or None}
            work = partial(load, paths=paths, restore_removed=restore, **options)
            job_panel.start(workspace, Task("Loading", work, reports.draw_load))


def draw_search(workspace: WorkspaceView) -> None:
    asked = f"The server sends your words to openalex.org, for up to {DEFAULT_LIMIT:,} works."
    show(heading("Or search OpenAlex", asked))
    with st.container(horizontal=True):
        words = st.text_input(
            "OpenAlex search",
            placeholder="Words to search for",
            live=True,
            label_visibility="collapsed",
        )
        task = Task("Fetching", partial(fetch, search=words), reports.draw_load)
        job_panel.button(workspace, "Fetch", task, ready=bool(words.strip()))


def _column_choice(line: str) -> tuple[str, str]:
    field, _, header = line.partition("=")
    if not header.strip():
        raise CiteloomError(f"“{line}” names no column. Write it as in title=Paper name.")
    return field.strip().lower(), header.strip()


def save(folder: Path, files: list[tuple[str, bytes]]) -> list[Path]:
    """Each file gets a folder named by its content, so two `savedrecs.txt` never collide."""
    paths = []
    for name, content in files:
        digest = hashlib.sha256(content).hexdigest()[:12]
        plain = re.sub(r"[^\w. ()-]", "_", name)[-NAME_LETTERS:].strip(". ") or "upload"
        path = private_folder(folder / UPLOADS) / digest / plain
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        paths.append(path)
    return list(dict.fromkeys(paths))
