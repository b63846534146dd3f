"""Converts the sources of format 1: one version of each, with today's keys."""

from dataclasses import replace

import numpy as np
from msgspec import msgpack

from ...core.scratch import Scratch
from ...graph.connection import Graph
from ...graph.migration import format_1
from ...loaders.records import Record
from ...loaders.storage.pages import Page, paginate, unpack
from ...loaders.versions.predecessors import compare
from ...loaders.versions.source import Options, Source
from ..papers.stored_records import StoredRecords

FORMAT_1_READER = 1


def convert_sources(graph: Graph) -> None:
    """Load each file's stored versions in turn, as if they had arrived today."""
    if versions := format_1.read_versions(graph):
        records, scratch = StoredRecords(graph), Scratch()
        for version in versions:
            if not version.retired:
                _put(records, version, _repacked(graph, version, scratch))
        _convert_removals(records, format_1.read_removals(graph))
        records.save(also_delete=[version.id for version in versions])
    format_1.delete_removals(graph)


def _repacked(graph: Graph, version: format_1.Version, scratch: Scratch) -> list[Page]:
    return [
        page.kept_in(scratch)
        for file, layout, packed in format_1.read_pages(graph, version)
        for page in paginate(msgpack.decode(unpack(packed), type=list[Record]), file, layout)
    ]


def _put(records: StoredRecords, version: format_1.Version, pages: list[Page]) -> None:
    options = Options(version.id_prefix)
    new = Source(version.path, version.content, pages, [], options=options, reader=FORMAT_1_READER)
    earlier = records.sources.get(version.path)
    # Format 1 kept a file that was loaded under two prefixes twice, and no paper may go now.
    predecessors = [compare(earlier, replace(new, content=""), records.index_of)] if earlier else []
    records.sources[version.path] = replace(records.put(new, predecessors), loaded=None)


def _convert_removals(records: StoredRecords, removals: dict[str, list[int]]) -> None:
    """Format 1 removed a paper from the files that had it then. A later file brought it back."""
    if not removals:
        return
    index = records.index
    removed = np.zeros(len(index.keys), bool)
    for path, names in removals.items():
        in_file = index.by_row([page.path == path for page in index.pages]) > 0
        removed |= in_file & np.isin(index.keys["name"], names) & ~index.keys["list_only"]
    # The removed papers' own source comes last, so the other records keep their rows.
    records.remove_papers([index.record(row) for row in np.flatnonzero(removed).tolist()])
    records.restore_papers(np.flatnonzero(~removed))
