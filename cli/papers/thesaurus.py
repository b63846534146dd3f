"""The `thesaurus` command."""

from pathlib import Path
from typing import Annotated

import typer

from ..common import JsonOption, WorkspaceOption, open_graph, print_json, print_table, printable

commands = typer.Typer()


@commands.command()
def thesaurus(
    file: Annotated[
        Path | None,
        typer.Argument(help='A table with the columns "label" and "replace by", as in VOSviewer.'),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take out all earlier entries.")] = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="List names that may mean the same.")
    ] = False,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Join or drop authors, venues, institutions and keywords. With no file, print the entries.

    Example: citeloom thesaurus synonyms.txt
    """
    from dataclasses import asdict, astuple

    from ...jobs.papers import thesaurus as job
    from ...loaders.entities.thesaurus_file import thesaurus_text

    with open_graph(workspace, create=file is not None) as graph:
        report = job.thesaurus(graph, file, clear=clear)
        pairs = job.likely_synonyms(graph) if suggest else []
    if as_json:
        print_json([asdict(pair) for pair in pairs] if suggest else report.entries)
    elif suggest:
        print_table(("Kind", "Label", "Replace by", "Papers", "Its papers"), map(astuple, pairs))
    elif report.changes:
        print(report.summary())
    else:
        entries = ((printable(label), printable(text)) for label, text in report.entries.items())
        print(thesaurus_text(entries), end="")
