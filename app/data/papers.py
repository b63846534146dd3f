"""Reads papers: for lists, for downloads, and one in full with its surroundings."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

from ...graph.connection import Row, batches
from ...jobs.runs.unplaced import unplaced_papers
from .rows import ListedPaper, OutsideReference, Paper, PoorFit, UnplacedPaper
from .view import WorkspaceView

# A paper can have any number of neighbours. Its page looks at no more than these.
NEIGHBOURS = 500
CITERS_OF_A_REFERENCE = 40

SPREADSHEET_COLUMNS = (
    *("id", "title", "authors", "year", "venue", "doi", "cited", "times_cited", "retracted"),
    *("topic", "topic_name", "subtopic", "fit", "via", "abstract"),
)


@lru_cache(maxsize=256)
def paper_rows(workspace: WorkspaceView, ids: tuple[str, ...]) -> list[ListedPaper]:
    """In the order given, without the papers that are gone."""
    rows = workspace.graph.read("app/papers", ids=list(ids), run=workspace.run_id)
    return cast(list[ListedPaper], rows)


def spreadsheet_rows(workspace: WorkspaceView, ids: Sequence[str]) -> list[Row]:
    """A row of `SPREADSHEET_COLUMNS` for each paper."""
    run = workspace.run_id
    pages = (workspace.graph.read("app/download", ids=page, run=run) for page in batches(ids))
    return [row for page in pages for row in page]


@lru_cache(maxsize=64)
def read_paper(workspace: WorkspaceView, paper: str) -> Paper | None:
    rows = workspace.graph.read("app/paper", id=paper, run=workspace.run_id)
    return next(iter(with_papers(workspace, [row | {"id": paper} for row in rows])), None)


@lru_cache(maxsize=64)
def read_neighbours(workspace: WorkspaceView, paper: str) -> dict[str, list[ListedPaper]]:
    """The papers that it `cites`, and its `citers`, the most cited first."""
    ids = workspace.graph.read("app/neighbours", id=paper, limit=NEIGHBOURS)[0]
    return {
        side: sorted(paper_rows(workspace, tuple(found)), key=lambda p: (-p["cited"], p["id"]))
        for side, found in ids.items()
    }


@lru_cache(maxsize=64)
def citations_among(workspace: WorkspaceView, ids: tuple[str, ...]) -> list[tuple[str, str]]:
    rows = workspace.graph.read("app/citations_among", ids=list(ids))
    return [(row["citing"], row["cited"]) for row in rows]


@lru_cache(maxsize=64)
def outside_references(workspace: WorkspaceView, paper: str) -> list[OutsideReference]:
    rows = workspace.graph.read("app/references", id=paper, limit=NEIGHBOURS)
    return cast(list[OutsideReference], rows)


@lru_cache(maxsize=64)
def coupled_topics(workspace: WorkspaceView, paper: str) -> Counter[int]:
    """The topics of other papers that cite what this one cites."""
    rows = workspace.graph.read(
        "app/coupled_topics",
        id=paper,
        run=workspace.run["id"],
        works=NEIGHBOURS // 5,
        citers=CITERS_OF_A_REFERENCE,
    )
    return Counter({row["topic"]: row["papers"] for row in rows})


@lru_cache(maxsize=8)
def read_poor_fits(workspace: WorkspaceView, skipped: int, limit: int) -> list[PoorFit]:
    """The worst first."""
    found = workspace.graph.read(
        "app/poor_fits", run=workspace.run["id"], skip=skipped, limit=limit
    )
    return with_papers(workspace, found)


@lru_cache(maxsize=2)
def read_unplaced(workspace: WorkspaceView, limit: int) -> list[UnplacedPaper]:
    found = unplaced_papers(workspace.graph, limit)
    return with_papers(workspace, [{"id": each.paper, "lacks": each.lacks} for each in found])


def with_papers(workspace: WorkspaceView, rows: list[Row]) -> list[Any]:
    """Rows that have an `id`, each completed to the caller's kind of `ListedPaper`."""
    papers = {p["id"]: p for p in paper_rows(workspace, tuple(row["id"] for row in rows))}
    return [{**papers[row["id"]], **row} for row in rows if row["id"] in papers]
