"""The stored records of a workspace, with the changes that a job is about to make."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from xxhash import xxh3_128

from ...graph.connection import Graph, Row
from ...graph.papers import sources as stored
from ...loaders.records import FileReport
from ...loaders.resolution.grouping import merge_records
from ...loaders.storage.pages import Page
from ...loaders.storage.record_index import RecordIndex, StoredPage
from .reconcile import Outcome, reconcile


@dataclass(frozen=True)
class Source:
    """One version of a file, archive or search, read and not yet stored."""

    path: str
    content: str
    """A hash of the file's bytes; empty when there is no file."""
    pages: list[Page]
    reports: list[FileReport]
    id_prefix: str = ""

    @cached_property
    def row(self) -> Row:
        digest = xxh3_128(f"{self.path}\n{self.content}".encode())
        for page in self.pages:
            digest.update(page.file.encode() + page.records)
        facts = {"path": self.path, "content": self.content, "id_prefix": self.id_prefix}
        return facts | {"id": digest.hexdigest(), "pages": len(self.pages)}


def store_sources(graph: Graph, sources: Sequence[Source]) -> None:
    """Keep records safe. They reach the papers with the next commit of `StoredRecords`."""
    stored.write_sources(graph, [(s.row, list(map(vars, s.pages))) for s in sources if s.pages])


@dataclass
class StoredRecords:
    graph: Graph
    new: Sequence[Source] = ()
    retired: set[str] = field(default_factory=set)
    """The ids of stored sources to take out."""
    restored: Sequence[str] = ()
    """Paths whose removed records count again."""

    @cached_property
    def sources(self) -> list[Row]:
        return stored.read_sources(self.graph)

    @cached_property
    def index(self) -> RecordIndex:
        """The records as they will be. New sources come last, in their order."""
        left_out = self.retired | self._reread() | {source.row["id"] for source in self.new}
        kept = [s for s in self.sources if s["id"] not in left_out and not s.get("retired")]
        places = {
            source["id"]: {"version": n, "path": source["path"]} for n, source in enumerate(kept)
        }
        pages = [
            StoredPage(**row, **places[row["source"]])
            for row in stored.read_page_keys(self.graph, kept)
        ]
        fresh = {}
        for version, source in enumerate(self.new, len(kept)):
            for id_, page in zip(stored.page_ids(source.row), source.pages, strict=True):
                keys = {name: value for name, value in vars(page).items() if name != "records"}
                pages.append(StoredPage(id_, source.row["id"], version, source.path, **keys))
                fresh[id_] = page.records
        removals = stored.read_removals(self.graph)
        return RecordIndex(
            pages,
            lambda page: fresh.get(page) or stored.read_page_records(self.graph, page),
            {path: names for path, names in removals.items() if path not in self.restored},
        )

    def commit(self) -> Outcome:
        """Store the changes, and make the graph follow."""
        graph, index = self.graph, self.index
        papers = merge_records(index)
        newest = {s["path"]: s["id"] for s in self.sources if not s.get("retired")}
        store_sources(graph, [s for s in self.new if newest.get(s.path) != s.row["id"]])
        stored.retire_sources(graph, sorted(self.retired | self._reread() | self._outdated()))
        stored.clear_removals(graph, self.restored)
        outcome = reconcile(graph, papers)
        stored.finish_sources(graph)
        return outcome

    def _reread(self) -> set[str]:
        """Earlier readings of the same bytes, as with other columns, give way to the new one."""
        new = {(s.path, s.content, s.id_prefix) for s in self.new if s.content}
        same = {s["id"] for s in self.sources if (s["path"], s["content"], s["id_prefix"]) in new}
        return same - {source.row["id"] for source in self.new}

    def _outdated(self) -> set[str]:
        """Sources whose every record is also in a later version."""
        pages = self.index.pages
        current = np.unique(self.index.page_of[self.index.latest])
        return {page.source for page in pages} - {pages[page].source for page in current}
