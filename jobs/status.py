"""The state of a workspace at a glance."""

import json
from pathlib import Path

from ..graph import status as facts
from ..graph.connection import Graph, Row
from ..graph.lease import running_job
from ..graph.runs.reading import current_run
from .papers.sources import outdated_notes

PASS_FILE = "last-update.json"


def status(graph: Graph, folder: Path) -> Row:
    """The counts, the `run`, the running `job`, the `last_update`, `notes`, and how to connect."""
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
