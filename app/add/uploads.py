"""The upload box: keeps the files in the workspace, and loads them."""

import hashlib
import re
from pathlib import Path

import streamlit as st

from ..background import job_panel, job_process
from ..data.view import UPLOADS, WorkspaceView
from ..widgets.markup import heading, show

FORMATS = (
    "Web of Science, Scopus, PubMed, OpenAlex, Dimensions, Lens, RIS, BibTeX, CSL JSON, JATS or "
    "your own tables, alone or in an archive. Include the cited references if you can."
)
NAME_LETTERS = 60


def draw(workspace: WorkspaceView) -> None:
    show(heading("Upload your exports", FORMATS))
    turn = st.session_state.get("uploads", 0)
    files = st.file_uploader(
        "Export files",
        accept_multiple_files=True,
        key=f"files-{turn}",
        label_visibility="collapsed",
    )
    options = _table_options()
    busy = job_process.is_busy(workspace.folder)
    if st.button("Load the files", type="primary", disabled=busy or not files):
        paths = save(workspace.folder, [(file.name, file.getvalue()) for file in files])
        st.session_state["uploads"] = turn + 1
        job_panel.start(workspace, "Loading", ["load", *options, *map(str, paths)])


def draw_search(workspace: WorkspaceView) -> None:
    show(heading("Or search OpenAlex", "The server asks openalex.org for up to 5,000 works."))
    with st.container(horizontal=True):
        words = st.text_input(
            "OpenAlex search",
            placeholder="Words to search for",
            live=True,
            label_visibility="collapsed",
        )
        command = ["fetch", "--", words]
        job_panel.button(workspace, "Fetch", "Fetching", command, ready=bool(words.strip()))


def _table_options() -> list[str]:
    with st.expander("Options for your own tables"):
        columns = st.text_area(
            "Columns to use (`--column`), one a line", placeholder="label=Conference", height=80
        )
        prefix = st.text_input("Text to put before the ids (`--id-prefix`)").strip()
    options = [f"--column={line.strip()}" for line in columns.splitlines() if line.strip()]
    return options + ([f"--id-prefix={prefix}"] if prefix else [])


def save(folder: Path, files: list[tuple[str, bytes]]) -> list[Path]:
    """Each file gets a folder named by its content, so two `savedrecs.txt` never collide."""
    paths = []
    for name, content in files:
        digest = hashlib.sha256(content).hexdigest()[:12]
        plain = re.sub(r"[^\w. ()-]", "_", name)[-NAME_LETTERS:].strip(". ") or "upload"
        path = folder / UPLOADS / digest / plain
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        paths.append(path)
    return list(dict.fromkeys(paths))
