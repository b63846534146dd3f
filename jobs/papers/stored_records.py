"""The stored records of a workspace, with the changes that a job is about to make."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property

import numpy as np
from msgspec import structs
from xxhash import xxh3_128

from ...graph.connection import Graph
from ...graph.papers import sources as stored
from ...graph.papers.duplicate_decisions import follow_corrections, read_decisions
from ...graph.papers.writing import add_aliases
from ...graph.status import is_behind
from ...loaders.records import Record
from ...loaders.resolution.grouping import Papers, merge_records
from ...loaders.resolution.removed_papers import reused_ids, without_removed
from ...loaders.storage.pages import Page, paginate
from ...loaders.storage.record_index import REMOVED, RecordIndex, StoredPage
from ...loaders.versions.predecessors import Predecessor
from ...loaders.versions.source import Source, StoredSource
from ..runs.upkeep import settle
from .entities import refresh_entities
from .reconcile import Outcome, reconcile
from .room import load_bytes

EARLIER_PLACES = 20
"""How many of a file's earlier paths are remembered."""


class StoredRecords:
    """Changes stay in memory until `commit`, so a job can look at their result and refuse it."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.sources = {source.path: source for source in stored.read_sources(graph)}
        """By path, as they will be. New ones come last."""
        self._before = {source.id: source for source in self.sources.values()}
        self._new_pages: dict[str, Page] = {}
        self._renamed: list[tuple[str, str]] = []
        self._index: RecordIndex | None = None

    @property
    def index(self) -> RecordIndex:
        """Every record, as it will be."""
        if self._index is None:
            self._index = self.index_of(*self.sources.values())
            self._index.live[reused_ids(self._index)] = False
        return self._index

    def index_of(self, *sources: StoredSource) -> RecordIndex:
        new, graph = self._new_pages, self.graph
        pages = [
            StoredPage.of(new[id_], id_, source.path) if id_ in new else self._stored_pages[id_]
            for source in sources
            for id_ in source.page_ids()
        ]
        return RecordIndex(
            pages,
            lambda id_: new[id_].records if id_ in new else stored.read_page_records(graph, id_),
        )

    def rows_of(self, sources: Sequence[Source]) -> list[np.ndarray]:
        """For each source that was `put`, the rows of `index` that hold what was just read."""
        first_page = {page.id: number for number, page in enumerate(self.index.pages)}
        rows = []
        for source in sources:
            first = first_page.get(f"{self.sources[source.path].id}:0", 0)
            rows.append(np.arange(*self.index.first_row[[first, first + len(source.pages)]]))
        return rows

    def grouped(self) -> Papers:
        """The papers that the records make, with the removed ones still among them."""
        return merge_records(self.index, read_decisions(self.graph))

    def is_stored(self, source: StoredSource) -> bool:
        return source.id in self._before

    def put(self, new: Source, predecessors: Sequence[Predecessor] = ()) -> StoredSource:
        """Add a source in place of its earlier versions."""
        pages, places = list(new.pages), {}
        for predecessor in predecessors:
            old, comparison = predecessor.source, predecessor.comparison
            self.take_out(old)
            pages += [] if new.replaces_all else comparison.kept_pages()
            places |= {**old.earlier_places, old.path: old.content}
            self._renamed += comparison.renamed()
            self._keep_corrected_papers_out(predecessor)
        places.pop(new.path, None)
        source = StoredSource(
            id=_digest(new, pages),
            path=new.path,
            content=new.content,
            size=new.size,
            options=new.options,
            pages=len(pages),
            newest_pages=len(new.pages),
            records=int((~RecordIndex.of(pages).keys["list_only"]).sum()),
            skipped=sum(file.skipped for file in new.reports if file.unit == "records"),
            reader=new.reader,
            loaded=datetime.now(UTC),
            earlier_places=dict(list(places.items())[-EARLIER_PLACES:]),
        )
        self._new_pages |= dict(zip(source.page_ids(), pages, strict=True))
        self.sources.pop(source.path, None)
        self.sources[source.path] = self._before.get(source.id, source)
        self._index = None
        return self.sources[source.path]

    def take_out(self, source: StoredSource) -> None:
        if self.sources.get(source.path) == source:
            del self.sources[source.path]
            self._index = None

    def remove_papers(self, records: Iterable[Record]) -> None:
        """Keep out the papers that these records describe, now and in later loads."""
        bare = [structs.replace(record, references=[], cites=[]) for record in records]
        self._set_removed([*self._removed_records(), *bare])

    def restore_papers(self, rows: np.ndarray) -> int:
        """Let in the removed papers that have one of these records. Gives their number."""
        if REMOVED not in self.sources:
            return 0
        index, paper_of = self.index, self.grouped().paper_of
        removed = np.flatnonzero(index.removed)
        wanted = paper_of[rows[~index.keys["list_only"][rows]]]
        returns = np.isin(paper_of[removed], wanted)
        self._set_removed([index.record(row) for row in removed[~returns].tolist()])
        return len(np.unique(paper_of[removed[returns]]))

    def save(self, also_delete: Iterable[str] = ()) -> None:
        """Store the changes. The graph is then marked as behind."""
        graph, now = self.graph, {source.id: source for source in self.sources.values()}
        new = [source for source in now.values() if not self.is_stored(source)]
        pages = {id_: self._new_pages[id_] for source in new for id_ in source.page_ids()}
        graph.require_room(load_bytes(pages.values()))
        stored.write_pages(graph, pages)
        # With its new name as an alias, a corrected paper keeps its node, id and pin.
        if self._renamed:
            add_aliases(graph, self._renamed)
            follow_corrections(graph, self._renamed, self.index)
        stored.replace_sources(graph, [*self._before.keys() - now.keys(), *also_delete], new)

    def commit(self, *, rewrite: bool = False) -> Outcome:
        """Store the changes, and make the graph follow. See `reconcile` for `rewrite`."""
        papers = without_removed(self.grouped())
        was_behind = is_behind(self.graph)  # What was written then is no longer known.
        self.save()
        outcome = reconcile(self.graph, papers, rewrite=rewrite)
        refresh_entities(self.graph, thorough=was_behind or rewrite)
        if was_behind or outcome.wrote:
            settle(self.graph, papers_changed=True)
        index = self.index
        left_out = ~index.removed & ~index.keys["list_only"] & (papers.paper_of < 0)
        stored.mark_caught_up(self.graph, int(left_out.sum()))
        return outcome

    @cached_property
    def _stored_pages(self) -> dict[str, StoredPage]:
        return stored.read_page_keys(self.graph, self._before.values())

    def _removed_index(self) -> RecordIndex:
        return self.index_of(*[self.sources[REMOVED]] if REMOVED in self.sources else [])

    def _removed_records(self) -> list[Record]:
        index = self._removed_index()
        return [index.record(row) for row in range(len(index.keys))]

    def _set_removed(self, records: list[Record]) -> None:
        if REMOVED in self.sources:
            self.take_out(self.sources[REMOVED])
        if records:
            self.put(Source(REMOVED, "", list(paginate(records, REMOVED)), []))

    def _keep_corrected_papers_out(self, predecessor: Predecessor) -> None:
        """A removed paper may be hard to recognise once its record is corrected."""
        old, new = predecessor.comparison.old, predecessor.comparison.new
        if REMOVED in self.sources and predecessor.comparison.changed:
            removed = np.isin(old.keys["name"], self._removed_index().keys["name"])
            removed &= ~old.keys["list_only"]
            rows = [after for before, after in predecessor.comparison.changed if removed[before]]
            if rows:
                self.remove_papers(map(new.record, rows))


def _digest(source: Source, pages: Sequence[Page]) -> str:
    facts = source.path, source.content, source.options, len(source.pages), source.reader
    digest = xxh3_128(ascii(facts).encode())
    for page in pages:
        digest.update(page.file.encode() + bytes(page.records))
    return digest.hexdigest()
