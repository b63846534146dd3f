"""The `stats` command."""

import sys
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from ...core.errors import CiteloomError
from ...core.filters import Filters
from ...core.progress import log
from ..common import JsonOption, WorkspaceOption, open_graph, print_json, print_table
from ..filters import with_filters

if TYPE_CHECKING:
    from ...analysis.table import Table

commands = typer.Typer()

SCREEN_ROWS = 20
LIMIT_HELP = f"The most rows. Default: {SCREEN_ROWS} of a ranking, or all with --json or --csv."


@commands.command()
@with_filters
def stats(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Leave it out to list the tables.")
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help=LIMIT_HELP)] = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    workspace: WorkspaceOption = None,
    **filters: Unpack[Filters],
) -> None:
    """Count authors, venues, countries, keywords and more.

    Example: citeloom stats authors --years 2009-2014
    """
    from ...analysis.all_tables import TABLES
    from ...analysis.table import Column, Table
    from ...jobs.stats import stats

    if as_json and as_csv:
        raise CiteloomError("Both --json and --csv are given. Choose one.")
    if name is None:
        columns = [Column("name", "Name", "text"), Column("shows", "Shows", "text")]
        rows = [{"name": key, "shows": entry.description} for key, entry in TABLES.items()]
        listing = Table("Tables", columns, rows, "Print one with: citeloom stats NAME")
        return _print(listing, as_json, as_csv)
    fits_screen = limit is None and not (as_json or as_csv)
    if fits_screen and name in TABLES and TABLES[name].is_ranking:
        limit = SCREEN_ROWS
    with open_graph(workspace) as graph:
        table = stats(graph, name, limit=limit, **filters)
    _print(table, as_json, as_csv)
    if fits_screen and len(table.rows) == limit:
        log.info("These are the first %d. Add --limit N for more, or --csv for all.", limit)


def _print(table: "Table", as_json: bool, as_csv: bool) -> None:
    from ...exports.tables import csv_text

    if as_json:
        return print_json(table.rows)
    if as_csv:
        sys.stdout.buffer.write(csv_text(table.keys, table.values()).encode())
        return
    columns = table.filled_columns
    cells = [[table.text(row, column) for column in columns] for row in table.rows]
    print_table([column.label for column in columns], cells)
    if table.note:
        log.info("%s", table.note)
