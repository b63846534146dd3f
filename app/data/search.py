"""Finds papers: by what was typed, and by likeness to another."""

from functools import lru_cache

from ...graph.connection import Row
from ...graph.papers.full_text import papers_by_author, search_papers
from ...graph.papers.identifiers import find_paper
from ...jobs.similar import similar
from .papers import paper_rows, with_papers
from .view import WorkspaceView


@lru_cache(maxsize=64)
def paper_named(workspace: WorkspaceView, name: str) -> str | None:
    """The paper with this id, former id or DOI."""
    return find_paper(workspace.graph, name)


@lru_cache(maxsize=64)
def find_papers(workspace: WorkspaceView, text: str, skipped: int, limit: int) -> list[Row]:
    named = paper_named(workspace, text.strip())
    if named and not text.strip().isalnum():
        return paper_rows(workspace, (named,))
    # An id such as `1984` may also be a word, so it only comes first.
    ids = search_papers(workspace.graph, text, 0, skipped + limit)
    ids = list(dict.fromkeys([named, *ids] if named else ids))
    return paper_rows(workspace, tuple(ids[skipped : skipped + limit]))


@lru_cache(maxsize=64)
def find_by_author(workspace: WorkspaceView, name: str, skipped: int, limit: int) -> list[Row]:
    return paper_rows(workspace, tuple(papers_by_author(workspace.graph, name, skipped, limit)))


@lru_cache(maxsize=64)
def read_similar(workspace: WorkspaceView, paper: str) -> tuple[list[Row], str]:
    """The nearest papers with their three similarities, and any remark on how exact they are."""
    report = similar(workspace.graph, paper)
    return with_papers(workspace, [vars(p) | {"id": p.paper} for p in report.papers]), report.note
