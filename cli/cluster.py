"""`cluster` and `evaluate`."""

from enum import StrEnum
from typing import Annotated

import typer

from ..jobs.runs.settings import SCORES
from .common import JsonOption, WorkspaceOption, open_graph, print_json, print_table

commands = typer.Typer()


class Method(StrEnum):
    auto = "auto"
    content = "content"
    contextual = "contextual"
    combined = "combined"
    labels = "labels"


class Linkage(StrEnum):
    average = "average"
    ward = "ward"
    centroid = "centroid"


@commands.command()
def cluster(
    method: Annotated[
        Method, typer.Option(help="The default method, a thesis similarity, or Paper.label.")
    ] = Method.auto,
    clusters: Annotated[
        int | None,
        typer.Option("--clusters", "-k", metavar="K", help="Exactly K. Default: by corpus size."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same run.")] = 0,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start over, not from the current clusters.")
    ] = False,
    stop_words: Annotated[
        list[str] | None,
        typer.Option(
            "--stop-words", metavar="WORDS", help="More words to ignore: 'survey,review'."
        ),
    ] = None,
    content_weight: Annotated[
        float, typer.Option(metavar="C", help="The share of content in the combined similarity.")
    ] = 0.5,
    linkage: Annotated[
        Linkage, typer.Option(help="For the thesis similarities.")
    ] = Linkage.average,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Cluster the papers and publish the run.

    Example: citeloom cluster --clusters 12
    """
    from ..jobs.runs.cluster import cluster

    with open_graph(workspace) as graph:
        report = cluster(
            graph,
            method=method.value,
            clusters=clusters,
            seed=seed,
            content_weight=content_weight,
            linkage=linkage.value,
            stop_words=[entry.replace(",", " ") for entry in stop_words or ()],
            fresh=fresh,
        )
    if as_json:
        return print_json(vars(report))
    run = report.run
    print("Run {id} ({method}): {papers:,} papers in {clusters} clusters.\n".format(**run))
    print_table(
        ["Topic", "Papers", "Name", "Change"],
        [(c["topic"], c["size"], c["name"], c["change"]) for c in report.clusters],
    )
    if run["ended_topics"]:
        print(f"\nEnded topics: {', '.join(map(str, run['ended_topics']))}.")
    if method == Method.labels:
        print("\n`citeloom assign` places the papers that have no label.")
    elif clusters is None and 2 < run["clusters"] < run["papers"] / 2:
        k = run["clusters"]
        print(
            f"\nFor coarser clusters add --clusters {(k + 1) // 2}; for finer, --clusters {k * 2}."
        )


@commands.command()
def evaluate(
    run: Annotated[int | None, typer.Option(metavar="ID", help="Default: the current run.")] = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score the current run against the papers' labels."""
    from ..jobs.runs.evaluate import evaluate

    with open_graph(workspace) as graph:
        scores = evaluate(graph, run)
    if as_json:
        return print_json(scores)
    print_table(["Score", "Value"], [(name, f"{scores[key]:.4f}") for key, name in SCORES.items()])
