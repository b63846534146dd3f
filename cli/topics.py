"""The `topics` commands."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from .common import JsonOption, WorkspaceOption, open_graph, pass_down, print_json, print_table

commands = typer.Typer()
topics = typer.Typer()
commands.add_typer(topics, name="topics")

TopicArgument = Annotated[int, typer.Argument(metavar="TOPIC")]
PaperArgument = Annotated[str, typer.Argument(metavar="PAPER", help="An id or DOI.")]
AllOption = Annotated[bool, typer.Option("--all", help="Ended topics too.")]


@topics.callback(invoke_without_command=True)
def group(
    context: typer.Context,
    ended: AllOption = False,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List and rename topics, and pin papers to them."""
    if context.invoked_subcommand is None:
        list_(ended, workspace, as_json)
    else:
        pass_down(context, workspace, as_json)


@topics.command("list")
def list_(
    ended: AllOption = False, workspace: WorkspaceOption = None, as_json: JsonOption = False
) -> None:
    """List the current topics."""
    from ..jobs.runs.topics import topics

    with open_graph(workspace) as graph:
        found = topics(graph, ended=ended)
    if as_json:
        return print_json(found)
    if not found:
        return print("No topics yet. Make some with `citeloom cluster`.")
    print_table(
        ["Topic", "Papers", "Name", "Phrases"],
        [
            (t["topic"], "ended" if t["ended"] else t["size"], t["name"], ", ".join(t["terms"][:5]))
            for t in found
        ],
    )


@topics.command()
def rename(
    topic: TopicArgument,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Empty for the automatic name.")],
    workspace: WorkspaceOption = None,
) -> None:
    """Give a topic a name that outlasts reruns.

    Example: citeloom topics rename 7 "Reinforcement learning"
    """
    from ..jobs.runs.topics import rename_topic

    with open_graph(workspace) as graph:
        rename_topic(graph, topic, name)
    print(f"Topic {topic} is renamed.")


@topics.command()
def pin(paper: PaperArgument, topic: TopicArgument, workspace: WorkspaceOption = None) -> None:
    """Move a paper to a topic, and keep it there in reruns.

    Example: citeloom topics pin 31336 7
    """
    from ..jobs.runs.topics import pin_paper

    with open_graph(workspace) as graph:
        pin_paper(graph, paper, topic)
    print(f"The paper is pinned to topic {topic}.")


@topics.command()
def unpin(paper: PaperArgument, workspace: WorkspaceOption = None) -> None:
    """Let the next run place a pinned paper."""
    from ..jobs.runs.topics import unpin_paper

    with open_graph(workspace) as graph:
        was_pinned = unpin_paper(graph, paper)
    print("The next run places this paper." if was_pinned else "The paper was not pinned.")


@topics.command()
def history(
    topic: Annotated[int | None, typer.Argument(help="Default: all topics.")] = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show when topics began, split, merged, ended and returned."""
    from ..jobs.runs.topics import topic_history

    with open_graph(workspace) as graph:
        events = topic_history(graph, topic)
    if as_json:
        return print_json(events)
    print_events(events)


def print_events(events: Sequence[dict[str, Any]]) -> None:
    def change(event: dict[str, Any]) -> str:
        sources = ", ".join(map(str, event["sources"]))
        return f"{event['change']} from {sources}" if sources else event["change"]

    print_table(
        ["Run", "Date", "Topic", "Change", "Papers", "Name"],
        [(e["run"], e["time"][:10], e["topic"], change(e), e["size"], e["name"]) for e in events],
    )
