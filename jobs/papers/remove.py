"""Takes out papers, or all that a file or search brought."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...core.errors import CiteloomError
from ...graph.connection import Graph, Row
from ...graph.lease import writing
from ...graph.papers import writing as stored_papers
from ...graph.papers.identifiers import find_paper
from ...graph.papers.openalex_searches import delete_searches, read_searches
from ...graph.papers.sources import add_removals, read_sources
from ...graph.status import counts
from ...loaders.files.inputs import content_hash
from ...loaders.resolution.grouping import merge_records
from ...loaders.storage.keys import id_hash
from .stored_records import StoredRecords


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


def remove(graph: Graph, names: Iterable[str | Path] | str | Path) -> RemoveReport:
    """Each name is a paper's id or DOI, a loaded file or folder, or a saved search.

    A paper that other files also describe stays, with what those say. If a name is unknown,
    nothing changes.
    """
    with writing(graph, "remove"):
        sources = read_sources(graph)
        sources += [{"path": s.name, "content": "", "id": ""} for s in read_searches(graph)]
        ids, paths = set(), set()
        for name in map(str, [names] if isinstance(names, str | Path) else names):
            if found := _loaded_from(name, sources):
                paths |= found
            elif paper := find_paper(graph, name):
                ids.add(paper)
            else:
                paths.add(_loaded_like(name, sources))
        removed = _remove_papers(graph, sorted(ids)) if ids else 0
        delete_searches(graph, sorted(paths))
        retired = {source["id"] for source in sources if source["path"] in paths}
        removed += StoredRecords(graph, retired=retired, restored=sorted(paths)).commit().deleted
        return RemoveReport(sorted(paths), removed, counts(graph)["papers"])


def _loaded_from(name: str, sources: list[Row]) -> set[str]:
    """The sources with this name or path, or under this folder."""
    paths = {source["path"] for source in sources}
    if name in paths or not name.strip():
        return paths & {name}
    return {path for path in paths if Path(path).is_relative_to(Path(name).resolve())}


def _loaded_like(name: str, sources: list[Row]) -> str:
    """The one source with this file's content or, if there is no such file, with this name."""
    if os.path.isfile(name):  # noqa: PTH113 - Path.is_file raises on an id that is too long.
        content = content_hash(Path(name))
        found = {source["path"] for source in sources if source["content"] == content}
    else:
        found = {source["path"] for source in sources if Path(source["path"]).name == name}
    if len(found) == 1:
        return found.pop()
    problem = "several files were loaded as" if found else "no paper, file or search is called"
    listed = sorted(found or {source["path"] for source in sources})
    choices = ", ".join(listed[:10]) + ", ..." * (len(listed) > 10)
    raise CiteloomError(
        f"Nothing was removed: {problem} {name!r}. Give a paper's id or DOI"
        + (f", or one of: {choices}" if listed else ".")
    )


def _remove_papers(graph: Graph, ids: list[str]) -> int:
    """Mark their records as removed. Counts the nodes that no load made, which go at once."""
    nodes = stored_papers.read_aliases(graph, ids)
    index = StoredRecords(graph).index
    papers = merge_records(index)
    names = [id_hash(name) for node in nodes for name in (node["id"], *node["aliases"])]
    doomed = np.isin(papers.papers, papers.named(np.array(names, np.int64)))
    removals = defaultdict(list)
    for row in papers.rows[doomed].tolist():
        removals[index.page(row).path].append(int(index.keys["name"][row]))
    add_removals(graph, removals)
    foreign = [(node["id"], None) for node in nodes if not node["loaded"]]
    stored_papers.delete_papers(graph, foreign)
    return len(foreign)
