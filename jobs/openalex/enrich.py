"""Looks the workspace's papers up in OpenAlex, and adds what their own records lack.

Every reply is kept. From all of them the job makes one source, whose records create no paper and
give way to every other record.
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from ...core.advice import Step, advice
from ...core.errors import CiteloomError
from ...core.plurals import count
from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.openalex import replies as stored
from ...graph.openalex.papers import KnownPaper, known_papers
from ...graph.openalex.replies import ENRICHMENT, Reply
from ...graph.status import counts
from ...loaders.formats.openalex import SELECT
from ...loaders.reading import pack_records
from ...loaders.records import FileReport, Record, Reference
from ...loaders.services.openalex_api import OpenAlex, OpenAlexError
from ...loaders.services.openalex_lookups import (
    SELECT_CITED,
    as_reference,
    id_batches,
    is_openalex_id,
    look_up,
)
from ...loaders.storage.keys import id_hash
from ...loaders.versions.source import Source
from ..papers.load import LoadReport, store
from ..papers.stored_records import StoredRecords
from ..writing import writing

RECHECK_DAYS = 30  # After this long a paper is looked up again, which shows a later retraction.
SPARED_BUDGET = 0.1  # Describing cited works can wait, so it leaves this share for other jobs.
ID_KINDS = 3  # A paper that is not found by its DOI is tried by its PubMed id, then OpenAlex's.

# The kinds of reply: about papers, about the works that they cite, and an empty one that only
# notes that the user asked for enrichment.
PAPERS, CITED, ASKED = "papers", "cited", "asked"


@dataclass
class EnrichReport(LoadReport):
    found: int = 0
    """The papers that OpenAlex has completed, now or earlier."""
    unknown: int = 0
    """The papers that it does not have."""
    waiting: int = 0
    """The papers that are still to be looked up."""
    without_id: int = 0
    retracted: int = 0

    def summary(self) -> str:
        others = {
            "Not in OpenAlex": self.unknown,
            "Without a DOI or PubMed id": self.without_id,
            "Still to look up": self.waiting,
            "Retracted, says OpenAlex": self.retracted,
        }
        return (
            f"OpenAlex has {self.found:,} of {count(self.papers, 'paper')}. The workspace has "
            f"{count(self.citations, 'citation')} ({self.citations_gained:+,}) and "
            f"{count(self.references, 'other cited work')}."
        ) + "".join(f" {name}: {number:,}." for name, number in others.items() if number)


def enrich(graph: Graph) -> EnrichReport:
    """Complete the papers from OpenAlex. If it stops short, the report's `failed` says why."""
    with writing(graph, "enrich"):
        if not counts(graph)["papers"]:
            raise CiteloomError(f"There are no papers to enrich. {advice(Step.LOAD)}")
        if not stored.has_replies(graph, ENRICHMENT):
            stored.save_reply(graph, Reply(ENRICHMENT, ASKED), [])
        return _Enrichment(graph).run()


def keep_enriched(graph: Graph) -> EnrichReport | None:
    """Enrich again, if that was ever asked for. With nothing to ask, it calls nobody."""
    with writing(graph, "enrich"):
        return _Enrichment(graph).run() if stored.has_replies(graph, ENRICHMENT) else None


