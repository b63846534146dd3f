"""Takes out papers, or all that a file or search brought."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...core.errors import CiteloomError
from ...graph.connection import Graph
from ...graph.papers import writing as stored_papers
from ...graph.papers.identifiers import find_paper, resolve_id
from ...graph.papers.openalex_searches import delete_searches, read_searches
from ...graph.papers.sources import read_folders, read_sources
from ...graph.status import counts
from ...loaders.files.inputs import content_hash
from ...loaders.storage.keys import id_hash
from ...loaders.storage.record_index import REMOVED, is_among
from ...loaders.versions.file_reading import place_of
from ..writing import writing
from .sources import some_of
from .stored_records import StoredRecords

Names = Iterable[str | Path] | str | Path


@dataclass(frozen=True)
class RemoveReport:
    sources: list[str]
    """The files and searches that were taken out."""
    removed: int
    """How many papers left the workspace."""
    papers: int
    """How many it still has."""

    def summary(self) -> str:
        files = "".join(f"Took out {source}. " for source in self.sources)
        return f"{files}Papers removed: {self.removed:,}. Papers left: {self.papers:,}."


def remove(graph: Graph, names: Names) -> RemoveReport:
    """Each name is a paper's id or DOI, a loaded file or folder, or a saved search.

    A paper that other files also describe stays, with what those say. If a name is unknown,
    nothing changes.
    """
    with writing(graph, "remove", finish_load=False):
        sources, ids, paths = _Sources(graph), set(), set()
        for name in _listed(names):
            if found := sources.at(name):
                paths |= found
            elif paper := find_paper(graph, name):
                ids.add(paper)
            else:
                paths.add(sources.like(name))
        return _take_out(graph, ids, paths)


def remove_papers(graph: Graph, names: Names) -> RemoveReport:
    """`remove` for ids and DOIs alone: no name is ever taken for a file or folder."""
    with writing(graph, "remove"):
        return _take_out(graph, {resolve_id(graph, name) for name in _listed(names)}, set())


def remove_sources(graph: Graph, paths: Names) -> RemoveReport:
    """`remove` for sources alone, each by the `path` that `list_sources` gives."""
    with writing(graph, "remove", finish_load=False):
        wanted = set(_listed(paths))
        if unknown := sorted(wanted - _Sources(graph).paths):
            raise CiteloomError(f"Nothing was removed: {unknown[0]!r} is not a source any more.")
        return _take_out(graph, set(), wanted)


def _listed(names: Names) -> list[str]:
    return [str(name) for name in ([names] if isinstance(names, str | Path) else names)]


class _Sources:
    """Finds sources by the names that users give them."""

    def __init__(self, graph: Graph) -> None:
        self._stored = [source for source in read_sources(graph) if source.path != REMOVED]
        self._folders = read_folders(graph)
        self.paths = {source.path for source in self._stored}
        self.paths |= {search.name for search in read_searches(graph)}

    def at(self, name: str) -> set[str]:
        """The source with this name or path, or those in a folder that was loaded or watched."""
        if name in self.paths or not name.strip() or "\0" in name:
            return self.paths & {name}
        place = place_of(Path(name))
        return self._under(place) if place in self._folders else self.paths & {place}

    def like(self, name: str) -> str:
        """The one source with this file's content or, if there is no such file, with this name."""
        # Unlike Path's methods, these do not raise on an id that is too long for a path.
        if os.path.isdir(name) and (inside := self._under(place_of(Path(name)))):  # noqa: PTH112
            raise CiteloomError(
                f"Nothing was removed: the folder {name!r} was not itself loaded or watched. "
                f"Name the files to take out: {some_of(list(inside))}"
            )
        if os.path.isfile(name):  # noqa: PTH113
            content, place = content_hash(Path(name)), place_of(Path(name))
            found = [
                source.path
                for source in self._stored
                if content in (source.content, source.earlier_places.get(place))
            ]
        else:
            found = [path for path in self.paths if Path(path).name == name]
        if len(found) == 1:
            return found[0]
        problem = "several files were loaded as" if found else "no paper, file or search is called"
        choices = f", or one of: {some_of(found or list(self.paths))}" if self.paths else "."
        raise CiteloomError(
            f"Nothing was removed: {problem} {name!r}. Give a paper's id or DOI{choices}"
        )

    def _under(self, folder: str) -> set[str]:
        return {path for path in self.paths if Path(path).is_relative_to(folder)}


def _take_out(graph: Graph, ids: set[str], paths: set[str]) -> RemoveReport:
    records = StoredRecords(graph)
    removed = _remove_papers(records, sorted(ids)) if ids else 0
    delete_searches(graph, sorted(paths))
    for path in paths & records.sources.keys():
        records.take_out(records.sources[path])
    removed += records.commit().deleted
    return RemoveReport(sorted(paths), removed, counts(graph)["papers"])


def _remove_papers(records: StoredRecords, ids: list[str]) -> int:
    """Mark their records as removed. Counts the nodes that no load made, which go at once."""
    nodes = stored_papers.read_aliases(records.graph, ids)
    index = records.index
    names = [id_hash(name) for node in nodes for name in (node["id"], *node["aliases"])]
    own = is_among(index.keys["name"], np.array(names, np.int64))
    rows = np.flatnonzero(own & index.live & ~index.keys["list_only"]).tolist()
    records.remove_papers([index.record(row) for row in rows])
    by_hand = [(node["id"], None) for node in nodes if not node["loaded"]]
    stored_papers.delete_papers(records.graph, by_hand)
    return len(by_hand)
