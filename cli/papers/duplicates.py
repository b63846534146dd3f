"""The `duplicates` commands."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from ..common import JsonOption, WorkspaceOption, open_graph, pass_down, print_json, printable

if TYPE_CHECKING:
    from ...jobs.duplicates.listing import Finding

commands = typer.Typer()
duplicates = typer.Typer()
commands.add_typer(duplicates, name="duplicates")

PRINTED = 20
HEADINGS = {
    "near_misses": "Near misses, the likeliest first. Correct with `citeloom duplicates join A B`.",
    "merged": "Merged, the least sure first. Correct with `citeloom duplicates separate ID`.",
    "separated": "Kept apart by you, the latest first.",
}

LimitOption = Annotated[
    int | None,
    typer.Option(
        min=0, metavar="N", help=f"The most of each kind. Default: {PRINTED}; all in JSON."
    ),
]


@duplicates.callback(invoke_without_command=True)
def group(
    context: typer.Context,
    limit: LimitOption = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List merged records and near misses, and correct them."""
    if context.invoked_subcommand is not None:
        return pass_down(context, workspace)
    from ...jobs.duplicates.listing import duplicates

    with open_graph(workspace) as graph:
        found = duplicates(graph, limit=PRINTED if limit is None and not as_json else limit)
    if as_json:
        return print_json(asdict(found))
    for name, heading in HEADINGS.items():
        _print_findings(heading, getattr(found, name), found.totals[name])
    print(found.summary())


@duplicates.command()
def join(
    first: Annotated[str, typer.Argument(metavar="A", help="A paper's id or DOI.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The other paper's.")],
    workspace: WorkspaceOption = None,
) -> None:
    """Make one paper of two, now and in later loads.

    Example: citeloom duplicates join WOS:000278542800018 2-s2.0-85183479140
    """
    from ...jobs.duplicates.deciding import join_papers

    with open_graph(workspace) as graph:
        print(printable(join_papers(graph, first, second).summary()))


@duplicates.command()
def separate(
    record: Annotated[str, typer.Argument(metavar="ID", help="A record's id or DOI.")],
    other: Annotated[
        str | None,
        typer.Argument(metavar="[OTHER]", help="The other paper of a near miss, to dismiss it."),
    ] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Take a record out of the paper that it was merged into, now and in later loads.

    Example: citeloom duplicates separate 2-s2.0-85183479140
    """
    from ...jobs.duplicates.deciding import separate_record

    with open_graph(workspace) as graph:
        print(printable(separate_record(graph, record, other).summary()))


def _print_findings(heading: str, findings: "list[Finding]", total: int) -> None:
    if not findings:
        return
    print(heading, end="\n\n")
    for finding in findings:
        print(finding.reason[:1].upper() + finding.reason[1:])
        for record in finding.records:
            print(printable(f"  {record.id}  {record.title}"))
            print(printable(f"    {record.details}  [{', '.join(record.files)}]"))
        print()
    if total > len(findings):
        print(f"And {total - len(findings):,} more, which `--limit {total}` shows.", end="\n\n")
