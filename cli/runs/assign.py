"""`citeloom assign`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from ...clustering.assignment.options import Method, Options, Search, UpdateLength
from ..common import JsonOption, WorkspaceOption, open_graph, print_json, print_table, printable

if TYPE_CHECKING:
    from ...jobs.runs.assign import AssignReport
    from ...jobs.runs.placer import Choice, Placement
    from ...jobs.runs.unplaced import Unplaced

commands = typer.Typer()

LISTED = 20


@commands.command()
def assign(
    method: Annotated[
        Method, typer.Option(help="auto uses text and citations; cs2cs, text.")
    ] = Options.method,
    top: Annotated[int, typer.Option(metavar="X", help="Clusters for each paper.")] = Options.top,
    text: Annotated[
        str | None, typer.Option(help="Place this title or abstract, and store nothing.")
    ] = None,
    search: Annotated[
        Search, typer.Option(help="cs2cs: how to step through lengths.")
    ] = Options.search,
    min_length: Annotated[
        int, typer.Option(metavar="N", help="cs2cs: fewest terms to compare.")
    ] = Options.min_length,
    max_length: Annotated[
        int, typer.Option(metavar="N", help="cs2cs: most terms to compare.")
    ] = Options.max_length,
    update_length: Annotated[
        UpdateLength, typer.Option(help="cs2cs: the length of the vector that joins the cluster.")
    ] = Options.update_length,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Place new papers in the current run's clusters, without reclustering.

    Example: citeloom assign --top 2
    """
    options = asdict(Options(method, top, search, min_length, max_length, update_length))
    from ...jobs.runs import assign as job
    from ...jobs.runs.unplaced import unplaced_papers

    with open_graph(workspace) as graph:
        result = (
            job.assign(graph, **options) if text is None else job.place_text(graph, text, **options)
        )
        unplaced = unplaced_papers(graph, LISTED) if text is None else []
    if as_json:
        print_json(asdict(result))
    elif isinstance(result, job.AssignReport):
        _print_report(result, unplaced)
    else:
        _print_placement(result)


def _print_report(report: "AssignReport", unplaced: "list[Unplaced]") -> None:
    if not report.assigned and not report.unassigned:
        print(f"Run {report.run} already has every paper.")
        return
    print(
        f"Run {report.run}: {report.assigned:,} assigned, of which {report.poor_fits:,} fit "
        f"poorly; {report.unassigned:,} left unassigned."
    )
    _print_papers("Assigned", [found for found in report.placements if not found.poor_fit])
    _print_papers("Poor fits, to review", [found for found in report.placements if found.poor_fit])
    if unplaced:
        print("\nUnassigned, for want of usable words or links:")
        print_table(["Paper", "Title", "Why"], [(p.paper, p.title, p.lacks) for p in unplaced])
        _print_rest(report.unassigned)


def _print_papers(heading: str, placements: "list[Placement]") -> None:
    if placements:
        print(f"\n{heading}:")
        rows = [
            (
                found.paper,
                found.title,
                "; ".join(map(_label, found.topics)),
                ", ".join(found.terms[:4]),
            )
            for found in placements[:LISTED]
        ]
        print_table(["Paper", "Title", "Topic (score)", "Terms"], rows)
        _print_rest(len(placements))


def _print_rest(total: int) -> None:
    if total > LISTED:
        print(f"... and {total - LISTED:,} more.")


def _print_placement(placement: "Placement") -> None:
    if placement.poor_fit:
        print("Poor fit: this text fits none of the topics well. The nearest is:\n")
    rows = [(choice.topic, choice.name, f"{choice.score:.2f}") for choice in placement.topics]
    print_table(["Topic", "Name", "Score"], rows)
    if placement.terms:
        print("\nTerms:", printable(", ".join(placement.terms)))
    if placement.runner_up and placement.runner_up not in placement.topics:
        print("Runner-up:", printable(_label(placement.runner_up)))
    if placement.length:
        print(f"Length: {placement.length} terms, the best of {len(placement.curve)} tried")


def _label(choice: "Choice") -> str:
    return f"{choice.topic} {choice.name} ({choice.score:.2f})"
