"""The stored records of a workspace, with the changes that a job is about to make."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property

import numpy as np
from msgspec import structs
from xxhash import xxh3_128

from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.papers import sources as stored
from ...graph.papers.duplicate_decisions import add_decision, follow_corrections, read_decisions
from ...graph.papers.writing import add_aliases
from ...graph.status import is_behind
from ...loaders.changes.cache import Cache
from ...loaders.changes.scope import find_scope
from ...loaders.records import Record
from ...loaders.resolution.decisions import Decision
from ...loaders.resolution.entries import Entries
from ...loaders.resolution.grouping import Papers, merge_records, papers_from
from ...loaders.resolution.merging import Merging
from ...loaders.resolution.removed_papers import reused_ids, without_removed
from ...loaders.storage.pages import Packed, Page, paginate
from ...loaders.storage.record_index import REMOVED, Part, RecordIndex, StoredPage
from ...loaders.versions.predecessors import Predecessor
from ...loaders.versions.source import Source, StoredSource
from ..runs.upkeep import settle
from .entities import refresh_entities
from .reconcile import Outcome, mark_shown, reconcile, shows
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
        self._new_decisions: list[Decision] = []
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

        def read(id_: str, part: Part) -> Packed:
            if id_ in new:
                return getattr(new[id_], part)
            return stored.read_page_part(graph, id_, part)

        return RecordIndex(pages, read)

    def rows_of(self, sources: Sequence[Source]) -> list[np.ndarray]:
        """For each source that was `put`, the rows of `index` that hold what was just read."""
        first_page = {page.id: number for number, page in enumerate(self.index.pages)}
        rows = []
        for source in sources:
            first = first_page.get(f"{self.sources[source.path].id}:0", 0)
            rows.append(np.arange(*self.index.first_row[[first, first + len(source.pages)]]))
        return rows

    def merging(self) -> Merging:
        """Which records are one paper, with the removed papers still among them."""
        return Merging(Entries(self.index, self._cache.judgements), read_decisions(self.graph))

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
        index, paper_of = self.index, papers_from(self.merging()).paper_of
        removed = np.flatnonzero(index.removed)
        wanted = paper_of[rows[~index.keys["list_only"][rows]]]
        returns = np.isin(paper_of[removed], wanted)
        self._set_removed([index.record(row) for row in removed[~returns].tolist()])
        return len(np.unique(paper_of[removed[returns]]))

    def decide(self, decision: Decision) -> None:
        """Join papers or separate records."""
        self._new_decisions.append(decision)

    def save(self, also_delete: Iterable[str] = ()) -> None:
        """Store the changes. The graph is then marked as behind."""
        graph, now = self.graph, {source.id for source in self.sources.values()}
        new = [source for source in self.sources.values() if not self.is_stored(source)]
        pages = {id_: self._new_pages[id_] for source in new for id_ in source.page_ids()}
        graph.require_room(load_bytes(pages.values()))
        stored.write_pages(graph, pages)
        # With its new name as an alias, a corrected paper keeps its node, id and pin.
        if self._renamed:
            add_aliases(graph, self._renamed)
            follow_corrections(graph, self._renamed, self.index)
        for decision in self._new_decisions:
            add_decision(graph, decision)
        stored.replace_sources(graph, [*self._before.keys() - now, *also_delete], new)

    def commit(self, *, rewrite: bool = False) -> Outcome:
        """Store the changes, and make the graph follow. See `reconcile` for `rewrite`."""
        graph = self.graph
        was_behind = is_behind(graph)  # What was written then is no longer known.
        with stage("Comparing and storing the records"):
            before, after = self._before_and_after(both=not (was_behind or rewrite))
            self.save()
            index, scope = after.index, None
            files = self._cache.update(index)
            if before and files is not None and shows(graph, before):
                just_read = index.by_row([page.id in self._new_pages for page in index.pages])
                scope = find_scope(before, after, files, np.flatnonzero(just_read))
        outcome = reconcile(graph, after, scope, rewrite=rewrite)
        refresh_entities(graph, thorough=outcome.saw_all)
        if was_behind or outcome.wrote:
            settle(graph, papers_changed=True)
        mark_shown(graph, after)
        return outcome

    def _before_and_after(self, *, both: bool) -> tuple[Papers | None, Papers]:
        """The papers without this job's changes and with them, over one index of all records."""
        now = {source.id: source for source in self.sources.values()}
        self._index = None  # The former sources come last, so all other records keep their rows.
        index, decisions = self.index_of(*(now | self._before).values()), read_decisions(self.graph)

        def papers_of(sources: Iterable[StoredSource], decisions: list[Decision]) -> Papers:
            own = index.of_pages({id_ for source in sources for id_ in source.page_ids()})
            own.live[reused_ids(own)] = False
            return without_removed(merge_records(own, decisions, self._cache.judgements))

        after = papers_of(now.values(), decisions + self._new_decisions)
        self._index = after.index
        return papers_of(self._before.values(), decisions) if both else None, after

    @cached_property
    def _cache(self) -> Cache:
        return Cache(self.graph.cache_folder)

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
