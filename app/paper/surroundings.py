"""A paper's surroundings: its citations as a graph and as lists, and the papers like it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from ..charts.common import plot
from ..charts.neighbours import neighbourhood_chart
from ..data.papers import (
    NEIGHBOURS,
    citations_among,
    outside_references,
    paper_rows,
    read_neighbours,
)
from ..data.rows import OutsideReference, Paper
from ..data.search import read_similar
from ..data.view import WorkspaceView
from ..widgets.markup import card, heading, paged, show, table, tabs, tag
from ..widgets.pieces import paper_cell, paper_table, score, topic_of

DRAWN_A_SIDE = 10


def draw(workspace: WorkspaceView, paper: Paper) -> None:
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
        plot(chart, "Citation neighbourhood")


def draw_lists(workspace: WorkspaceView, paper: Paper) -> None:
    references = outside_references(workspace, paper["id"])
    sizes = {"cites": paper["cites"], "citers": paper["cited"], "references": len(references)}
    names = {"cites": "It cites", "citers": "Cited by", "references": "Its other references"}
    labels = {key: f"{names[key]} ({size:,})" for key, size in sizes.items() if size}
    with card("lists"):
        chosen = tabs("list", {"similar": "Similar papers"} | labels)
        if chosen == "similar":
            return _similar(workspace, paper)
        if chosen == "references":
            return show(paged(references, _references))
        papers = read_neighbours(workspace, paper["id"])[chosen]
        show(
            paged(papers, partial(paper_table, workspace)),
            tag("p", "hint", f"{NEIGHBOURS} are listed.") if sizes[chosen] > len(papers) else "",
        )


def _references(rows: Sequence[OutsideReference]) -> Markup:
    columns = [("A work outside this workspace", ""), ("Citing papers", "number")]
    return table(columns, [(row["text"], f"{row['citers']:,}") for row in rows])


def _similar(workspace: WorkspaceView, paper: Paper) -> None:
    with st.spinner("Comparing it with the other papers..."):
        papers, remark = read_similar(workspace, paper["id"])
    if not papers:
        return show(tag("p", "hint", "No other paper shares a word or a citation with it."))
    explanation = (
        "Content compares two papers' words. Contextual compares each one's words with those of "
        "the other's citation neighbours. Combined is their mean. "
    )
    if has_meaning := any(paper["meaning"] is not None for paper in papers):
        explanation += "Meaning is how alike the sentence model finds them. The order uses both. "
    kinds = ("content", "contextual", "combined", "meaning")
    columns = [
        ("Paper", ""),
        ("Topic", "quarter"),
        *((k.capitalize(), "tight small") for k in kinds),
    ]
    rows = [
        (paper_cell(p), topic_of(workspace, p), *(score(p[kind]) for kind in kinds)) for p in papers
    ]
    show(
        tag("p", "hint", explanation, remark),
        table(columns, rows, [True, workspace.has_run, True, True, True, has_meaning]),
    )
