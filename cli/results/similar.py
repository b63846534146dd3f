"""The `similar` command."""

from dataclasses import asdict
from typing import Annotated

import typer

from ...core.progress import log
from ..common import JsonOption, WorkspaceOption, open_graph, print_json, print_table

commands = typer.Typer()


@commands.command()
def similar(
    paper: Annotated[str, typer.Argument(metavar="ID", help="An id or DOI.")],
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="Compare with this paper alone.")
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="How many papers to list.")] = 10,
    content_weight: Annotated[
        float, typer.Option(metavar="C", help="The share of content in combined, 0 to 1.")
    ] = 0.5,
    meaning_weight: Annotated[
        float, typer.Option(metavar="M", help="The share of meaning in the ranking, 0 to 1.")
    ] = 0.5,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the papers nearest to one, or compare two.

    Example: citeloom similar 35 1033
    """
    from ...jobs.similar import similar

    with open_graph(workspace) as graph:
        report = similar(
            graph,
            paper,
            other,
            limit=limit,
            content_weight=content_weight,
            meaning_weight=meaning_weight,
        )
    if report.note:
        log.warning("%s", report.note)
    if as_json:
        found = [asdict(each) for each in report.papers]
        return print_json(found if other is None else found[0])
    if not report.papers:
        return print("No similar paper was found.")
    columns = ["content", "contextual", "combined"]
    if any(found.meaning is not None for found in report.papers):
        columns += ["meaning", "score"]
    print_table(
        ["Paper", *map(str.capitalize, columns), "Year", "Title"],
        [
            (p.paper, *(_decimals(getattr(p, name)) for name in columns), p.year, p.title)
            for p in report.papers
        ],
    )


def _decimals(value: float | None) -> str:
    return "" if value is None else f"{value:.6f}"
