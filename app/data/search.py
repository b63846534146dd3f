"""Finds papers: by what was typed, and by likeness to another."""

from functools import lru_cache
from typing import cast

from ...graph.papers.full_text import search_papers
from ...graph.papers.identifiers import find_paper
from ...jobs.meaning.search import search_by_meaning
from ...jobs.similar import similar
from .papers import with_papers
from .rows import Author, NearPaper, SimilarPaper
from .view import WorkspaceView

NEAREST = 100


@lru_cache(maxsize=64)
def paper_named(workspace: WorkspaceView, name: str) -> str | None:
    """The paper with this id, former id or DOI."""
    return find_paper(workspace.graph, name)


@lru_cache(maxsize=32)
def find_papers(workspace: WorkspaceView, text: str) -> list[str]:
    """The ids of the best matches, up to `MAX_HITS`."""
    named = paper_named(workspace, text.strip())
    if named and not text.strip().isalnum():
        return [named]
    # An id such as `1984` may also be a word, so it only comes first.
    ids = search_papers(workspace.graph, text)
    return list(dict.fromkeys([named, *ids] if named else ids))


@lru_cache(maxsize=32)
def find_by_meaning(workspace: WorkspaceView, text: str) -> tuple[list[NearPaper], str]:
    """The nearest papers, and any remark on which were not searched."""
    report = search_by_meaning(workspace.graph, text, NEAREST)
    rows = [{"id": found.paper, "meaning": found.meaning} for found in report.papers]
    return with_papers(workspace, rows), report.note


@lru_cache(maxsize=32)
def read_author(workspace: WorkspaceView, key: str) -> Author | None:
    return cast(Author | None, workspace.graph.one("app/author", key=key))


@lru_cache(maxsize=64)
def read_similar(workspace: WorkspaceView, paper: str) -> tuple[list[SimilarPaper], str]:
    """The nearest papers with their similarities, and any remark on how exact they are."""
    report = similar(workspace.graph, paper)
    return with_papers(workspace, [vars(p) | {"id": p.paper} for p in report.papers]), report.note
