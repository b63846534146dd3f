"""The commands that put papers in and take them out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import CiteloomError
from ...core.progress import log
from ..common import DaskOption, WorkspaceOption, open_graph, print_table, printable

if TYPE_CHECKING:
    from ...jobs.papers.load import LoadReport

commands = typer.Typer()


@commands.command()
def load(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", show_default=False)],
    id_prefix: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Put this before the ids of tables and corpora."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=HEADER", help="Read a field from this column. Repeatable."),
    ] = None,
    restore_removed: Annotated[
        bool, typer.Option("--restore-removed", help="Bring back these files' removed papers.")
    ] = False,
    dask: DaskOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Load files, folders and archives, finding each format from its content.

    A file keeps its --id-prefix and --column when it is loaded again.

    Example: citeloom load my-exports/ --column label=Conference
    """
    from ...jobs.papers.load import load

    columns = dict(map(_column_choice, column or []))
    for path in paths:
        if not path.exists():
            raise CiteloomError(f"There is no file or folder {str(path)!r}. Check the path.")
    with open_graph(workspace, create=True) as graph:
        report = load(
            graph,
            paths,
            id_prefix=id_prefix,
            columns=columns,
            restore_removed=restore_removed,
            dask=dask,
        )
    if not (report.files or report.failed or report.notes):
        raise CiteloomError(f"There are no files in {str(paths[0])!r}. Put the exports there.")
    show_load(report)


@commands.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="ID_OR_FILE", show_default=False)],
    workspace: WorkspaceOption = None,
) -> None:
    """Take out papers by id or DOI, or all that a file, folder or search brought.

    Example: citeloom remove 10.1000/example old-exports/scopus.csv
    """
    from ...jobs.opening import open_workspace
    from ...jobs.papers.remove import remove

    # Taking a file out must work even if its load was interrupted and cannot be finished.
    with open_workspace(workspace, create=False, finish_load=False) as graph:
        print(printable(remove(graph, names).summary()))


def _column_choice(text: str) -> tuple[str, str]:
    """An empty header takes back the choice that a file has kept."""
    field, equals, header = text.partition("=")
    if not equals:
        raise CiteloomError(f"--column {text!r} is not FIELD=HEADER, such as title='Paper name'.")
    return field.strip().lower(), header if header.strip() else ""


def show_load(report: "LoadReport") -> None:
    if report.files:
        print_table(report.HEADERS, report.rows())
    for warning in report.warnings():
        log.warning("%s", printable(warning))
    if report.files or not report.failed:
        print(report.summary())
    if report.failed:
        raise CiteloomError("\n".join(f"Not loaded: {printable(line)}" for line in report.failed))
