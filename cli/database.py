"""`status` and the `db` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .common import JsonOption, WorkspaceOption, open_graph, pass_down, print_json, printable

if TYPE_CHECKING:
    from ..jobs.status import Status

commands = typer.Typer()
db = typer.Typer(
    help="Start, stop, back up or restore the workspace's Neo4j.", no_args_is_help=True
)
commands.add_typer(db, name="db")

ForceOption = Annotated[bool, typer.Option("--force", help="Go ahead all the same.")]


@commands.command()
def status(workspace: WorkspaceOption = None, as_json: JsonOption = False) -> None:
    """Show the counts, the current run and how to connect."""
    from ..graph.workspace import configured_address, workspace_folder
    from ..jobs.status import status

    folder = workspace_folder(workspace)
    if not (folder.exists() or configured_address(folder) or as_json):
        print(f"No workspace at {folder} yet, so 0 papers. Start with `citeloom load PATH`.")
        return
    with open_graph(workspace) as graph:
        facts = status(graph, folder)
    if as_json:
        return print_json(facts)
    for name, value in _status_lines(facts).items():
        if value:
            print(f"{name:<13}{printable(value)}")
    for note in facts["notes"]:
        print(f"{'Note':<13}{printable(note)}")


def _status_lines(facts: "Status") -> dict[str, object]:
    run, job, update = facts["run"], facts["job"], facts["last_update"]
    unplaced = run and (facts["unassigned"] or facts["poor_fits"])
    summary = "{id}: {method}, {clusters} clusters of {papers:,} papers, {created}"
    return {
        "Workspace": facts["workspace"],
        "Papers": f"{facts['papers']:,}",
        "Excluded": f"{facts['excluded']:,} papers" if facts["excluded"] else None,
        "Citations": f"{facts['citations']:,}",
        "References": f"{facts['references']:,} cited works outside the corpus",
        "Current run": summary.format(**run) if run else "none yet: run `citeloom cluster`",
        "To review": unplaced
        and "{unassigned:,} unassigned, {poor_fits:,} poor fits".format(**facts),
        "Running job": job and "{job} (process {pid} on {host}, since {since})".format(**job),
        "Last update": update
        and f"{update['time'][:19]}Z {'ok' if update['ok'] else 'failed'}: {update['summary']}",
        "Neo4j": "{uri}, user {user}, database {database}".format(**facts),
        "Password": "`citeloom db credentials` prints it",
    }


@db.callback()
def group(context: typer.Context, workspace: WorkspaceOption = None) -> None:
    pass_down(context, workspace)


@db.command()
def start(workspace: WorkspaceOption = None) -> None:
    """Start the server, and keep it up until `citeloom db stop`."""
    from ..graph.workspace import local_server, workspace_folder

    local_server(workspace_folder(workspace)).start(keep_running=True)
    with open_graph(workspace) as graph:
        print(f"Neo4j is running at {graph.address.uri}.")


@db.command()
def stop(workspace: WorkspaceOption = None, force: ForceOption = False) -> None:
    """Stop the server, unless a job is writing."""
    from ..graph.server.maintenance import stop
    from ..graph.workspace import workspace_folder

    stopped = stop(workspace_folder(workspace), force=force)
    print("Neo4j stopped." if stopped else "Neo4j was not running.")


@db.command()
def credentials(workspace: WorkspaceOption = None, as_json: JsonOption = False) -> None:
    """Print the Bolt address and password, for your own tools."""
    from dataclasses import asdict

    with open_graph(workspace) as graph:
        address = asdict(graph.address)
    if as_json:
        return print_json(address)
    for name, value in address.items():
        print(f"CITELOOM_NEO4J_{name.upper()}={value}")


@db.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE")], workspace: WorkspaceOption = None
) -> None:
    """Copy the database to a new file.

    Example: citeloom db backup field.zip
    """
    from ..graph.server.maintenance import backup
    from ..graph.workspace import workspace_folder

    backup(workspace_folder(workspace), file)
    print(f"Backed up to {file}.")


@db.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    workspace: WorkspaceOption = None,
    force: ForceOption = False,
) -> None:
    """Restore a backup. Replacing a workspace's papers takes --force.

    Example: citeloom db restore field.zip --workspace copy
    """
    from ..graph.server.maintenance import restore
    from ..graph.workspace import workspace_folder

    restore(workspace_folder(workspace), file, replace=force)
    print(f"Restored {file} into {workspace_folder(workspace)}.")
