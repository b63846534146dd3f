"""The papers that the URL picks out on the map: a lasso's, or those of an author or the like."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import streamlit as st

from ...core.plurals import count
from ..corrections import paper_controls
from ..data.map import read_entity_papers, read_points
from ..data.papers import paper_rows
from ..data.runs import read_runs
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import PAGE_ROWS, heading, link, note, pager, rows_skipped, show, tag
from ..widgets.pieces import paper_list, topic_shares

# Each kind of node that can be lit up, with the word that goes between "papers" and its name.
ENTITIES = {
    "author": "by",
    "venue": "in",
    "keyword": "on",
    "institution": "from",
    "country": "from",
}


@dataclass(frozen=True)
class Selection:
    ids: list[str]
    topics: Counter[int]
    which: str
    """Follows "12 papers" in the heading."""
    remark: str = ""
    outline: np.ndarray | None = None


def in_url(workspace: WorkspaceView) -> Selection | None:
    if len(corners := urls.positions("area")) > 2:
        return _lassoed(workspace, corners, urls.number("run") or workspace.run["id"])
    for kind, word in ENTITIES.items():
        if key := urls.text(kind):
            if not (found := read_entity_papers(workspace, kind, key)):
                return note(f"No paper here has the {kind} that this link names.")
            return Selection(found["ids"], Counter(found["topics"]), f"{word} {found['name']}")
    return None


def draw(workspace: WorkspaceView, selection: Selection) -> None:
    ids = selection.ids
    skipped = rows_skipped(len(ids))
    papers = paper_rows(workspace, tuple(ids[skipped : skipped + PAGE_ROWS]))
    cleared = urls.here(**dict.fromkeys(["area", "run", "page", *ENTITIES]))
    show(
        heading(
            f"{count(len(ids), 'paper')} {selection.which}",
            selection.remark + link(cleared, "Clear the selection"),
        ),
        tag(
            "div",
            "scroll",
            topic_shares(workspace, selection.topics, limit=3),
            tag("h3", "", "Papers") if ids else "",
            paper_list(workspace, papers),
        ),
        pager(skipped, len(papers), len(ids)),
    )
    if ids:
        with st.container(horizontal=True, gap="xsmall"):
            downloads.paper_buttons(workspace, "selection", lambda: ids)
            paper_controls.draw(workspace, "selection", lambda: ids, len(ids), papers)


def _lassoed(workspace: WorkspaceView, corners: np.ndarray, run: int) -> Selection | None:
    """Each run lays the papers out anew, so a lasso selects on the map that it was drawn on."""
    if run not in (stored["id"] for stored in read_runs(workspace)):
        return note(f"This link's lasso was drawn on the map of run {run}, which is gone.")
    points, is_current = read_points(workspace), run == workspace.run_id
    ids = (points if is_current else read_points(workspace, run)).inside(corners).ids.tolist()
    clusters = points.clusters[points.among(ids)].tolist()
    topics = Counter(workspace.clusters[index]["topic"] for index in clusters)
    remark = "From the map's sample. " if len(points) < workspace.run["papers"] else ""
    if is_current:
        return Selection(ids, topics, "selected", remark, corners)
    return Selection(ids, topics, "selected", f"{remark}Drawn on the map of run {run}. ")
