"""One maintenance pass: load what is new, assign it, and recluster when enough has changed."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from ..core.errors import CiteloomError
from ..core.plurals import count
from ..graph import status
from ..graph.connection import Graph
from ..graph.runs.reading import current_run, read_drift
from ..graph.runs.rows import TopicEvent
from ..graph.workspace import connect
from .openalex.enrich import keep_enriched
from .papers.fetch import refresh
from .papers.load import LoadReport, load
from .papers.sources import files_to_read_again
from .runs.assign import assign
from .runs.cluster import RunReport
from .runs.cluster import recluster as make_next_run
from .runs.topics import topic_history
from .status import PASS_FILE
from .writing import finish, writing

INBOX = "inbox"
CHANGED_SHARE = 0.10
POOR_FIT_SHARE = 0.02
POOR_FITS = 10  # Fewer than this are too few to be a theme, however small the corpus.


@dataclass
class UpdateReport:
    files: int = 0
    """How many new, edited or moved files it read."""
    added: int = 0
    changed: int = 0
    """How many of the papers that were there got other values, such as a title or a label."""
    dropped: int = 0
    """How many papers went, because they came from a misread or half-copied file."""
    citations_gained: int = 0
    """Negative if there are fewer than before."""
    finished_load: bool = False
    """Whether it first completed a load that had been interrupted."""
    assigned: int = 0
    poor_fits: int = 0
    reason: str | None = None
    """Why it reclustered, if it did."""
    run: RunReport | None = None
    events: list[TopicEvent] = field(default_factory=list)
    """The topics that the new run began, split, merged, ended or brought back."""
    problems: list[str] = field(default_factory=list)
    """Sources that could not be read. The rest of the pass went on without them."""
    notes: list[str] = field(default_factory=list)
    """What the loads and the new run have to say."""

    def add(self, loaded: LoadReport) -> None:
        self.added += loaded.added
        self.changed += loaded.changed
        self.dropped += loaded.dropped
        self.citations_gained += loaded.citations_gained
        self.problems += loaded.failed

    def summary(self) -> str:
        counts = (
            (self.files, "file", "read"),
            (self.added, "paper", "added"),
            (self.changed, "paper", "changed"),
            (self.dropped, "paper", "dropped"),
            (
                abs(self.citations_gained),
                "citation",
                "added" if self.citations_gained > 0 else "gone",
            ),
        )
        parts = ["an interrupted load finished"] if self.finished_load else []
        parts += [f"{count(number, noun)} {verb}" for number, noun, verb in counts if number]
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
    with writing(graph, "update", finish_load=False):
        report.finished_load = finish(graph)
        _load_sources(graph, watched, report)
        if current_run(graph):
            placed = assign(graph)
            report.assigned, report.poor_fits = placed.assigned, placed.poor_fits
        report.reason = _reason_to_recluster(graph, recluster)
        if report.reason:
            report.run = make_next_run(graph)
            report.events = topic_history(graph, run=report.run.run["id"])
            report.notes += report.run.notes
    return report


def recorded_update(
    folder: Path, watch: Path | str | None, *, recluster: bool = False
) -> UpdateReport:
    """A pass over a workspace, whose outcome its status shows, failed or not."""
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
    """A step that fails is noted, and the others go on."""

    def files() -> None:
        loaded = load(graph, [*watched, *files_to_read_again(graph)], only_new=True)
        report.add(loaded)
        report.files = len(loaded.files)
        # A file of an unknown format would be named again in every pass.
        report.notes += replace(loaded, ignored=[]).warnings()

    def searches() -> None:
        report.add(refresh(graph))

    def enrichment() -> None:
        if enriched := keep_enriched(graph):
            report.add(enriched)
            report.notes += enriched.notes

    for step in (files, searches, enrichment):
        try:
            step()
        except CiteloomError as error:
            report.problems.append(str(error))
    finish(graph)  # A load that failed while it wrote must not be clustered half done.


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
    assigned, poor_fits = read_drift(graph)
    removed = max(0, run["clustered"] + assigned - run["papers"])
    if assigned + removed >= CHANGED_SHARE * run["clustered"]:
        return f"{assigned + removed:,} papers came or went since run {run['id']}"
    if poor_fits >= max(POOR_FITS, POOR_FIT_SHARE * run["papers"]):
        return f"{poor_fits:,} papers fitted poorly"
    citations = abs(totals["citations"] - run["citations"])
    if citations > CHANGED_SHARE * max(run["citations"], run["clustered"]):
        return f"{citations:,} citations came or went since run {run['id']}"
    return None
