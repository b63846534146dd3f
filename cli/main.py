"""The entry point. Commands import their jobs only when called, so that help is instant."""

import sys

import typer

from ..core.advice import use_wording
from ..core.errors import CiteloomError
from ..core.progress import show_progress
from . import (
    app,
    assign,
    cluster,
    database,
    demo,
    export,
    load,
    query,
    runs,
    similar,
    thesaurus,
    topics,
    update,
)
from .advice import COMMAND_LINE
from .common import WorkspaceOption, pass_down

commands = typer.Typer(
    help="Map a research field: cluster papers by their text and citations.\n\n"
    "Start with: citeloom demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@commands.callback()
def group(context: typer.Context, workspace: WorkspaceOption = None) -> None:
    pass_down(context, workspace)


for module in (
    demo,
    load,
    cluster,
    assign,
    similar,
    query,
    export,
    app,
    update,
    thesaurus,
    topics,
    runs,
    database,
):
    commands.add_typer(module.commands)


def main(arguments: list[str] | None = None) -> None:
    show_progress()
    use_wording(COMMAND_LINE)
    try:
        commands(arguments, prog_name="citeloom")
    except (CiteloomError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
