"""A paper's surroundings: its citations as a graph and as lists, and the papers like it."""

import streamlit as st
from markupsafe import Markup

from ...graph.connection import Row
from ..charts.common import plot_for_selection
from ..charts.neighbours import neighbourhood_chart
from ..data.papers import (
    NEIGHBOURS,
    citations_among,
    outside_references,
    paper_rows,
    read_neighbours,
)
from ..data.search import read_similar
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import PAGE_ROWS, card, heading, pager, rows_skipped, show, table, tabs, tag
from ..widgets.pieces import paper_cell, paper_table, score, topic_link

DRAWN_A_SIDE = 10


def draw(workspace: WorkspaceView, paper: Row) -> None:
    neighbours = read_neighbours(workspace, paper["id"])
    cites = neighbours["cites"][:DRAWN_A_SIDE]
    citers = [other for other in neighbours["citers"] if other not in cites][:DRAWN_A_SIDE]
    if not (cites or citers):
        return
    papers = [*paper_rows(workspace, (paper["id"],)), *cites, *citers]
    citations = citations_among(workspace, tuple(other["id"] for other in papers))
    cut = max(paper["cites"], paper["cited"]) > DRAWN_A_SIDE
    with card("neighbourhood"):
        show(
            heading(
                "Citation neighbourhood",
                (f"Up to {DRAWN_A_SIDE} much-cited papers a side. " if cut else "")
                + "Colours are topics, and larger dots are cited more. Click one to open it.",
            )
        )
        chart = neighbourhood_chart(workspace, papers, len(cites), citations)
        selection = plot_for_selection(chart, "Citation neighbourhood", "neighbourhood")
    for point in selection.get("points", []):
        urls.go("paper", id=papers[point["point_index"]]["id"])


def draw_lists(workspace: WorkspaceView, paper: Row) -> None:
    references = outside_references(workspace, paper["id"])
    sizes = {"cites": paper["cites"], "citers": paper["cited"], "references": len(references)}
    names = {"cites": "It cites", "citers": "Cited by", "references": "Its other references"}
    labels = {key: f"{names[key]} ({size:,})" for key, size in sizes.items() if size}
    with card("lists"):
        chosen = tabs("list", {"similar": "Similar papers"} | labels)
        if chosen == "similar":
            return _similar(workspace, paper)
        rows = (
            references
            if chosen == "references"
            else read_neighbours(workspace, paper["id"])[chosen]
        )
        skipped = rows_skipped(len(rows))
        page = rows[skipped : skipped + PAGE_ROWS]
        show(
            _references(page) if chosen == "references" else paper_table(workspace, page),
            pager(skipped, len(page), len(rows)),
            tag("p", "hint", f"{NEIGHBOURS} are listed.") if sizes[chosen] > len(rows) else "",
        )


def _references(rows: list[Row]) -> Markup:
    columns = [("A work outside this workspace", ""), ("Citing papers", "number")]
    return table(columns, [(row["text"], f"{row['citers']:,}") for row in rows])


def _similar(workspace: WorkspaceView, paper: Row) -> None:
    with st.spinner("Comparing it with the other papers..."):
        papers, remark = read_similar(workspace, paper["id"])
    if not papers:
        return show(tag("p", "hint", "No other paper shares a word or a citation with it."))
    kinds = ("content", "contextual", "combined")
    columns = [("Paper", ""), ("Topic", "quarter"), *((k.capitalize(), "tight") for k in kinds)]
    rows = [
        (paper_cell(p), topic_link(workspace, p["topic"]), *(score(p[kind]) for kind in kinds))
        for p in papers
    ]
    explanation = (
        "Content compares two papers' words. Contextual compares each one's words with those of "
        "the other's citation neighbours. Combined is their mean. "
    )
    show(
        tag("p", "hint", explanation, remark),
        table(columns, rows, [True, workspace.has_run, True, True, True]),
    )
