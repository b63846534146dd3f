"""Reads papers: for lists, for downloads, and one in full with its surroundings."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ...graph.connection import Row, batches
from .view import WorkspaceView

# A paper can have any number of neighbours. Its page looks at no more than these.
NEIGHBOURS = 500
CITERS_OF_A_REFERENCE = 40


@lru_cache(maxsize=256)
def paper_rows(workspace: WorkspaceView, ids: tuple[str, ...]) -> list[Row]:
    """In the order given, without the papers that are gone."""
    return workspace.graph.read("app/papers", ids=list(ids), run=workspace.run_id)


def spreadsheet_rows(workspace: WorkspaceView, ids: Sequence[str]) -> list[Row]:
    run = workspace.run["id"]
    pages = (workspace.graph.read("app/download", ids=page, run=run) for page in batches(ids))
    return [row for page in pages for row in page]


@lru_cache(maxsize=64)
def read_paper(workspace: WorkspaceView, paper: str) -> Row | None:
    """Its properties, citation counts, `pinned` topic, and `memberships` in the current run."""
    row = workspace.graph.one("app/paper", id=paper, run=workspace.run_id)
    if row is None:
        return None
    return row.pop("paper") | row | {"memberships": sorted(row["memberships"], key=_rank)}


@lru_cache(maxsize=64)
def read_neighbours(workspace: WorkspaceView, paper: str) -> dict[str, list[Row]]:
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
def outside_references(workspace: WorkspaceView, paper: str) -> list[Row]:
    """The `text` of each work outside the corpus that it cites, with its number of `citers`."""
    return workspace.graph.read("app/references", id=paper, limit=NEIGHBOURS)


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
def read_poor_fits(workspace: WorkspaceView, skipped: int, limit: int) -> list[Row]:
    """The worst first, each with the evidence of its assignment."""
    found = workspace.graph.read(
        "app/poor_fits", run=workspace.run["id"], skip=skipped, limit=limit
    )
    return with_papers(workspace, found)


def with_papers(workspace: WorkspaceView, rows: list[Row]) -> list[Row]:
    """Rows that have an `id`, joined with what lists show of that paper."""
    papers = {p["id"]: p for p in paper_rows(workspace, tuple(row["id"] for row in rows))}
    return [papers[row["id"]] | row for row in rows if row["id"] in papers]


def _rank(membership: Row) -> int:
    return membership["rank"]
