"""`exclude`, `include`, `edits` and `undo`."""

from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from ...core.filters import Filters
from ..common import JsonOption, WorkspaceOption, open_graph, print_json, print_table, printable
from ..filters import with_filters

if TYPE_CHECKING:
    from ...graph.connection import Graph
    from ...jobs.edits.correcting import EditReport

commands = typer.Typer()

LISTED = 20

PapersArgument = Annotated[
    list[str] | None, typer.Argument(metavar="ID", help="Papers' ids or DOIs.")
]
RetractedOption = Annotated[bool, typer.Option("--retracted", help="Only retracted papers.")]


@commands.command()
@with_filters
def exclude(
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why they are left out.")],
    papers: PapersArgument = None,
    retracted: RetractedOption = False,
    offered: Annotated[
        bool, typer.Option("--offered", help="Only papers that `citeloom offers` lists.")
    ] = False,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
    **filters: Unpack[Filters],
) -> None:
    """Set papers aside: out of runs, counts, the map and exports, but still in the graph.

    Example: citeloom exclude --topic 4 --reason "Another meaning of 'capture'"
    """
    from ...jobs.edits.excluding import exclude

    with open_graph(workspace) as graph:
        report = exclude(
            graph, papers or (), reason=reason, retracted=retracted, offered=offered, **filters
        )
    _print_description(report, as_json)


@commands.command()
@with_filters
def include(
    papers: PapersArgument = None,
    retracted: RetractedOption = False,
    reason: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only those excluded for this reason.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every excluded paper.")] = False,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
    **filters: Unpack[Filters],
) -> None:
    """Bring excluded papers back. `citeloom query excluded_papers` lists them.

    Example: citeloom include --years 2009-2014
    """
    from ...jobs.edits.excluding import include

    with open_graph(workspace) as graph:
        report = include(
            graph,
            papers or (),
            reason=reason,
            retracted=retracted,
            everything=everything,
            **filters,
        )
    _print_description(report, as_json)


@commands.command()
def offers(
    papers: PapersArgument = None,
    decline: Annotated[
        bool, typer.Option("--decline", help="Keep the named papers, or all, and end the offer.")
    ] = False,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the new papers that are like those you excluded."""
    if papers and not decline:
        raise typer.BadParameter("Papers can be named only with --decline.")
    from ...jobs.edits.excluding import decline_offers, exclusion_offers

    with open_graph(workspace) as graph:
        if decline:
            return print(f"Papers kept: {decline_offers(graph, papers or ()):,}.")
        found = exclusion_offers(graph)
    if as_json:
        return print_json(found)
    if not found:
        return print("No paper is offered for exclusion.")
    rows = [(offer["paper"], offer["title"], offer["reason"]) for offer in found]
    print_table(["Paper", "Title", "Like those excluded for"], rows)
    print("\n`citeloom exclude --offered --reason TEXT` excludes them; --decline keeps them.")


@commands.command()
def edits(workspace: WorkspaceOption = None, as_json: JsonOption = False) -> None:
    """List your edits, oldest first."""
    from ...jobs.edits.log import edits

    with open_graph(workspace) as graph:
        found = edits(graph)
    if as_json:
        return print_json(found)
    if not found:
        return print("No edits yet.")
    rows = [
        (
            e["number"],
            e["time"],
            e["description"],
            "" if e["holds"] else "does not hold now",
        )
        for e in found
    ]
    print_table(["Edit", "Time", "What", "Note"], rows)


@commands.command()
def undo(workspace: WorkspaceOption = None, as_json: JsonOption = False) -> None:
    """Take back the latest edit."""
    from ...jobs.edits.log import undo

    with open_graph(workspace) as graph:
        edit = undo(graph)
    if as_json:
        return print_json(edit)
    print(printable(f"Took back edit {edit['number']}: {edit['description']}"))


def _print_description(report: "EditReport", as_json: bool) -> None:
    if as_json:
        return print_json(vars(report))
    print(printable(report.description))


def print_report(graph: "Graph", report: "EditReport", as_json: bool) -> None:
    """What an edit did, and its topics as they are now."""
    from ...jobs.runs.topics import topics

    _print_description(report, as_json)
    if as_json:
        return
    if changed := [topic for topic in topics(graph) if topic["topic"] in report.topics]:
        print()
        print_table(
            ["Topic", "Papers", "Name"], [(t["topic"], t["size"], t["name"]) for t in changed]
        )
    else:
        print("It gets its papers in the first run: `citeloom cluster`.")
