"""The `export` command."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Unpack

import typer

from ...core.filters import Filters
from ...core.plurals import count
from ...core.progress import log
from ..common import WorkspaceOption, open_graph
from ..filters import with_filters

commands = typer.Typer()

PATH_HELP = (
    "A folder, for one of everything. Or a file: .html or .docx for the report, .csv, .xlsx or "
    ".parquet for memberships, .ris or .bib, .json for VOSviewer, .graphml, .pdf, .svg or .png "
    "for the map, .txt for a methods paragraph."
)
WHAT_HELP = (
    "clusters, timeline, any table of `citeloom stats`, a network (keywords, coauthors, countries, "
    "cocitation, coupling), or wos for Web of Science plain text. A file so named needs no option."
)
LIMIT_HELP = "The most rows of a table, or nodes of a network."


@commands.command()
@with_filters
def export(
    path: Annotated[Path, typer.Argument(metavar="PATH", help=PATH_HELP)] = Path("citeloom-export"),
    what: Annotated[str | None, typer.Option(metavar="CONTENT", help=WHAT_HELP)] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help=LIMIT_HELP)] = None,
    run: Annotated[int | None, typer.Option(metavar="N", help="Default: the current run.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace existing files.")] = False,
    workspace: WorkspaceOption = None,
    **filters: Unpack[Filters],
) -> None:
    """Save a report, tables, references, networks or figures.

    Example: citeloom export report.html
    """
    from ...jobs.export import export

    with open_graph(workspace) as graph:
        report = export(graph, path, what=what, run=run, force=force, limit=limit, **filters)
    subfolders = Counter[Path]()
    for file, content in report.files.items():
        if file.parent.parent == path.expanduser():
            subfolders[file.parent] += 1
        else:
            print(f"Wrote the {content} to {file}")
    for folder, files in subfolders.items():
        print(f"Wrote {count(files, 'file')} to {folder}")
    for note in report.notes:
        log.warning("%s", note)
