"""Draws the results that jobs return."""

from collections.abc import Sequence
from typing import Protocol

from ...core.plurals import count
from ...jobs.demo import DemoReport
from ...jobs.papers.load import LoadReport
from ...jobs.runs.assign import AssignReport
from ...jobs.runs.cluster import RunReport
from ...jobs.runs.settings import SCORES
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import dotted, link, note, show, table, tag
from ..widgets.pieces import topic_link

LISTED_TOPICS = 12


class Summarised(Protocol):
    def summary(self) -> str: ...


def draw_summary(workspace: WorkspaceView, report: Summarised) -> None:
    show(tag("p", "", workspace.without_upload_paths(report.summary())))


def draw_load(workspace: WorkspaceView, report: LoadReport) -> None:
    _messages(workspace, [f"Not loaded: {line}" for line in report.failed], "bad")
    if any(file.read for file in report.files):
        columns = [(name, "number" if i > 1 else "") for i, name in enumerate(report.HEADERS)]
        rows = [(workspace.without_upload_paths(file), *rest) for file, *rest in report.rows()]
        draw_summary(workspace, report)
        show(tag("div", "scroll medium report", table(columns, rows)))
    elif report.unchanged or report.moved:
        draw_summary(workspace, report)
    elif not report.failed:
        show(tag("p", "", "No papers were found, so nothing was added."))
    _messages(workspace, report.warnings())


def draw_run(workspace: WorkspaceView, report: RunReport) -> None:
    run, largest = report.run, sorted(report.clusters, key=lambda cluster: -cluster["size"])
    names = [topic_link(workspace, cluster["topic"]) for cluster in largest[:LISTED_TOPICS]]
    more = len(largest) - LISTED_TOPICS
    sizes = f"{count(run['papers'], 'paper')} in {count(len(largest), 'topic')}"
    show(
        tag(
            "p", "", f"Run {run['id']} has {sizes}. ", link(urls.to(""), "See them on the map"), "."
        ),
        tag("div", "topics", *names, f"and {more:,} more" if more > 0 else ""),
    )
    _messages(workspace, report.notes)


def draw_demo(_: WorkspaceView, report: DemoReport) -> None:
    columns = [("Method", ""), *((name, "number") for name in SCORES.values())]
    rows = [(run["method"], *(f"{run.get(key):.3f}" for key in SCORES)) for run in report.runs]
    show(
        tag("p", "", "Agreement with Cora's known classes, which no method sees. 1 is perfect."),
        table(columns, rows),
    )


def draw_assignment(_: WorkspaceView, report: AssignReport) -> None:
    poor, left = report.poor_fits, report.unassigned
    facts = [
        f"Assigned {count(report.assigned, 'paper')}",
        poor and link(urls.to("add", tab="poor"), count(poor, "poor fit")),
        left and link(urls.to("add", tab="poor"), f"{left:,} could not be placed"),
    ]
    show(tag("p", "", dotted(facts)))


def _messages(workspace: WorkspaceView, lines: Sequence[str], kind: str = "") -> None:
    if lines:
        note(tag("span", "lines", workspace.without_upload_paths("\n".join(lines))), kind=kind)
