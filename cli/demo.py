"""`demo`."""

from typing import Annotated

import typer

from ..jobs.runs.settings import SCORES
from .common import WorkspaceOption, open_graph, print_table

commands = typer.Typer()


@commands.command()
def demo(
    app: Annotated[bool, typer.Option(help="Open the dashboard afterwards.")] = True,
    port: Annotated[int | None, typer.Option(metavar="N", help="The dashboard's port.")] = None,
    browser: Annotated[bool, typer.Option(help="Show the dashboard in a browser.")] = True,
    workspace: WorkspaceOption = None,
) -> None:
    """Cluster the Cora papers and open the dashboard.

    Its own workspace is ./citeloom-demo.
    """
    from ..graph.workspace import workspace_folder
    from ..jobs.demo import demo
    from ..jobs.runs.topics import topics

    folder = workspace_folder(workspace, default="citeloom-demo")
    with open_graph(folder, create=True) as graph:
        report = demo(graph)
        found = topics(graph)

    print(f"Cora: {report.papers:,} papers and {report.citations:,} citations.")
    if not any(topic["terms"] for topic in found):
        print("This copy has unnamed words and no titles, so its topics cannot be named by words.")
    print("\nAgreement with Cora's 7 known classes, which no method sees (1 is perfect):\n")
    print_table(
        ["Method", *SCORES.values()],
        [[run["method"], *(f"{run[score]:.3f}" for score in SCORES)] for run in report.runs],
    )
    print("\nThe current topics:\n")
    print_table(["Topic", "Papers", "Name"], [(t["topic"], t["size"], t["name"]) for t in found])
    print(
        f"\nOf {report.held_out} papers held out and then assigned, {report.landed} "
        f"({report.landed / report.held_out:.0%}) landed correctly: in a cluster whose commonest "
        "class is their own.\n\nTo come back to this workspace (in a checkout, after `uv run`):"
    )
    for command in ("app", "topics", "status"):
        print(f'  citeloom {command} --workspace "{folder}"', flush=True)
    if app:
        from ..app.server.launch import serve

        serve(folder, port=port, browser=browser)
