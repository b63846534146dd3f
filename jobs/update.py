"""One maintenance pass: load what is new, assign it, and recluster when enough has changed."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from ..core.errors import CiteloomError
from ..graph import status
from ..graph.connection import Graph, Row
from ..graph.lease import writing
from ..graph.runs.reading import current_run
from ..graph.workspace import connect
from .papers.fetch import refresh
from .papers.load import load
from .runs.assign import assign
from .runs.cluster import RunReport, make_run
from .runs.settings import RunSettings
from .runs.topics import topic_history
from .status import PASS_FILE

INBOX = "inbox"
CHANGED_SHARE = 0.10
POOR_FIT_SHARE = 0.02
POOR_FITS = 10  # Fewer than this are too few to be a theme, however small the corpus.


@dataclass
class UpdateReport:
    added: int = 0
    assigned: int = 0
    poor_fits: int = 0
    reason: str | None = None
    """Why it reclustered, if it did."""
    run: RunReport | None = None
    events: list[Row] = field(default_factory=list)
    """The topics that the new run began, split, merged, ended or brought back."""
    problems: list[str] = field(default_factory=list)
    """Sources that could not be read. The rest of the pass went on without them."""

    def summary(self) -> str:
        parts = [f"{self.added:,} papers added"] if self.added else []
        if self.assigned:
            parts.append(f"{self.assigned:,} assigned ({self.poor_fits:,} poor fits)")
        if self.run:
            run = self.run.run
            parts.append(f"run {run['id']} published with {run['clusters']} topics ({self.reason})")
        return "; ".join(parts or ["nothing changed"])

    def raise_problems(self) -> None:
        if self.problems:
            raise CiteloomError(" ".join(self.problems))


def update(graph: Graph, watched: Sequence[Path] = (), *, recluster: bool = False) -> UpdateReport:
    """With nothing new, it changes nothing, unless `recluster` demands a run."""
    report = UpdateReport()
    with writing(graph, "update"):
        _load_sources(graph, watched, report)
        run = current_run(graph)
        if run:
            placed = assign(graph)
            report.assigned, report.poor_fits = placed.assigned, placed.poor_fits
        report.reason = _reason_to_recluster(graph, recluster)
        if report.reason:
            settings = RunSettings.from_json(run["settings"]) if run else RunSettings()
            report.run = make_run(graph, settings)
            report.events = topic_history(graph, run=report.run.run["id"])
            assign(graph)  # A run from labels lacks the unlabelled papers.
    return report


def recorded_update(
    folder: Path, watch: Path | str | None, *, recluster: bool = False
) -> UpdateReport:
    """A pass over a workspace, whose outcome `citeloom status` shows, failed or not."""
    if watch is None:
        watch = folder / INBOX
        watch.mkdir(parents=True, exist_ok=True)
    graph = None
    try:
        graph = connect(folder)
        report = update(graph, [Path(watch)], recluster=recluster)
        _record(graph, folder, not report.problems, "; ".join([report.summary(), *report.problems]))
        return report
    except Exception as error:
        _record(graph, folder, False, str(error) or type(error).__name__)
        raise
    finally:
        if graph:
            graph.close()


def _record(graph: Graph | None, folder: Path, ok: bool, summary: str) -> None:
    """In the database for other machines, and in a file for when the database is the failure."""
    record = {"time": datetime.now(UTC).isoformat(), "ok": ok, "summary": summary}
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{PASS_FILE}.new"
    draft.write_text(json.dumps(record))
    draft.replace(folder / PASS_FILE)
    if graph:
        with suppress(CiteloomError):
            status.record_update(graph, record)


def _load_sources(graph: Graph, watched: Sequence[Path], report: UpdateReport) -> None:
    for source in (lambda: load(graph, watched, only_new=True), lambda: refresh(graph)):
        try:
            loaded = source()
            report.added += loaded.added
            report.problems += loaded.failed
        except CiteloomError as error:
            report.problems.append(str(error))


def _reason_to_recluster(graph: Graph, demanded: bool) -> str | None:
    totals, run = status.counts(graph), current_run(graph)
    if not totals["papers"]:
        return None
    if run is None:
        return "there was no run"
    if demanded:
        return "on request"
    if run["method"] == "labels":
        return None  # The user's own classes stay as they are.
    assigned = graph.read("runs/drift")[0]["assigned"]
    removed = max(0, run["clustered"] + assigned - run["papers"])
    if assigned + removed >= CHANGED_SHARE * run["clustered"]:
        return f"{assigned + removed:,} papers came or went since run {run['id']}"
    poor_fits = status.poor_fits(graph)
    if poor_fits >= max(POOR_FITS, POOR_FIT_SHARE * run["papers"]):
        return f"{poor_fits:,} papers fitted poorly"
    citations = abs(totals["citations"] - run["citations"])
    if citations > CHANGED_SHARE * max(run["citations"], run["clustered"]):
        return f"{citations:,} citations came or went since run {run['id']}"
    return None
