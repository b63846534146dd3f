"""Asks OpenAlex for the works that some papers cite or are cited by, within a number of calls."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ...core.progress import stage
from ...graph.connection import Graph, batches
from ...graph.openalex import replies as stored
from ...graph.openalex.papers import KnownPaper
from ...graph.openalex.replies import EXPANSION, Reply
from ...loaders.records import Record
from ...loaders.services.openalex_api import OpenAlex
from ...loaders.services.openalex_lookups import BATCH_IDS, id_batches, look_up, read_works

CITING_CALLS = 200  # With the look-ups, a search takes up to a quarter of a day's keyless budget.
REUSE_DAYS = 7


class ResumableCalls:
    """Keeps every reply until `finish`, so a search that was cut short need not ask again."""

    def __init__(self, graph: Graph, api: OpenAlex) -> None:
        self._graph, self._api = graph, api
        oldest = time.time() - REUSE_DAYS * 24 * 3600
        self._kept = {r.kind: r for r in stored.read_replies(graph, EXPANSION) if r.time > oldest}

    def look_up(self, ids: Iterable[str]) -> Iterator[Record]:
        for batch in id_batches(ids):
            yield from self._once(batch, lambda batch=batch: (look_up(self._api, batch), ""))[0]

    def citing(self, ids: Sequence[str], cursor: str) -> tuple[list[Record], str]:
        """A page of the works that cite any of these, most cited first, and the next cursor."""

        def call() -> tuple[list[Record], str]:
            page = self._api.page(
                {"filter": "cites:" + "|".join(ids)}, "id,referenced_works", cursor
            )
            return read_works(page.works), page.next_cursor

        return self._once([cursor, *ids], call)

    def finish(self) -> None:
        stored.delete_replies(self._graph, stored.read_replies(self._graph, EXPANSION))

    def _once(
        self, request: list[str], call: Callable[[], tuple[list[Record], str]]
    ) -> tuple[list[Record], str]:
        key = hashlib.sha256("\n".join(request).encode()).hexdigest()
        if reply := self._kept.get(key):
            return stored.read_works(self._graph, reply), reply.next_cursor
        works, cursor = call()
        stored.save_reply(self._graph, Reply(EXPANSION, key, next_cursor=cursor), works)
        return works, cursor


@dataclass
class Neighbours:
    """Each mapping is by OpenAlex id."""

    seeds: dict[str, Record] = field(default_factory=dict)
    cited_by: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For a work, the ids of the workspace's papers that cite it."""
    citing: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """For a work, the ids of the workspace's papers that it cites."""

    def linked(self, work: str) -> set[str]:
        return self.cited_by.get(work, set()) | self.citing.get(work, set())

    def most_linked_first(self) -> list[str]:
        works = {*self.cited_by, *self.citing} - {*self.seeds}
        return sorted(works, key=lambda work: (-len(self.linked(work)), work))


def find_neighbours(calls: ResumableCalls, papers: Sequence[KnownPaper]) -> Neighbours:
    found = Neighbours()
    paper_asked_by = {paper.lookup_ids[0]: paper.id for paper in papers}
    with stage("Reading what the papers cite"):
        for seed in calls.look_up(paper_asked_by):
            found.seeds[seed.vendor_id] = seed
            for work in seed.cites:
                found.cited_by[work].add(paper_asked_by[seed.id])

    # The calls that little-cited papers leave unused go to the much-cited ones after them.
    cited = sorted(
        (s.times_cited or 0, id_) for id_, s in found.seeds.items() if s.times_cited != 0
    )
    groups = list(batches((id_ for _, id_ in cited), BATCH_IDS))
    calls_left = CITING_CALLS
    with stage("Reading what cites the papers", len(groups)) as advance:
        for done, group in enumerate(groups):
            cursor = "*"
            for _ in range(calls_left // (len(groups) - done)):
                works, cursor = calls.citing(group, cursor)
                calls_left -= 1
                for work in works:
                    seeds = (found.seeds[id_] for id_ in work.cites if id_ in found.seeds)
                    found.citing[work.vendor_id].update(paper_asked_by[seed.id] for seed in seeds)
                if not cursor:
                    break
            advance(1)
    return found
