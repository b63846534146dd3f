"""Lists of papers on the Paper page: a search's hits, an author's papers, or some to start from."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from ...core.plurals import count
from ...graph.papers.full_text import MAX_HITS
from ..corrections import paper_controls
from ..data.papers import paper_rows
from ..data.rows import NearPaper
from ..data.search import find_by_meaning, find_papers, read_author
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import (
    PAGE_ROWS,
    card,
    dotted,
    heading,
    link,
    outside_link,
    paged,
    pager,
    rows_skipped,
    show,
    table,
    tag,
)
from ..widgets.pieces import paper_cell, paper_table, score, topic_of

SEARCH_LETTERS = 500
SUGGESTIONS = 15


def draw_search(workspace: WorkspaceView, text: str) -> None:
    text = text[:SEARCH_LETTERS]
    with st.spinner("Searching..."):
        ids = find_papers(workspace, text)
    with card("results"):
        if not ids:
            return show(heading(f"No paper matches “{text}”", "Try fewer words, each in full."))
        found = f"{count(len(ids), 'paper')} {'matches' if len(ids) == 1 else 'match'} “{text}”"
        cut = "There may be more: these are the best." if len(ids) >= MAX_HITS else ""
        _list(workspace, heading(found, cut), ids)


def draw_by_meaning(workspace: WorkspaceView, text: str) -> None:
    with st.spinner("Searching..."):
        papers, remark = find_by_meaning(workspace, text)

    def rows(page: Sequence[NearPaper]) -> Markup:
        columns = [("Paper", ""), ("Topic", "third"), ("Likeness", "tight")]
        return table(
            columns, [(paper_cell(p), topic_of(workspace, p), score(p["meaning"])) for p in page]
        )

    explanation = f"The nearest come first, even if none is near. {remark}"
    with card("results"):
        subject = f"Papers about “{text[:100]}{'…' if len(text) > 100 else ''}”"
        show(heading(subject, explanation), paged(papers, rows))


def draw_author(workspace: WorkspaceView, key: str) -> None:
    """A link that gives a name, and not an author's key, becomes a search for that name."""
    if not (author := read_author(workspace, key)):
        return draw_search(workspace, key)
    others = [spelling for spelling in author["spellings"] if spelling != author["name"]]
    orcid = author["orcid"]
    facts = [
        others and f"Also written {'; '.join(others)}",
        orcid and outside_link("https://orcid.org/", orcid),
        workspace.has_run and link(urls.to("", author=key), "Show them on the map"),
    ]
    with card("results"):
        subject = f"{count(len(author['papers']), 'paper')} by {author['name']}"
        _list(workspace, heading(subject, dotted(facts)), author["papers"])


def draw_suggestions(workspace: WorkspaceView) -> None:
    clusters = workspace.topics.values()
    cited = [
        pair for c in clusters for pair in zip(c["cited_counts"], c["cited_papers"], strict=True)
    ]
    ids = [paper for _, paper in sorted(cited, reverse=True)]
    central = [paper for cluster in clusters for paper in cluster["central_papers"][:1]]
    if papers := paper_rows(workspace, tuple((ids or central)[:SUGGESTIONS])):
        with card("results"):
            subject = "The most cited papers" if ids else "The centre of each topic"
            show(heading(subject, "Search above, or start here."), paper_table(workspace, papers))
    else:
        show(tag("p", "hint", f"Search the {count(workspace.counts['papers'], 'paper')} above."))


def _list(workspace: WorkspaceView, head: Markup, ids: Sequence[str]) -> None:
    skipped = rows_skipped(len(ids))
    papers = paper_rows(workspace, tuple(ids[skipped : skipped + PAGE_ROWS]))
    with st.container(horizontal=True):
        show(head)
        downloads.paper_buttons(workspace, "papers", lambda: ids)
        paper_controls.draw(workspace, "results", lambda: ids, len(ids), papers)
    show(paper_table(workspace, papers), pager(skipped, len(papers), len(ids)))
