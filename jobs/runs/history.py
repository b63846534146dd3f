"""Lists, compares, restores, keeps and prunes runs."""

from dataclasses import dataclass

from ...clustering.describe.summaries import overlaps
from ...clustering.lineage import Snapshot
from ...core.errors import CiteloomError
from ...graph.connection import Graph, Row
from ...graph.lease import writing
from ...graph.papers.corpus import PaperReader
from ...graph.runs.publishing import delete_runs, publish
from ...graph.runs.reading import list_runs, read_members, require_run, values_for
from .assign import AssignReport, assign

KEPT_RUNS = 10


@dataclass(frozen=True)
class Comparison:
    before: int
    after: int
    papers: int
    """How many papers both runs have."""
    same_topic: int
    flows: list[Row]
    """`before` (a topic), `after` (a topic) and `papers`, largest first."""


def compare_runs(graph: Graph, before: int | None = None, after: int | None = None) -> Comparison:
    """Where the papers went. By default, from the current run's predecessor to it."""
    later = require_run(graph, after)
    before = later.get("previous") if before is None else before
    if before is None:
        raise CiteloomError(
            f"Run {later['id']} is the first. Make another with `citeloom cluster`."
        )
    old = read_members(graph, require_run(graph, before)["id"])
    new = read_members(graph, later["id"])
    old_topics = values_for(new.ids, old.ids, old.topics)
    both = old_topics >= 0
    flows = sorted(overlaps(old_topics[both], new.topics[both]), key=lambda flow: -flow[2])
    return Comparison(
        before=before,
        after=later["id"],
        papers=int(both.sum()),
        same_topic=int((old_topics == new.topics).sum()),
        flows=[{"before": a, "after": b, "papers": papers} for a, b, papers in flows],
    )


def restore_run(graph: Graph, run: int) -> None:
    """Publish an earlier run again, with today's names and pins."""
    with writing(graph, "restore a run"):
        found = require_run(graph, run)
        members = read_members(graph, run)
        missing = set(PaperReader(graph).ids) - set(members.ids)
        publish(graph, found, Snapshot.of(members.ids, members.clustered_topics), missing)


def restore_and_assign(graph: Graph, run: int) -> AssignReport:
    """`restore_run`, and then place the papers that came after it."""
    with writing(graph, "restore a run"):
        restore_run(graph, run)
        return assign(graph)


def keep_run(graph: Graph, run: int, kept: bool = True) -> None:
    """Protect a run from pruning, or end that."""
    with writing(graph, "keep a run"):
        graph.write("runs/keep", run=require_run(graph, run)["id"], kept=kept)


def prune_runs(graph: Graph, keep: int = KEPT_RUNS) -> list[int]:
    """Delete all but the newest runs, the current one and the kept ones. Returns their ids."""
    if keep < 0:
        raise CiteloomError(f"Cannot keep {keep} runs. Give 0 or more.")
    with writing(graph, "prune runs"):
        old = [r["id"] for r in list_runs(graph)[keep:] if not (r["current"] or r["kept"])]
        delete_runs(graph, old)
        return old