class _Enrichment:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.report = graph, EnrichReport()
        self.papers = list(known_papers(graph))
        self.stale_before = time.time() - RECHECK_DAYS * 24 * 3600
        self.replies: list[Reply] = []
        self.latest: dict[str, dict[str, Reply]] = {PAPERS: {}, CITED: {}, ASKED: {}}
        """For each kind, the newest reply about each id."""
        for reply in reversed(stored.read_replies(graph, ENRICHMENT)):
            self._note(reply)

    def run(self) -> EnrichReport:
        report = self.report
        with OpenAlex() as api:
            try:
                self._look_up_papers(api)
            except OpenAlexError as error:
                report.failed.append(f"{ENRICHMENT}: {error} Enriching again continues from here.")
            found = {paper.id: id_ for paper in self.papers if (id_ := self._found_by(paper))}
            unlisted = _lacking_references(self.graph, self.papers)
            lacking = {found[paper.id] for paper in unlisted if paper.id in found}
            entries, cited = self._survey(set(found.values()), lacking)
            self._describe(api, [work for work, _ in cited.most_common() if work not in entries])
        for work in self._works(CITED, set(cited) - set(entries)):
            entries[work.id] = as_reference(work)
        self._store(set(found.values()), lacking, entries)

        report.found = len(found)
        missing = [paper for paper in self.papers if paper.id not in found]
        report.without_id = sum(not paper.lookup_ids for paper in missing)
        report.waiting = sum(bool(self._due_id(paper)) for paper in missing)
        report.unknown = len(missing) - report.without_id - report.waiting
        return report

    def _note(self, reply: Reply) -> None:
        self.replies.append(reply)
        self.latest[reply.kind].update(dict.fromkeys(reply.asked, reply))

    def _found_by(self, paper: KnownPaper) -> str | None:
        latest = self.latest[PAPERS]
        return next((i for i in paper.lookup_ids if i in latest and i in latest[i].found), None)

    def _due_id(self, paper: KnownPaper) -> str | None:
        """The id to look a paper up by now, if any. A miss is remembered as long as a hit."""
        latest, found = self.latest[PAPERS], self._found_by(paper)
        for id_ in [found] if found else paper.lookup_ids:
            if id_ not in latest or latest[id_].time < self.stale_before:
                return id_
        return None

    def _look_up_papers(self, api: OpenAlex) -> None:
        """New papers go before those that are due for another look."""
        for _ in range(ID_KINDS):
            due = dict.fromkeys(filter(None, map(self._due_id, self.papers)))
            if not due:
                return
            with stage(f"Looking up {count(len(due), 'paper')} in OpenAlex", len(due)) as advance:
                for batch in id_batches(sorted(due, key=lambda id_: id_ in self.latest[PAPERS])):
                    self._ask(api, PAPERS, batch)
                    advance(len(batch))

    def _describe(self, api: OpenAlex, most_cited_first: list[str]) -> None:
        """Get the titles and DOIs of cited works. Those that must wait are no failure."""
        due = [work for work in most_cited_first if work not in self.latest[CITED]]
        left, why = len(due), "They wait for tomorrow's budget."
        if due and not self.report.failed:
            with stage(f"Looking up {count(left, 'cited work')}", left) as advance:
                for batch in id_batches(due):
                    if api.budget_left <= SPARED_BUDGET:
                        break
                    try:
                        self._ask(api, CITED, batch)
                    except OpenAlexError as error:
                        why = str(error)
                        break
                    left -= len(batch)
                    advance(len(batch))
            if left:
                self.report.notes.append(
                    f"{ENRICHMENT}: the {left:,} least cited works have no title yet. {why} "
                    "Enriching again, or an update, continues with them."
                )

    def _ask(self, api: OpenAlex, kind: str, batch: list[str]) -> None:
        works = look_up(api, batch, SELECT if kind == PAPERS else SELECT_CITED)
        reply = Reply(ENRICHMENT, kind, batch, sorted({work.id for work in works}))
        stored.save_reply(self.graph, reply, works)
        self._note(reply)

    def _works(self, kind: str, ids: set[str]) -> Iterator[Record]:
        """What the newest replies say about these ids. One id may give several works."""
        for reply in self.replies:
            current = {i for i in reply.found if i in ids and self.latest[kind].get(i) is reply}
            if current:
                yield from (w for w in stored.read_works(self.graph, reply) if w.id in current)

    def _survey(
        self, found: set[str], lacking: set[str]
    ) -> tuple[dict[str, Reference], Counter[str]]:
        """By OpenAlex id: how to cite each paper, and how often the added lists cite each work."""
        entries, cited = {}, Counter[str]()
        for work in self._works(PAPERS, found):
            entries[work.vendor_id] = as_reference(work)
            cited.update(work.cites if work.id in lacking else ())
            self.report.retracted += work.retracted
        return entries, cited

    def _store(self, found: set[str], lacking: set[str], entries: dict[str, Reference]) -> None:
        def supplements() -> Iterator[Record]:
            done = set()
            for work in self._works(PAPERS, found):
                if work.id not in done:  # Of several works with one DOI, the most cited leads.
                    done.add(work.id)
                    cited = work.cites if work.id in lacking else []
                    references = [entries.get(i) or Reference(text=i, other_id=i) for i in cited]
                    yield replace(work, list_only=True, references=references, cites=[])

        graph, file = self.graph, FileReport(ENRICHMENT, "OpenAlex API")
        pages = pack_records(supplements(), file)
        store(graph, [Source(ENRICHMENT, "", pages, [file], replaces_all=True)], self.report)
        newest = {reply.id for replies in self.latest.values() for reply in replies.values()}
        stored.delete_replies(graph, (r for r in self.replies if r.asked and r.id not in newest))


def _lacking_references(graph: Graph, papers: list[KnownPaper]) -> Iterator[KnownPaper]:
    """The papers that have no reference list of their own, or only one of OpenAlex's bare ids."""
    index = StoredRecords(graph).index
    own = index.by_row([page.file != ENRICHMENT for page in index.pages]).astype(bool)
    listing = index.live & own & (index.keys["references"] + index.keys["cites"] > 0)
    listed = set(index.keys["name"][listing].tolist())
    for paper in papers:
        names = (paper.id, *paper.aliases, *paper.lookup_ids)
        from_openalex = any(map(is_openalex_id, paper.lookup_ids))
        if from_openalex or listed.isdisjoint(map(id_hash, names)):
            yield paper
