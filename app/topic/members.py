"""The table of a topic's papers. The database searches, sorts and pages it."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from ...core.plurals import count
from ...graph.runs.rows import Cluster
from ..corrections import paper_controls
from ..data.rows import Member, Subcluster
from ..data.topics import MemberFilter, member_ids, read_members
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import PAGE_ROWS, failure_noted, link, pager, rows_skipped, show, table, tag
from ..widgets.pieces import (
    CITED_HERE,
    TIMES_CITED,
    citation_columns,
    citation_counts,
    paper_cell,
    score,
)

SORTS = [way + key for key in ("fit", "cited", "times_cited", "year", "title") for way in ("-", "")]
PLACED = {"assignment": "assigned later", "user": "pinned"}


def draw(workspace: WorkspaceView, cluster: Cluster, subclusters: list[Subcluster]) -> None:
    parts = {subcluster["index"]: subcluster for subcluster in subclusters}
    sort, part = urls.choice("sort", SORTS), urls.choice("sub", [None, *parts])
    words = urls.text("find")
    wanted = MemberFilter(cluster["id"], part, words, sort.lstrip("-"), sort.startswith("-"))
    show(Markup('<h2 id="members">Every paper</h2>'))
    with (tools := st.container(horizontal=True)):
        _filters(wanted, parts)
        ids = partial(member_ids, workspace, wanted)
        downloads.paper_buttons(workspace, f"topic-{cluster['topic']}", ids)
    with failure_noted():  # The first search may have to wait for its index.
        total = len(ids()) if words else (cluster if part is None else parts[part])["size"]
        skipped = rows_skipped(total)
        members = read_members(workspace, wanted, skipped, PAGE_ROWS)
        with tools:
            paper_controls.draw(workspace, "members", ids, total, members)
        show(
            tag("p", "hint", f"Found: {count(total, 'paper')}.") if words else "",
            _table(workspace, cluster, members, sort, parts) if members else "",
            pager(skipped, len(members), total),
        )


def _filters(wanted: MemberFilter, parts: dict[int, Subcluster]) -> None:
    st.text_input(
        "Search this topic",
        placeholder="Search this topic by words, author or year",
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
    workspace: WorkspaceView,
    cluster: Cluster,
    members: list[Member],
    sort: str,
    parts: dict[int, Subcluster],
) -> Markup:
    columns = [
        (_sorter("Paper", "title", sort), ""),
        ("Subtopic", "quarter muted"),
        (_sorter("Year", "-year", sort), "number"),
        (_sorter(CITED_HERE, "-cited", sort), "number"),
        (_sorter(TIMES_CITED, "-times_cited", sort), "number"),
        (_sorter("Fit", "-fit", sort), "tight"),
    ]
    names: dict[int | None, str] = {index: part["name"] for index, part in parts.items()}
    rows = [
        (
            paper_cell(member, PLACED.get(member["via"]), with_year=False),
            names.get(member["subcluster"]),
            member["year"],
            *citation_counts(member),
            score(member["score"], cluster["colour"]),
        )
        for member in members
    ]
    known = [True, parts, cluster["years"], *citation_columns(workspace, members), True]
    return table(columns, rows, known)


def _sorter(header: str, first: str, sort: str) -> Markup:
    """A header that sorts as `first`, and the other way when it is clicked again."""
    if sort.lstrip("-") != first.lstrip("-"):
        return link(urls.here(sort=first, page=None), header, " ↕")
    reverse, arrow = (sort[1:], " ↓") if sort.startswith("-") else (f"-{sort}", " ↑")
    return link(urls.here(sort=reverse, page=None), header, arrow, style="on")
