"""The `query` command."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from ...core.errors import CiteloomError
from ...core.progress import log
from ..common import JsonOption, WorkspaceOption, open_graph, print_json, print_table

commands = typer.Typer()

SCREEN_ROWS = 100


@commands.command()
def query(
    text: Annotated[
        str | None,
        typer.Argument(metavar="[TEXT_OR_NAME]", help="Leave it out to list the library."),
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="A parameter. Repeatable."),
    ] = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    show: Annotated[
        bool, typer.Option("--show", help="Print a library query's Cypher, and do not run it.")
    ] = False,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The time limit.")] = 60,
    workspace: WorkspaceOption = None,
) -> None:
    """Run a library query or read-only Cypher.

    Example: citeloom query top_authors --param topic=3
    """
    from ...jobs import query as job

    if as_json and as_csv:
        raise CiteloomError("Both --json and --csv are given. Choose one.")
    if text is None:
        return _print_library(as_json, as_csv)
    parameters = _parameters(param or [], decode=not job.is_name(text))
    if show:
        return print(_pasteable(text, parameters, workspace))
    max_rows = None if as_json or as_csv else SCREEN_ROWS
    with open_graph(workspace) as graph:
        result = job.query(graph, text, parameters, timeout=timeout, max_rows=max_rows)
    if as_json:
        return print_json(result.rows)
    _print_rows(result.columns, [list(row.values()) for row in result.rows], as_csv)
    if result.cut:
        log.warning("Only the first %d rows are shown. Add --csv or --json for all.", SCREEN_ROWS)
    elif not result.rows:
        log.info("No rows.")


def _pasteable(name: str, parameters: dict[str, Any], workspace: Path | None) -> str:
    """Only a paper's DOI needs the database, and the query is of use even without one."""
    from ...jobs.query import pasteable

    if "paper" in parameters:
        try:
            with open_graph(workspace) as graph:
                return pasteable(name, parameters, graph)
        except CiteloomError as error:
            log.warning("The paper is written as it was given. %s", error)
    return pasteable(name, parameters)


def _parameters(pairs: list[str], decode: bool) -> dict[str, Any]:
    parameters = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise CiteloomError(f"--param is {pair!r}. Write it as NAME=VALUE.")
        parameters[name.strip().removeprefix("$")] = _decoded(value) if decode else value
    return parameters


def _decoded(value: str) -> Any:
    """A number, list or quoted string as JSON reads it, and anything else as text."""
    try:
        return json.loads(value)
    except ValueError:
        return value


def _print_library(as_json: bool, as_csv: bool) -> None:
    from ...cypher.query_library import Parameter, library

    def usage(parameter: Parameter) -> str:
        if parameter.default is not None:
            return f"{parameter.name}={parameter.default}"
        return parameter.name if parameter.required else f"[{parameter.name}]"

    if as_json:
        return print_json([asdict(entry) for entry in library().values()])
    rows = [[e.name, " ".join(map(usage, e.parameters)), e.description] for e in library().values()]
    _print_rows(["Name", "Parameters", "Answers"], rows, as_csv)
    log.info("Run one with: citeloom query NAME --param topic=3")


def _print_rows(columns: list[str], rows: list[list[Any]], as_csv: bool) -> None:
    from ...exports.tables import csv_text, flat

    if as_csv:
        sys.stdout.buffer.write(csv_text(columns, rows).encode())
    else:
        print_table(columns, [[flat(value) for value in row] for row in rows])
