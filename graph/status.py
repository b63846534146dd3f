"""Facts about the whole workspace, read without a pass over its papers."""

import json
from typing import TypedDict, cast

from .connection import Graph, Row


class Counts(TypedDict):
    """Excluded papers and their citations count only as `excluded`."""

    papers: int
    citations: int
    references: int
    """The cited works outside the corpus."""
    unassigned: int
    excluded: int
    runs: int


def revision(graph: Graph) -> str:
    """A key for caches: it changes with every writing job."""
    return (graph.one("workspace/read") or {}).get("revision", "")


def is_behind(graph: Graph) -> bool:
    """Whether a job has changed the stored records, and the papers have not yet followed."""
    return bool(graph.read("workspace/read")[0]["behind"])


def counts(graph: Graph) -> Counts:
    return cast(Counts, graph.read("workspace/counts")[0])


def poor_fits(graph: Graph) -> int:
    return graph.read("workspace/poor_fits")[0]["poor_fits"]


def last_update(graph: Graph) -> Row | None:
    """The latest maintenance pass: its `time`, whether it went `ok`, and its `summary`."""
    record = (graph.one("workspace/read") or {}).get("last_update")
    return json.loads(record) if record else None


def record_update(graph: Graph, record: Row) -> None:
    graph.write("workspace/record_update", record=json.dumps(record))
