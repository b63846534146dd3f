"""Jobs that leave papers without a topic, followed by the assignment that places them."""

from typing import Any

from ...graph.connection import Graph
from ...jobs.runs.assign import AssignReport, assign
from ...jobs.runs.cluster import RunReport, cluster
from ...jobs.runs.history import restore_run


def cluster_then_assign(graph: Graph, **options: Any) -> RunReport:
    report = cluster(graph, **options)
    if report.run["method"] == "labels":
        assign(graph)
    return report


def restore_then_assign(graph: Graph, run: int) -> AssignReport:
    restore_run(graph, run)
    return assign(graph)
