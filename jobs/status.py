"""The state of a workspace at a glance."""

import json
from pathlib import Path

from ..graph import status as facts
from ..graph.connection import Graph, Row
from ..graph.lease import running_job
from ..graph.runs.reading import current_run
from ..graph.runs.rows import Run
from .papers.sources import outdated_notes

PASS_FILE = "last-update.json"


class Status(facts.Counts):
    workspace: str
    uri: str
    user: str
    database: str
    poor_fits: int
    run: Run | None
    job: Row | None
    """The job that is writing now: its `job`, `host`, `pid` and `since`."""
    last_update: Row | None
    """The latest maintenance pass: its `time`, whether it went `ok`, and its `summary`."""
    notes: list[str]


def status(graph: Graph, folder: Path) -> Status:
    passes = [record for record in (facts.last_update(graph), local_pass(folder)) if record]
    job = running_job(graph)
    return {
        "workspace": str(folder),
        "uri": graph.address.uri,
        "user": graph.address.user,
        "database": graph.address.database,
        **facts.counts(graph),
        "poor_fits": facts.poor_fits(graph),
        "run": current_run(graph),
        "job": job and {key: job[key] for key in ("job", "host", "pid", "since")},
        "last_update": max(passes, key=lambda record: record["time"], default=None),
        "notes": outdated_notes(graph),
    }


def local_pass(folder: Path) -> Row | None:
    """The last maintenance pass that was made from this folder."""
    file = folder / PASS_FILE
    return json.loads(file.read_text()) if file.exists() else None
