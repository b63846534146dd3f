"""The `topics` commands."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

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
from .edits import LISTED, print_report

if TYPE_CHECKING:
    from ...graph.runs.rows import Topic, TopicEvent

commands = typer.Typer()
topics = typer.Typer()
commands.add_typer(topics, name="topics")

TopicArgument = Annotated[int, typer.Argument(metavar="TOPIC")]
PaperArgument = Annotated[str, typer.Argument(metavar="PAPER", help="An id or DOI.")]
SubtopicArgument = Annotated[
    int, typer.Argument(metavar="SUBTOPIC", help="Its number in `citeloom topics subtopics`.")
]
NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="Empty for the automatic name.")]
AllOption = Annotated[bool, typer.Option("--all", help="Ended topics too.")]


@topics.callback(invoke_without_command=True)
def group(
    context: typer.Context,
    ended: AllOption = False,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List, rename, merge, split and create topics, and pin papers to them."""
    if context.invoked_subcommand is None:
        list_(ended, workspace, as_json)
    else:
        pass_down(context, workspace, as_json)


@topics.command("list")
def list_(
    ended: AllOption = False, workspace: WorkspaceOption = None, as_json: JsonOption = False
) -> None:
    """List the current topics."""
    from ...jobs.runs.topics import topics

    with open_graph(workspace) as graph:
        found = topics(graph, ended=ended)
    if as_json:
        return print_json(found)
    if not found:
        return print("No topics yet. Make some with `citeloom cluster`.")
    print_table(
        ["Topic", "Papers", "Name", "Firmness", "Phrases"],
        [
            (
                topic["topic"],
                "ended" if topic["ended"] else topic["size"],
                topic["name"],
                _firmness(topic),
                ", ".join(topic["terms"][:5]),
            )
            for topic in found
        ],
    )


def _firmness(topic: "Topic") -> str:
    from ...clustering.consensus.steadiness import in_words

    if topic["steadiness"] is None:
        return ""
    blur = f", blurs into {topic['blurs_into']}" if topic["blurs_into"] else ""
    return in_words(topic["steadiness"]) + blur


@topics.command()
def rename(
    topic: TopicArgument,
    name: NameArgument,
    workspace: WorkspaceOption = None,
) -> None:
    """Give a topic a name that outlasts reruns.

    Example: citeloom topics rename 7 "Reinforcement learning"
    """
    from ...jobs.runs.topics import rename_topic

    with open_graph(workspace) as graph:
        rename_topic(graph, topic, name)
    print(f"Topic {topic} is renamed.")


@topics.command()
def pin(paper: PaperArgument, topic: TopicArgument, workspace: WorkspaceOption = None) -> None:
    """Move a paper to a topic, and keep it there in reruns.

    Example: citeloom topics pin 31336 7
    """
    from ...jobs.runs.topics import pin_paper

    with open_graph(workspace) as graph:
        pin_paper(graph, paper, topic)
    print(f"The paper is pinned to topic {topic}.")


@topics.command()
def unpin(paper: PaperArgument, workspace: WorkspaceOption = None) -> None:
    """Return a pinned paper to where the run put it."""
    from ...jobs.runs.topics import unpin_paper

    with open_graph(workspace) as graph:
        was_pinned = unpin_paper(graph, paper)
    print("The paper is unpinned." if was_pinned else "The paper was not pinned.")


@topics.command()
def merge(
    topic: TopicArgument,
    others: Annotated[list[int], typer.Argument(metavar="OTHER")],
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Join topics under the first one's number.

    Example: citeloom topics merge 3 7 9
    """
    from ...jobs.edits.reshaping import merge_topics

    with open_graph(workspace) as graph:
        print_report(graph, merge_topics(graph, topic, *others), as_json)


@topics.command()
def split(
    topic: TopicArgument,
    into: Annotated[int, typer.Option(metavar="K", help="How many parts.")] = 2,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Divide one topic. The largest part keeps its number.

    Example: citeloom topics split 3 --into 4
    """
    from ...jobs.edits.reshaping import split_topic

    with open_graph(workspace) as graph:
        print_report(graph, split_topic(graph, topic, into), as_json)


@topics.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    papers: Annotated[
        list[str] | None,
        typer.Option("--paper", metavar="ID", help="An example's id or DOI. Repeat it for more."),
    ] = None,
    about: Annotated[
        str, typer.Option(metavar="TEXT", help="A sentence on what the topic is about.")
    ] = "",
    preview: Annotated[
        bool, typer.Option("--preview", help="Show which papers would move, and change nothing.")
    ] = False,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a topic of your own. Papers like the examples, or like the sentence, follow.

    Example: citeloom topics create "Bats" --about "white-nose syndrome in hibernating bats"
    """
    from ...graph.papers.similar import read_captions
    from ...jobs.edits.creating import create_topic, preview_topic

    with open_graph(workspace) as graph:
        if not preview:
            return print_report(graph, create_topic(graph, name, papers or (), about), as_json)
        found = preview_topic(graph, papers or (), about)
        if as_json:
            return print_json(vars(found))
        captions = read_captions(graph, found.papers[:LISTED])
    print(found.summary())
    print_table(["Paper", "Title"], [(paper["paper"], paper["title"]) for paper in captions])
    if len(found.papers) > LISTED:
        print(f"... and {len(found.papers) - LISTED:,} more. --json lists them all.")


@topics.command()
def subtopics(
    topic: Annotated[int | None, typer.Argument(help="Default: all topics.")] = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the subtopics, with their numbers in the current run."""
    from ...jobs.edits.reshaping import subtopics

    with open_graph(workspace) as graph:
        found = subtopics(graph, topic)
    if as_json:
        return print_json(found)
    rows = [(s["topic"], s["subtopic"], s["size"], s["name"]) for s in found]
    print_table(["Topic", "Subtopic", "Papers", "Name"], rows)


@topics.command()
def move(
    subtopic: SubtopicArgument,
    topic: Annotated[int | None, typer.Argument(help="Default: a topic of its own.")] = None,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="For the new topic.")] = "",
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Move a subtopic to another topic, or make it a topic.

    Example: citeloom topics move 12 3
    """
    from ...jobs.edits.reshaping import move_subtopic

    with open_graph(workspace) as graph:
        print_report(graph, move_subtopic(graph, subtopic, topic, name=name), as_json)


@topics.command()
def rename_subtopic(
    subtopic: SubtopicArgument, name: NameArgument, workspace: WorkspaceOption = None
) -> None:
    """Give a subtopic a name that outlasts reruns."""
    from ...jobs.edits.reshaping import rename_subtopic

    with open_graph(workspace) as graph:
        print(printable(rename_subtopic(graph, subtopic, name).description))


@topics.command()
def history(
    topic: Annotated[int | None, typer.Argument(help="Default: all topics.")] = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show when topics began, split, merged, ended and returned."""
    from ...jobs.runs.topics import topic_history

    with open_graph(workspace) as graph:
        events = topic_history(graph, topic)
    if as_json:
        return print_json(events)
    print_events(events)


def print_events(events: Sequence["TopicEvent"]) -> None:
    def change(event: "TopicEvent") -> str:
        sources = ", ".join(map(str, event["sources"]))
        return f"{event['change']} from {sources}" if sources else event["change"]

    print_table(
        ["Run", "Date", "Topic", "Change", "Papers", "Name"],
        [(e["run"], e["time"][:10], e["topic"], change(e), e["size"], e["name"]) for e in events],
    )
