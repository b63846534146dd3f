"""Paper: search, and one paper with its topics, neighbours and similar papers."""

import re
from urllib.parse import quote

import streamlit as st
from markupsafe import Markup

from ...core.plurals import count
from ...graph.connection import Row
from ..data.papers import paper_rows, read_paper
from ..data.search import find_by_author, find_papers, paper_named
from ..data.view import WorkspaceView
from ..widgets import first_steps, urls
from ..widgets.markup import (
    NOTHING,
    PAGE_ROWS,
    card,
    chips,
    heading,
    link,
    note,
    pager,
    rows_skipped,
    show,
    tag,
    title,
)
from ..widgets.pieces import colour_of, paper_table, paper_title
from . import memberships, surroundings

SHOWN_AUTHORS = 12
SEARCH_LETTERS = 500


def draw(workspace: WorkspaceView) -> None:
    if not workspace.counts["papers"]:
        return first_steps.draw(workspace)
    st.text_input(
        "Search",
        placeholder="Search by words, author, DOI or id",
        icon=":material/search:",
        label_visibility="collapsed",
        **urls.bound("q", urls.text("q"), resets=["id", "author", "page", "list"]),
    )
    if name := urls.text("id"):
        if paper := read_paper(workspace, paper_named(workspace, name) or name):
            return _paper(workspace, paper)
        note(f"No paper has the id “{name}”. It may have been removed: search for it above.")
    elif urls.text("q").strip() or urls.text("author"):
        return _results(workspace)
    _suggestions(workspace)


def _results(workspace: WorkspaceView) -> None:
    author, skipped = urls.text("author"), rows_skipped()
    text = (author or urls.text("q"))[:SEARCH_LETTERS]
    with st.spinner("Searching..."):
        papers = (find_by_author if author else find_papers)(
            workspace, text, skipped, PAGE_ROWS + 1
        )
    with card("results"):
        if not papers:
            return show(heading(f"No paper matches “{text}”", "Try fewer words, each in full."))
        show(
            heading(f"Papers by {text}" if author else f"Papers that match “{text}”"),
            paper_table(workspace, papers[:PAGE_ROWS]),
            pager(skipped, len(papers)),
        )


def _suggestions(workspace: WorkspaceView) -> None:
    cited = [
        pair
        for cluster in workspace.clusters
        for pair in zip(cluster["cited_counts"], cluster["cited_papers"], strict=True)
    ]
    ids = [paper for _, paper in sorted(cited, reverse=True)[:15]]
    central = [paper for c in workspace.topics.values() for paper in c["central_papers"][:1]]
    if papers := paper_rows(workspace, tuple(ids or central[:15])):
        with card("results"):
            subject = "The most cited papers" if ids else "The centre of each topic"
            show(heading(subject, "Search above, or start here."), paper_table(workspace, papers))
    else:
        show(tag("p", "hint", f"Search the {count(workspace.counts['papers'], 'paper')} above."))


def _paper(workspace: WorkspaceView, paper: Row) -> None:
    doi = paper["doi"] and Markup('<a href="https://doi.org/{}" target="_blank">{}</a>').format(
        quote(paper["doi"]), paper["doi"]
    )
    title(
        paper_title(paper),
        _authors(paper["authors"] or []),
        paper["venue"],
        paper["year"],
        doi,
        paper["cited"] and f"Cited by {count(paper['cited'], 'paper')} here",
    )
    phrases = memberships.phrases_in(workspace, paper)
    left, right = st.columns([7, 5])
    with left:
        with card("abstract"):
            _abstract(workspace, paper, phrases)
        surroundings.draw(workspace, paper)
    with right, card("why"):
        memberships.draw(workspace, paper, phrases)
    surroundings.draw_lists(workspace, paper)


def _authors(names: list[str]) -> Markup:
    links = [link(urls.to("paper", author=name), name) for name in names[:SHOWN_AUTHORS]]
    more = len(names) - SHOWN_AUTHORS
    return Markup("; ").join(links) + (f" and {more:,} more" if more > 0 else "")


def _abstract(workspace: WorkspaceView, paper: Row, phrases: list[str]) -> None:
    topic = paper["memberships"][0]["topic"] if paper["memberships"] else None
    if paper["abstract"]:
        body = Markup('<p class="abstract" style="--topic:{}">{}</p>').format(
            colour_of(workspace, topic), _marked(paper["abstract"], phrases)
        )
    else:
        body = tag("p", "hint", "This paper came without an abstract.")
    show(
        heading("Abstract"),
        body,
        chips(paper["keywords"]) if paper["keywords"] else "",
        tag(
            "p",
            "hint facts",
            f"Id {paper['id']}",
            (paper["label"] and f" · Label {paper['label']}") or "",
        ),
    )


def _marked(text: str, phrases: list[str]) -> Markup:
    if not phrases:
        return NOTHING + text
    parts = re.split(f"({memberships.pattern(phrases)})", text, flags=re.IGNORECASE)
    return NOTHING.join(tag("mark", "", part) if i % 2 else part for i, part in enumerate(parts))
