"""The jobs, bound to one workspace."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from ..graph.connection import Address, Graph
from ..graph.runs.reading import list_runs
from ..graph.server.local import LocalServer
from ..graph.server.maintenance import backup, restore, stop
from ..graph.workspace import configured_address, workspace_folder
from ..jobs.demo import demo
from ..jobs.duplicates.deciding import join_papers, separate_record
from ..jobs.duplicates.listing import duplicates
from ..jobs.edits.creating import create_topic, preview_topic
from ..jobs.edits.excluding import decline_offers, exclude, exclusion_offers, include
from ..jobs.edits.log import edits, undo
from ..jobs.edits.reshaping import (
    merge_topics,
    move_subtopic,
    rename_subtopic,
    split_topic,
    subtopics,
)
from ..jobs.export import export
from ..jobs.meaning.search import search_by_meaning
from ..jobs.openalex.enrich import enrich
from ..jobs.openalex.expand import accept, expand, refuse, suggestions
from ..jobs.opening import open_workspace
from ..jobs.papers.fetch import fetch
from ..jobs.papers.load import load
from ..jobs.papers.remove import remove
from ..jobs.papers.sources import list_sources
from ..jobs.papers.thesaurus import edit_thesaurus, likely_synonyms, thesaurus
from ..jobs.query import query
from ..jobs.runs.assign import assign, place_text
from ..jobs.runs.cluster import cluster
from ..jobs.runs.evaluate import evaluate
from ..jobs.runs.history import compare_runs, keep_run, prune_runs, restore_run
from ..jobs.runs.topics import (
    pin_paper,
    pin_papers,
    rename_topic,
    topic_history,
    topics,
    unpin_paper,
)
from ..jobs.similar import similar
from ..jobs.stats import stats
from ..jobs.status import Status, status
from ..jobs.update import UpdateReport, recorded_update

P = ParamSpec("P")
R = TypeVar("R")


def _method(job: Callable[Concatenate[Graph, P], R]) -> Callable[Concatenate["Workspace", P], R]:
    @wraps(job)
    def method(workspace: "Workspace", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return job(workspace._graph(), *args, **kwargs)

    return method


class Workspace:
    """One corpus and its database. The folder and the server are found as the commands find them.

    The first call starts the server if need be. Failures raise `CiteloomError`.
    """

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = workspace_folder(folder)
        self._connection: Graph | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect, which lets the workspace's server stop once it is idle."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def _graph(self) -> Graph:
        if not (configured_address(self.folder) or LocalServer(self.folder).process()):
            self.close()
        self._connection = self._connection or open_workspace(self.folder)
        return self._connection

    def credentials(self) -> Address:
        """The Bolt address, user and password, for your own tools."""
        return self._graph().address

    def status(self) -> Status:
        """The counts, the current run, the running job and the last update."""
        return status(self._graph(), self.folder)

    def update(self, watch: Path | str | None = None, *, recluster: bool = False) -> UpdateReport:
        """One maintenance pass. Sources that could not be read are in the report's `problems`."""
        return recorded_update(self.folder, watch, recluster=recluster)

    def backup(self, file: Path | str) -> None:
        self.close()
        backup(self.folder, Path(file))

    def restore(self, file: Path | str, *, force: bool = False) -> None:
        self.close()
        restore(self.folder, Path(file), replace=force)

    def stop(self) -> None:
        """Stop the workspace's own server, unless a job is writing."""
        self.close()
        stop(self.folder)

    place_text = _method(place_text)
    assign = _method(assign)
    cluster = _method(cluster)
    demo = _method(demo)
    evaluate = _method(evaluate)
    export = _method(export)
    fetch = _method(fetch)
    load = _method(load)
    query = _method(query)
    remove = _method(remove)
    similar = _method(similar)
    search_by_meaning = _method(search_by_meaning)
    stats = _method(stats)
    sources = _method(list_sources)

    duplicates = _method(duplicates)
    join_papers = _method(join_papers)
    separate_record = _method(separate_record)

    enrich = _method(enrich)
    expand = _method(expand)
    suggestions = _method(suggestions)
    accept_suggestions = _method(accept)
    refuse_suggestions = _method(refuse)

    thesaurus = _method(thesaurus)
    edit_thesaurus = _method(edit_thesaurus)
    likely_synonyms = _method(likely_synonyms)

    compare_runs = _method(compare_runs)
    keep_run = _method(keep_run)
    prune_runs = _method(prune_runs)
    restore_run = _method(restore_run)
    runs = _method(list_runs)

    pin_paper = _method(pin_paper)
    pin_papers = _method(pin_papers)
    rename_topic = _method(rename_topic)
    topic_history = _method(topic_history)
    unpin_paper = _method(unpin_paper)
    topics = _method(topics)

    create_topic = _method(create_topic)
    merge_topics = _method(merge_topics)
    move_subtopic = _method(move_subtopic)
    preview_topic = _method(preview_topic)
    rename_subtopic = _method(rename_subtopic)
    split_topic = _method(split_topic)
    subtopics = _method(subtopics)

    decline_offers = _method(decline_offers)
    exclude = _method(exclude)
    exclusion_offers = _method(exclusion_offers)
    include = _method(include)

    edits = _method(edits)
    undo = _method(undo)
