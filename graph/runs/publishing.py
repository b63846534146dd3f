"""A run is written in full as a draft, checked, and then published in one transaction."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ...clustering.lineage import Snapshot
from ...core.errors import CiteloomError
from ...core.progress import stage
from ...core.workers import in_threads
from ..connection import WRITERS, Graph, Row, Transaction
from ..handle import GraphHandle
from .arrays import write_arrays
from .drafts import delete_drafts
from .memberships import create_memberships, node_id
from .rows import Run
from .summaries import write_lists
from .tidying import name_current_clusters
from .topics import save_snapshot

MembershipPage = Callable[[], Iterable[Row]]
"""Gives some papers' memberships. It can be sent to a worker."""


@dataclass(frozen=True)
class Draft:
    """What is stored for a run, arrays aside. Clusters are named by their `index`."""

    run: Row
    clusters: Sequence[Row]
    subclusters: Sequence[tuple[int, Row]]
    """The cluster that each is part of, and its properties."""
    flows: Sequence[tuple[int, int, int]]
    """Citing cluster, cited cluster, citations."""
    memberships: Iterable[MembershipPage]


def next_run_id(graph: Graph) -> int:
    """The id of a pruned run is never used again."""
    return graph.read("runs/next_id")[0]["id"]


def write_draft(graph: Graph, draft: Draft) -> None:
    run = draft.run["id"]
    delete_drafts(graph)
    graph.write("runs/create", run=draft.run)
    clusters = [c | {"id": node_id(run, c["index"]), "run": run} for c in draft.clusters]
    graph.write_batches("runs/create_clusters", clusters, run=run)
    subclusters = [
        (node_id(run, parent), s | {"id": node_id(run, s["index"])})
        for parent, s in draft.subclusters
    ]
    graph.write_batches("runs/create_subclusters", subclusters)
    flows = [(node_id(run, a), node_id(run, b), citations) for a, b, citations in draft.flows]
    graph.write_batches("runs/create_flows", flows)
    _write_memberships(graph, draft)
    if wrong := graph.read("runs/wrong_sizes", run=run):
        raise CiteloomError(
            f"Run {run} was not published: a cluster of {wrong[0]['size']} papers was stored with "
            f"{wrong[0]['members']}. Something else changed the database. Cluster again."
        )
    with stage("Summarising the clusters"):
        write_lists(graph, run)


def _write_memberships(graph: Graph, draft: Draft) -> None:
    run, pages = draft.run["id"], enumerate(draft.memberships)
    update_run(graph, run, written_pages=[])
    with stage("Writing memberships", draft.run["papers"]) as advance:
        shared = GraphHandle(graph), run
        for papers in in_threads(_write_page, pages, *shared, threads=WRITERS, at_once=2 * WRITERS):
            advance(papers)
    update_run(graph, run, written_pages=None)


class _WrittenBeforeError(Exception):
    """Rolls back a page that Dask has handed out twice, as it does when a worker is lost."""


def _write_page(numbered: tuple[int, MembershipPage], database: GraphHandle, run: int) -> int:
    """Returns how many papers it has."""
    number, page = numbered
    rows = list(page())

    def write(tx: Transaction) -> None:
        create_memberships(tx, run, rows)
        # Last, as its lock would make the writers take turns.
        if not tx.run("runs/claim_page", run=run, page=number):
            raise _WrittenBeforeError

    with database.open() as graph, suppress(_WrittenBeforeError):
        graph.transaction(write)
    return sum(row["rank"] == 1 for row in rows)


def write_lineage(
    graph: Graph, changes: Iterable[tuple[str, str]], predecessors: Iterable[tuple[str, str, int]]
) -> None:
    """Each cluster's `change`, and the papers that it shares with clusters of the run before."""
    graph.write_batches("runs/set_changes", changes)
    graph.write_batches("runs/create_lineage", predecessors)


def update_run(graph: Graph, run: int, **properties: object) -> None:
    """Of a draft too. None takes a property away."""
    graph.write("runs/update", run=run, properties=properties)


def add_arrays(graph: Graph, run: int, arrays: Mapping[str, np.ndarray]) -> None:
    graph.transaction(lambda tx: write_arrays(tx, run, arrays))


def publish(
    graph: Graph,
    run: Run,
    snapshot: Snapshot,
    missing: Iterable[str],
    new_topics: Sequence[Row] = (),
    events: Sequence[Row] = (),
) -> None:
    """Make a draft or an earlier run the current one. `missing` names the papers that it lacks."""

    def move_label(tx: Transaction) -> None:
        tx.run("lease/lock")
        tx.run("topics/create", rows=list(new_topics))
        tx.run("runs/withdraw_current")
        tx.run("runs/publish", run=run["id"])
        tx.run("topics/record_events", rows=list(events), run=run["id"])
        save_snapshot(tx, run["settings"], snapshot)
        name_current_clusters(tx)

    # The label goes on before and comes off after, so no interruption hides a paper from `assign`.
    graph.write_batches("runs/mark_unassigned", missing)
    graph.transaction(move_label)
    with stage("Publishing"):
        graph.write_until_done("runs/unmark_placed")


def delete_runs(graph: Graph, runs: Sequence[int]) -> None:
    """The runs vanish at once, by becoming drafts again, and are then deleted in batches."""
    graph.write("runs/withdraw", runs=list(runs))
    delete_drafts(graph)
    if runs:
        graph.write_until_done("absent/forget")
