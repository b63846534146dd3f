"""What the commands share: the workspace option, and printing."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from ..graph.connection import Graph

WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        "-w",
        metavar="DIR",
        help="The folder of this corpus. Default: $CITELOOM_WORKSPACE, else ./citeloom-data.",
    ),
]
DaskOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Do the heavy work on this Dask cluster."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# Escape sequences in a paper's text must not reach the terminal.
_CONTROL_TO_SPACE = dict.fromkeys([*range(32), *range(127, 160)], " ")


def open_graph(workspace: Path | None, *, create: bool = False) -> "Graph":
    """Connect to the workspace's database. Only commands that add papers `create` one."""
    from ..jobs.opening import open_workspace

    return open_workspace(workspace, create=create)


def pass_down(context: typer.Context, workspace: Path | None, as_json: bool = False) -> None:
    """Let options written before a subcommand count for it, as in `runs -w DIR prune`."""
    options = {"workspace": workspace, "as_json": as_json}
    context.default_map = {context.invoked_subcommand or "": options}


def printable(value: object) -> str:
    """A value as one line of plain text."""
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else str(value).translate(_CONTROL_TO_SPACE)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, default=str))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print values literally, in columns. Only a terminal's width folds them."""
    if os.environ.get("CITELOOM_TABS"):
        for row in (headers, *rows):
            print(*map(printable, row), sep="\t")
        return

    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        table.add_column(printable(header), overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    width = None if Console().is_terminal else 10_000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)
