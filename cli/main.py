"""The entry point. Commands import their jobs only when called, so that help is instant."""

import io
import signal
import sys
from glob import glob
from importlib import import_module
from os.path import expanduser

import typer

from ..core.advice import use_wording
from ..core.errors import CiteloomError
from ..core.progress import show_progress
from . import app, database, demo, update
from .advice import COMMAND_LINE
from .common import WorkspaceOption, pass_down
from .papers import duplicates, load, openalex, thesaurus
from .results import export, query, similar, stats
from .runs import assign, cluster, edits, history, topics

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
    app,
    assign,
    update,
    topics,
    edits,
    history,
    duplicates,
    thesaurus,
    stats,
    export,
    similar,
    query,
    openalex,
    database,
):
    commands.add_typer(module.commands)


def _with_paths_expanded(words: list[str]) -> list[str]:
    """Windows' shells leave `~` and `*.ris` to the program."""
    return [path for word in words for path in sorted(glob(expanduser(word))) or [word]]  # noqa: PTH111, PTH207


def _import_lean_driver() -> None:
    """Neo4j's driver imports pandas and pyarrow if it can, which most commands never need."""
    hidden = {"pandas", "pyarrow"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # pyright: ignore[reportCallIssue, reportArgumentType]
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]


def _set_up_process() -> None:
    # SIGTERM ends a job as Ctrl-C does: it gives up its lease, and its other processes end.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.argv[1:] and {"-h", "--help"}.isdisjoint(sys.argv):
        _import_lean_driver()


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:
        _set_up_process()
    show_progress()
    use_wording(COMMAND_LINE)
    for stream in (sys.stdout, sys.stderr):
        # On Windows, redirected output would be in the ANSI code page, which lacks most letters.
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    if arguments is None and sys.platform == "win32":
        arguments = _with_paths_expanded(sys.argv[1:])
    try:
        # Typer's own expansion for Windows would also replace $name in Cypher.
        commands(arguments, prog_name="citeloom", windows_expand_args=False)
    except (CiteloomError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
