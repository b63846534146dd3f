"""Paper: search, and one paper with its topics, neighbours and similar papers."""

import re

import streamlit as st
from markupsafe import Markup

from ...core.plurals import count
from ..corrections import paper_controls
from ..data.papers import read_paper
from ..data.rows import Paper
from ..data.search import paper_named
from ..data.view import WorkspaceView
from ..widgets import first_steps, urls
from ..widgets.markup import (
    NOTHING,
    card,
    chips,
    choices,
    dotted,
    heading,
    note,
    outside_link,
    show,
    tag,
    title,
)
from ..widgets.pieces import author_link, colour_of, paper_title, retraction
from . import memberships, results, surroundings

SHOWN_AUTHORS = 12


def draw(workspace: WorkspaceView) -> None:
    if not workspace.counts["papers"]:
        return first_steps.draw(workspace)
    by_meaning = _search_box(workspace)
    if name := urls.text("id"):
        if paper := read_paper(workspace, paper_named(workspace, name) or name):
            return _paper(workspace, paper)
        note(f"No paper has the id “{name}”. It may have been removed: search for it above.")
    elif author := urls.text("author"):
        return results.draw_author(workspace, author)
    elif text := urls.text("q").strip():
        return (results.draw_by_meaning if by_meaning else results.draw_search)(workspace, text)
    results.draw_suggestions(workspace)


def _search_box(workspace: WorkspaceView) -> bool:
    """Returns whether to search by meaning."""
    by_meaning = workspace.has_model and urls.text("by") == "meaning"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text_input(
            "Search",
            placeholder="Describe a subject, or paste an abstract"
            if by_meaning
            else "Search by words, author, year, DOI or id",
            icon=":material/search:",
            label_visibility="collapsed",
            **urls.bound("q", urls.text("q"), resets=["id", "author", "page", "list"]),
        )
        if workspace.has_model:
            show(
                choices("switch", "by", {"words": "By words", "meaning": "By meaning"}),
                width="content",
            )
    return by_meaning


def _paper(workspace: WorkspaceView, paper: Paper) -> None:
    title(
        retraction(paper) + paper_title(paper),
        _authors(paper),
        paper["venue"],
        paper["year"],
        paper["doi"] and outside_link("https://doi.org/", paper["doi"]),
        paper["cited"] and f"Cited by {count(paper['cited'], 'paper')} here",
        paper["times_cited"] is not None and f"Times cited: {paper['times_cited']:,}",
    )
    phrases = memberships.phrases_in(workspace, paper)
    left, right = st.columns([7, 5])
    with left:
        with card("abstract"):
            _abstract(workspace, paper, phrases)
        surroundings.draw(workspace, paper)
    with right, card("why"):
        if not paper["excluded"]:
            memberships.draw(workspace, paper, phrases)
        paper_controls.draw_for_paper(workspace, paper["id"], paper["excluded_because"])
    surroundings.draw_lists(workspace, paper)


def _authors(paper: Paper) -> Markup:
    names, key_at = paper["authors"] or [], dict(paper["author_keys"])
    links = [
        author_link(name, key_at.get(position))
        for position, name in enumerate(names[:SHOWN_AUTHORS], 1)
    ]
    more = len(names) - SHOWN_AUTHORS
    return Markup("; ").join(links) + (f" and {more:,} more" if more > 0 else "")


def _abstract(workspace: WorkspaceView, paper: Paper, phrases: list[str]) -> None:
    if paper["abstract"]:
        body = Markup('<p class="abstract" style="--topic:{}">{}</p>').format(
            colour_of(workspace, paper["topic"]), _marked(paper["abstract"], phrases)
        )
    else:
        body = tag("p", "hint", "This paper came without an abstract.")
    kind, label = (paper["type"] or "").capitalize(), paper["label"]
    facts = [kind, f"Id {paper['id']}", label and f"Label {label}"]
    show(
        heading("Abstract"),
        body,
        chips(paper["keywords"]) if paper["keywords"] else "",
        tag("p", "hint facts", dotted(facts)),
    )


def _marked(text: str, phrases: list[str]) -> Markup:
    if not phrases:
        return NOTHING + text
    parts = re.split(f"({memberships.pattern(phrases)})", text, flags=re.IGNORECASE)
    return NOTHING.join(tag("mark", "", part) if i % 2 else part for i, part in enumerate(parts))
