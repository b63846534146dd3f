"""Lists the files and searches that the papers came from."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePath

from ...core.plurals import count
from ...graph.connection import Graph
from ...graph.papers.sources import read_sources
from ...loaders.files.inputs import content_hash
from ...loaders.records import UnreadableError
from ...loaders.storage.record_index import REMOVED

NAMED_FILES = 10


@dataclass(frozen=True)
class SourceSummary:
    path: str
    """Where the file was last loaded from, or a search's name. `remove` takes it."""
    name: str
    loaded: datetime | None
    """When its newest version was loaded. Unknown for a source from format 1."""
    records: int
    """How many records of papers it holds. A table of citations or references has none."""
    skipped: int
    """How many more its newest version had, which were damaged or empty."""
    outdated: bool
    """Whether loading the file again would give more fields."""
    missing: bool
    """Whether the file is no longer at `path`."""


def list_sources(graph: Graph) -> list[SourceSummary]:
    """The files and searches that were loaded, newest first."""
    return [
        SourceSummary(
            path=source.path,
            name=PurePath(source.path).name if source.content else source.path,
            loaded=source.loaded,
            records=source.records,
            skipped=source.skipped,
            outdated=source.is_outdated,
            missing=bool(source.content) and not os.path.exists(source.path),  # noqa: PTH110
        )
        for source in reversed(read_sources(graph))
        if source.path != REMOVED
    ]


def files_to_read_again(graph: Graph) -> list[Path]:
    """The files that an earlier citeloom read, and that still lie where they did, unchanged."""
    paths = []
    for source in read_sources(graph):
        with suppress(UnreadableError):
            if source.is_outdated and content_hash(Path(source.path)) == source.content:
                paths.append(Path(source.path))
    return paths


def outdated_notes(graph: Graph) -> list[str]:
    """What to do about the files that an earlier citeloom read, and that hold more than it kept."""
    outdated = [source for source in list_sources(graph) if source.outdated]
    present = [source.path for source in outdated if not source.missing]
    missing = [source.path for source in outdated if source.missing]
    notes = []
    if present:
        notes.append(
            f"An earlier citeloom read {count(len(present), 'file')}, and kept fewer fields. "
            f"The next update reads them again, as does loading them: {some_of(present)}"
        )
    if missing:
        notes.append(
            f"An earlier citeloom read {count(len(missing), 'file')} that cannot be found now. "
            f"For all their fields, load them again from where they are: {some_of(missing)}"
        )
    return notes


def some_of(paths: list[str]) -> str:
    more = len(paths) - NAMED_FILES
    return ", ".join(sorted(paths)[:NAMED_FILES]) + (f" and {more:,} more" if more > 0 else "")
