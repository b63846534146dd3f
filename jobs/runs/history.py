"""Lists, compares, restores, keeps and prunes runs."""

from dataclasses import dataclass
from typing import TypedDict

from ...clustering.describe.summaries import overlaps
from ...clustering.lineage import Snapshot
from ...core.advice import Step, advice
from ...core.errors import CiteloomError
from ...core.progress import log
from ...graph.connection import Graph
from ...graph.papers.corpus import PaperReader
from ...graph.runs.layers import Layers
from ...graph.runs.publishing import delete_runs, publish, update_run
from ...graph.runs.reading import list_runs, read_members, require_run, values_for
from ..edits.applying import notes_on
from ..writing import writing
from .assign import AssignReport, assign
from .upkeep import prepare, settling

KEPT_RUNS = 10


class Flow(TypedDict):
    """The papers that one run has in the topic `before`, and the other in the topic `after`."""

    before: int
    after: int
    papers: int


@dataclass(frozen=True)
class Comparison:
    before: int
    after: int
    papers: int
    """How many papers both runs have."""
    same_topic: int
    flows: list[Flow]
    """The largest first."""


def compare_runs(graph: Graph, before: int | None = None, after: int | None = None) -> Comparison:
    """Where the papers went. By default, from the current run's predecessor to it."""
    later = require_run(graph, after)
    before = later.get("previous") if before is None else before
    if before is None:
        raise CiteloomError(
            f"Run {later['id']} is the first, so there is no other to compare it with."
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


def restore_run(graph: Graph, run: int) -> list[str]:
    """Publish an earlier run again, with today's edits. Returns notes on any that cannot hold."""
    with settling(graph, "restore a run"):
        found = require_run(graph, run)
        if not found["papers"]:
            raise CiteloomError(
                f"All the papers of run {run} were removed or excluded. {advice(Step.LIST_RUNS)}"
            )
        prepare(graph, found)
        layers = Layers.read(graph, run)
        missing = set(PaperReader(graph).ids) - set(layers.shown().ids)
        as_made = layers.uncorrected()
        publish(graph, found, Snapshot.of(as_made.ids, as_made.clustered_topics), missing)
    return notes_on(graph, require_run(graph))


def restore_and_assign(graph: Graph, run: int) -> AssignReport:
    """`restore_run`, and then place the papers that came after it."""
    with writing(graph, "restore a run"):
        for note in restore_run(graph, run):
            log.warning("%s", note)
        return assign(graph)


def keep_run(graph: Graph, run: int, kept: bool = True) -> None:
    """Protect a run from pruning, or end that."""
    with writing(graph, "keep a run"):
        update_run(graph, require_run(graph, run)["id"], kept=kept)


def prune_runs(graph: Graph, keep: int = KEPT_RUNS) -> list[int]:
    """Delete all but the newest runs, the current one and the kept ones. Returns their ids."""
    if keep < 0:
        raise CiteloomError(f"Cannot keep {keep} runs. Give 0 or more.")
    with writing(graph, "prune runs"):
        return _prune(graph, keep, spared=None)


def prune_after_run(graph: Graph, left: int | None) -> None:
    """The run that the user has just left stays, however old it is, so that they can go back."""
    _prune(graph, KEPT_RUNS, spared=left)


def _prune(graph: Graph, keep: int, spared: int | None) -> list[int]:
    older = list_runs(graph)[keep:]
    old = [r["id"] for r in older if not (r.get("current") or r["kept"] or r["id"] == spared)]
    delete_runs(graph, old)
    return old
