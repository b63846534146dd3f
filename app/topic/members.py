"""The table of a topic's papers. The database searches, sorts and pages it."""

import streamlit as st
from markupsafe import Markup

from ...graph.connection import Row
from ..data.papers import spreadsheet_rows
from ..data.topics import MemberFilter, member_ids, read_members
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import PAGE_ROWS, link, pager, rows_skipped, show, table, tag
from ..widgets.pieces import paper_cell, score

SORTS = ("-fit", "fit", "-cited", "cited", "-year", "year", "title", "-title")
PLACED = {"assignment": "assigned later", "user": "pinned"}


def draw(workspace: WorkspaceView, cluster: Row, subclusters: list[Row]) -> None:
    parts = {subcluster["index"]: subcluster for subcluster in subclusters}
    sort, part = urls.choice("sort", SORTS), urls.choice("sub", [None, *parts])
    words = urls.text("find")
    wanted = MemberFilter(cluster["id"], part, words, sort.lstrip("-"), sort.startswith("-"))
    show(Markup('<h2 id="members">Every paper</h2>'))
    with st.container(horizontal=True):
        _filters(wanted, parts)
        downloads.buttons(
            f"topic-{cluster['topic']}",
            lambda: spreadsheet_rows(workspace, member_ids(workspace, wanted)),
        )
    total = None if words else (cluster if part is None else parts[part])["size"]
    skipped = rows_skipped(total)
    members = read_members(workspace, wanted, skipped, PAGE_ROWS + 1)
    if members:
        show(
            _table(workspace, cluster, members[:PAGE_ROWS], sort, parts),
            pager(skipped, len(members), total),
        )
    else:
        show(tag("p", "hint", "No paper here has all of these words." if words else "No papers."))


def _filters(wanted: MemberFilter, parts: dict[int, Row]) -> None:
    st.text_input(
        "Search this topic",
        placeholder="Search this topic's titles, abstracts and authors",
        icon=":material/search:",
        label_visibility="collapsed",
        **urls.bound("find", wanted.words, resets=["page"]),
    )
    if parts:
        st.selectbox(
            "Subtopic",
            ["", *parts],
            format_func=lambda index: parts[index]["name"] if index in parts else "All subtopics",
            label_visibility="collapsed",
            **urls.bound(
                "sub", "" if wanted.subcluster is None else wanted.subcluster, resets=["page"]
            ),
        )


def _table(
    workspace: WorkspaceView, cluster: Row, members: list[Row], sort: str, parts: dict[int, Row]
) -> Markup:
    columns = [
        (_sorter("Paper", "title", sort), ""),
        ("Subtopic", "quarter muted"),
        (_sorter("Year", "-year", sort), "number"),
        (_sorter("Cited", "-cited", sort), "number"),
        (_sorter("Fit", "-fit", sort), "tight"),
    ]
    rows = [
        (
            paper_cell(member | {"year": None}, PLACED.get(member["via"])),
            parts.get(member["subcluster"], {}).get("name"),
            member["year"],
            f"{member['cited']:,}",
            score(member["score"], cluster["colour"]),
        )
        for member in members
    ]
    known = [True, parts, cluster["years"], workspace.counts["citations"], True]
    return table(columns, rows, known)


def _sorter(header: str, first: str, sort: str) -> Markup:
    """A header that sorts as `first`, and the other way when it is clicked again."""
    if sort.lstrip("-") != first.lstrip("-"):
        return link(urls.here(sort=first, page=None), header, " ↕")
    reverse, arrow = (sort[1:], " ↓") if sort.startswith("-") else (f"-{sort}", " ↑")
    return link(urls.here(sort=reverse, page=None), header, arrow, style="on")
