"""`cluster` and `evaluate`."""

from enum import StrEnum
from typing import Annotated, Literal

import typer

from ...jobs.runs.methods import METHODS
from ...jobs.runs.settings import LINKAGES, SCORES, RunSettings
from ..common import (
    DaskOption,
    JsonOption,
    WorkspaceOption,
    open_graph,
    print_json,
    print_table,
    printable,
)

commands = typer.Typer()


Method = StrEnum("Method", list(METHODS))
Linkage = StrEnum("Linkage", LINKAGES)


@commands.command()
def cluster(
    method: Annotated[
        Method, typer.Option(help="The default method, a thesis similarity, or Paper.label.")
    ] = Method["auto"],
    clusters: Annotated[
        str | None,
        typer.Option("--clusters", "-k", metavar="K|auto", help="Exactly K, or by corpus size."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same run.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_FOLDER",
            help="The sentence model: auto, none, a name on Hugging Face or a folder.",
        ),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start over, not from the current clusters.")
    ] = False,
    stop_words: Annotated[
        list[str] | None,
        typer.Option(
            "--stop-words", metavar="WORDS", help="Words to ignore: 'survey,review'; '' for none."
        ),
    ] = None,
    content_weight: Annotated[
        float | None,
        typer.Option(metavar="C", help="The share of content in the combined similarity."),
    ] = None,
    linkage: Annotated[Linkage | None, typer.Option(help="For the thesis similarities.")] = None,
    dask: DaskOption = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Cluster the papers and publish the run.

    With the current run's method, an option that you leave out keeps its value.

    Example: citeloom cluster --clusters 12
    """
    number = _number_of_clusters(clusters)
    from ...jobs.runs.cluster import cluster

    with open_graph(workspace) as graph:
        report = cluster(
            graph,
            method=method.value,
            clusters=number,
            seed=seed,
            content_weight=content_weight,
            linkage=linkage and linkage.value,
            stop_words=stop_words,
            model=model,
            fresh=fresh,
            dask=dask,
        )
    if as_json:
        return print_json(vars(report))
    run, settings = report.run, RunSettings.from_json(report.run["settings"])
    print("Run {id} ({method}): {papers:,} papers in {clusters} clusters.".format(**run))
    print(printable(f"Settings: {settings.describe()}, model {run.get('model', 'none')}.") + "\n")
    print_table(
        ["Topic", "Papers", "Name", "Change"],
        [(c["topic"], c["size"], c["name"], c["change"]) for c in report.clusters],
    )
    if run["ended_topics"]:
        print(f"\nEnded topics: {', '.join(map(str, run['ended_topics']))}.")
    for note in report.notes:
        print(f"\n{printable(note)}")
    if settings.method == "labels":
        print("\n`citeloom assign` places the papers that have no label.")
    elif settings.clusters is None and 2 < run["clusters"] < run["papers"] / 2:
        k = run["clusters"]
        print(
            f"\nFor coarser clusters add --clusters {(k + 1) // 2}; for finer, --clusters {k * 2}."
        )


def _number_of_clusters(text: str | None) -> int | Literal["auto"] | None:
    if text is None or text == "auto":
        return text
    try:
        return int(text)
    except ValueError:
        message = f"{text!r} is neither a whole number nor auto."
        raise typer.BadParameter(message, param_hint="--clusters") from None


@commands.command()
def evaluate(
    run: Annotated[int | None, typer.Option(metavar="ID", help="Default: the current run.")] = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score the current run against the papers' labels."""
    from ...jobs.runs.evaluate import evaluate

    with open_graph(workspace) as graph:
        scores = evaluate(graph, run)
    if as_json:
        return print_json(scores)
    print_table(["Score", "Value"], [(name, f"{scores[key]:.4f}") for key, name in SCORES.items()])
