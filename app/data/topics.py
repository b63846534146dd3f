"""Reads what a topic's page needs beyond the summaries that are stored on its cluster."""

from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from ...graph.connection import Row
from ...graph.papers.full_text import search_papers
from ...graph.papers.search_text import containing, readings
from ...jobs.runs.topics import topic_history
from .papers import paper_rows, with_papers
from .rows import ListedPaper, Member, Subcluster, TopicEvent
from .view import WorkspaceView

SEARCH_WORDS = 20
EVERY_ROW = 2**31 - 1
CITATION_COLUMNS = ("citing", "citing_title", "cited", "cited_title")


@dataclass(frozen=True)
class MemberFilter:
    cluster: str
    subcluster: int | None
    words: str
    sort: str
    """`fit`, `title`, `year`, `cited` or `times_cited`."""
    descending: bool


@lru_cache(maxsize=64)
def read_subclusters(workspace: WorkspaceView, cluster: str) -> list[Subcluster]:
    """Those that have papers, largest first."""
    return [row["subcluster"] for row in workspace.graph.read("app/subclusters", cluster=cluster)]


def read_largest_subclusters(workspace: WorkspaceView, limit: int) -> list[tuple[int, Subcluster]]:
    """Those of the whole run, each after its topic."""
    rows = workspace.graph.read("app/largest_subclusters", run=workspace.run_id, limit=limit)
    return [(row["topic"], row["subcluster"]) for row in rows]


@lru_cache(maxsize=64)
def read_history(workspace: WorkspaceView, topic: int | None, run: int | None) -> list[TopicEvent]:
    return cast(list[TopicEvent], topic_history(workspace.graph, topic, run))


@lru_cache(maxsize=128)
def read_members(
    workspace: WorkspaceView, wanted: MemberFilter, skipped: int, limit: int
) -> list[Member]:
    return with_papers(workspace, _members(workspace, wanted, skipped, limit))


@lru_cache(maxsize=4)
def member_ids(workspace: WorkspaceView, wanted: MemberFilter) -> list[str]:
    return [row["id"] for row in _members(workspace, wanted, 0, EVERY_ROW)]


@lru_cache(maxsize=32)
def read_citations(
    workspace: WorkspaceView, citing: int, cited: int, skipped: int, limit: int
) -> list[tuple[ListedPaper, ListedPaper]]:
    """Pairs of a paper in one topic and the paper in another that it cites."""
    rows = citation_rows(workspace, citing, cited, skipped, limit)
    ids = tuple({row[end] for row in rows for end in ("citing", "cited")})
    papers = {paper["id"]: paper for paper in paper_rows(workspace, ids)}
    return [(papers[row["citing"]], papers[row["cited"]]) for row in rows]


def citation_rows(
    workspace: WorkspaceView, citing: int, cited: int, skipped: int = 0, limit: int = EVERY_ROW
) -> list[Row]:
    clusters = {"citing": workspace.topics[citing]["id"], "cited": workspace.topics[cited]["id"]}
    return workspace.graph.read("app/citations_between", skip=skipped, limit=limit, **clusters)


@lru_cache(maxsize=4)
def _found(workspace: WorkspaceView, cluster: str, words: str) -> list[str]:
    return search_papers(workspace.graph, words, cluster=cluster, limit=EVERY_ROW)


def _members(workspace: WorkspaceView, wanted: MemberFilter, skipped: int, limit: int) -> list[Row]:
    found = _found(workspace, wanted.cluster, wanted.words)
    return workspace.graph.read(
        "app/members",
        cluster=wanted.cluster,
        subcluster=wanted.subcluster,
        patterns=list(map(containing, wanted.words.split()[:SEARCH_WORDS])),
        found=found,
        only_found=bool(found) and any(reading.names for reading in readings(wanted.words)),
        sort=wanted.sort,
        descending=wanted.descending,
        skip=skipped,
        limit=limit,
    )
