"""The `runs` commands."""

from typing import Annotated

import typer

from ..common import (
    JsonOption,
    WorkspaceOption,
    open_graph,
    pass_down,
    print_json,
    print_table,
    printable,
)

commands = typer.Typer()
runs = typer.Typer()
commands.add_typer(runs, name="runs")

RunArgument = Annotated[int, typer.Argument(metavar="RUN")]


@runs.callback(invoke_without_command=True)
def group(
    context: typer.Context, workspace: WorkspaceOption = None, as_json: JsonOption = False
) -> None:
    """List, compare, restore, keep and prune runs."""
    if context.invoked_subcommand is None:
        list_(workspace, as_json)
    else:
        pass_down(context, workspace, as_json)


@runs.command("list")
def list_(workspace: WorkspaceOption = None, as_json: JsonOption = False) -> None:
    """List the stored runs, newest first."""
    from ...graph.runs.reading import list_runs

    with open_graph(workspace) as graph:
        found = list_runs(graph)
    if as_json:
        return print_json(found)
    if not found:
        return print("No runs yet. Make one with `citeloom cluster`.")
    columns = ["id", "created", "method", "clusters", "papers"]
    print_table(
        ["Run", "Created", "Method", "Clusters", "Papers", "State"],
        [
            [*(run[c] for c in columns), ", ".join(s for s in ("current", "kept") if run.get(s))]
            for run in found
        ],
    )


@runs.command()
def compare(
    before: Annotated[int | None, typer.Argument(help="Default: the run before AFTER.")] = None,
    after: Annotated[int | None, typer.Argument(help="Default: the current run.")] = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show where the papers went between two runs.

    Example: citeloom runs compare 3 4
    """
    from ...jobs.runs.history import compare_runs

    with open_graph(workspace) as graph:
        result = compare_runs(graph, before, after)
    if as_json:
        return print_json(vars(result))
    print(
        f"From run {result.before} to run {result.after}, {result.same_topic:,} of "
        f"{result.papers:,} papers kept their topic."
    )
    moves = [flow.values() for flow in result.flows if flow["before"] != flow["after"]]
    if moves:
        print("\nThe largest moves:\n")
        print_table(["From topic", "To topic", "Papers"], map(list, moves[:20]))


@runs.command()
def restore(run: RunArgument, workspace: WorkspaceOption = None) -> None:
    """Make an earlier run the current one."""
    from ...jobs.runs.history import restore_run

    with open_graph(workspace) as graph:
        notes = restore_run(graph, run)
    print(f"Run {run} is current. `citeloom assign` places any papers that came after it.")
    for note in notes:
        print(printable(note))


@runs.command()
def keep(
    run: RunArgument,
    undo: Annotated[bool, typer.Option("--undo", help="Let it be pruned again.")] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Protect a run from pruning."""
    from ...jobs.runs.history import keep_run

    with open_graph(workspace) as graph:
        keep_run(graph, run, not undo)
    print(f"Run {run} {'may be pruned' if undo else 'is kept'}.")


@runs.command()
def prune(
    keep: Annotated[
        int | None, typer.Option(metavar="N", help="How many of the newest stay. Default: 10.")
    ] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Delete old runs. The current one and kept ones stay."""
    from ...jobs.runs.history import KEPT_RUNS, prune_runs

    with open_graph(workspace) as graph:
        pruned = prune_runs(graph, KEPT_RUNS if keep is None else keep)
    print(f"Pruned runs: {', '.join(map(str, sorted(pruned))) or 'none'}.")
