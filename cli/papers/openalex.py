"""`fetch`, `enrich`, `expand` and `suggestions`: the commands that deal with OpenAlex."""

from typing import TYPE_CHECKING, Annotated

import typer

from ...core.errors import CiteloomError
from ...core.plurals import count
from ...core.progress import log
from ..common import (
    JsonOption,
    WorkspaceOption,
    open_graph,
    print_json,
    print_table,
    printable,
)
from .load import show_load

if TYPE_CHECKING:
    from ...graph.openalex.suggestions import Suggestion

commands = typer.Typer()
suggestions = typer.Typer()
commands.add_typer(suggestions, name="suggestions")

TopicOption = Annotated[int | None, typer.Option(metavar="N", help="Only this topic.")]


@commands.command()
def fetch(
    search: Annotated[
        str, typer.Argument(help="Words to search for. With no query, refresh the saved ones.")
    ] = "",
    filter_: Annotated[
        str, typer.Option("--filter", metavar="TEXT", help="An OpenAlex filter.")
    ] = "",
    limit: Annotated[
        int | None, typer.Option(min=1, help="The most works to read. Default: 5000.")
    ] = None,
    full_text: Annotated[
        bool, typer.Option("--full-text", help="Search beyond titles and abstracts.")
    ] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Load an OpenAlex search or filter, and remember it for later updates.

    Example: citeloom fetch "patterned media" --filter publication_year:2015-2025
    """
    from ...jobs.papers.fetch import fetch, refresh

    asked = bool(search or filter_ or limit or full_text)
    with open_graph(workspace, create=asked) as graph:
        if asked:
            report = fetch(graph, search, filter=filter_, limit=limit, full_text=full_text)
        else:
            report = refresh(graph)
    if not (report.files or report.failed):
        raise CiteloomError('No search is saved. Give one, as in `citeloom fetch "some words"`.')
    show_load(report)


@commands.command()
def enrich(workspace: WorkspaceOption = None) -> None:
    """Add the references, abstracts and addresses that papers lack, from OpenAlex.

    It sends their DOIs and PubMed ids, and never changes a value from your files. From then on,
    `update` enriches new papers. To undo it: citeloom remove openalex-enrich
    """
    from ...jobs.openalex.enrich import enrich
    from ...loaders.services.openalex_lookups import WHAT_IS_SENT

    log.info(WHAT_IS_SENT)
    with open_graph(workspace) as graph:
        report = enrich(graph)
    for note in report.notes:
        log.warning("%s", printable(note))
    print(report.summary())
    if report.failed:
        raise CiteloomError("\n".join(map(printable, report.failed)))


@commands.command()
def expand(
    papers: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ID_OR_DOI",
            help="Papers to start from. DOIs that the workspace lacks are loaded. Default: all.",
        ),
    ] = None,
    topic: TopicOption = None,
    limit: Annotated[int, typer.Option(help="The most works to suggest.")] = 50,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Suggest works from OpenAlex that your papers cite, or that cite them.

    Example: citeloom expand --topic 3
    """
    from ...jobs.openalex.expand import expand
    from ...loaders.services.openalex_lookups import WHAT_IS_SENT

    log.info(WHAT_IS_SENT)
    with open_graph(workspace, create=bool(papers)) as graph:
        found = expand(graph, papers or (), topic=topic, limit=limit)
    _show(found, as_json, "OpenAlex has no linked work that the workspace lacks.")


@suggestions.callback(invoke_without_command=True)
def group(
    context: typer.Context,
    topic: TopicOption = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List, accept or refuse what `expand` suggested."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"workspace": workspace, "topic": topic}}
        return
    from ...jobs.openalex.expand import suggestions

    with open_graph(workspace) as graph:
        _show(suggestions(graph, topic), as_json, "No suggestions. `citeloom expand` finds some.")


@suggestions.command()
def accept(
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID")] = None,
    best: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The first N of the list.")
    ] = None,
    topic: TopicOption = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Load suggested works.

    Example: citeloom suggestions accept --best 20
    """
    from ...jobs.openalex.expand import accept, suggestions

    if not (ids or best):
        raise CiteloomError("Give the ids of suggestions, or --best N.")
    with open_graph(workspace) as graph:
        first = suggestions(graph, topic)[: best or 0]
        show_load(accept(graph, [*(ids or ()), *(suggestion["id"] for suggestion in first)]))


@suggestions.command()
def refuse(
    ids: Annotated[list[str], typer.Argument(metavar="ID")], workspace: WorkspaceOption = None
) -> None:
    """Never suggest these works again.

    Example: citeloom suggestions refuse W2741809807
    """
    from ...jobs.openalex.expand import refuse

    with open_graph(workspace) as graph:
        print(f"Refused {count(refuse(graph, ids), 'work')}.")


def _show(found: "list[Suggestion]", as_json: bool, if_none: str) -> None:
    if as_json:
        return print_json(found)
    if not found:
        return print(if_none)
    columns = ("id", "title", "year", "topic", "reason")
    print_table([name.title() for name in columns], ([s[name] for name in columns] for s in found))
    print(
        "\nLoad some with `citeloom suggestions accept ID...` or `--best N`. "
        "`citeloom suggestions refuse ID...` keeps others from coming again."
    )
