"""Facts about the whole workspace, read without a pass over its papers."""

import json

from .connection import Graph, Row


def revision(graph: Graph) -> str:
    """A key for caches: it changes with every writing job."""
    return (graph.one("workspace/read") or {}).get("revision", "")


def is_behind(graph: Graph) -> bool:
    """Whether a job has changed the stored records, and the papers have not yet followed."""
    return bool(graph.read("workspace/read")[0]["behind"])


def counts(graph: Graph) -> Row:
    """The numbers of papers, citations, references, unassigned and excluded papers, and runs."""
    return graph.read("workspace/counts")[0]


def poor_fits(graph: Graph) -> int:
    return graph.read("workspace/poor_fits")[0]["poor_fits"]


def last_update(graph: Graph) -> Row | None:
    """The latest maintenance pass: its `time`, whether it went `ok`, and its `summary`."""
    record = (graph.one("workspace/read") or {}).get("last_update")
    return json.loads(record) if record else None


def record_update(graph: Graph, record: Row) -> None:
    graph.write("workspace/record_update", record=json.dumps(record))
