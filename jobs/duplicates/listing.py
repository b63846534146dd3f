"""Lists which records were merged and why, and the papers that may still be duplicates."""

from dataclasses import dataclass

from ...core.errors import CiteloomError
from ...core.plurals import count
from ...graph.connection import Graph
from ...graph.papers.duplicate_decisions import paper_ids
from ...loaders.resolution.entries import Entries
from ...loaders.resolution.findings import Findings, KeptApart
from ...loaders.storage.keys import doi_of, name_of
from ..papers.stored_records import StoredRecords


@dataclass(frozen=True)
class ListedRecord:
    """A record as its file has it."""

    id: str
    """The record's own id, which `separate_record` takes."""
    paper: str
    """The id of the paper that it belongs to."""
    title: str
    authors: list[str]
    year: int | None
    venue: str
    volume: str
    issue: str
    pages: str
    doi: str
    files: list[str]

    @property
    def details(self) -> str:
        """Such as "Oak, P. et al., 2010, Harbour Safety 7(2), 73-76, 10.5555/tide.1"."""
        author = "".join(self.authors[:1]) + (" et al." if len(self.authors) > 1 else "")
        place = f"{self.venue} {self.volume}{self.issue and f'({self.issue})'}".strip()
        return ", ".join(map(str, filter(None, (author, self.year, place, self.pages, self.doi))))


@dataclass(frozen=True)
class Finding:
    """Records that are one paper, or one record from each of two papers that are kept apart."""

    reason: str
    records: list[ListedRecord]


@dataclass(frozen=True)
class Duplicates:
    near_misses: list[Finding]
    """Pairs of papers that may be one, the likeliest first."""
    merged: list[Finding]
    """Papers with several records, the least sure first."""
    separated: list[Finding]
    """Pairs of papers that the user keeps apart, the latest first."""
    totals: dict[str, int]
    """The length of each of the three lists before any limit."""

    def summary(self) -> str:
        return (
            f"Merged from several records: {count(self.totals['merged'], 'paper')}. "
            f"Near misses: {count(self.totals['near_misses'], 'pair')}. "
            f"Kept apart by you: {count(self.totals['separated'], 'pair')}."
        )


def duplicates(graph: Graph, *, limit: int | None = None) -> Duplicates:
    """What was merged and why, and the near misses. `limit` cuts each list."""
    if limit is not None and limit < 0:
        raise CiteloomError(f"The limit must be 0 or more, not {limit}.")
    merging = StoredRecords(graph).merging()
    entries, found = merging.entries, Findings(merging)
    merged = found.merged[:limit]
    near_misses, separated = found.near_misses[:limit], found.separated[:limit]
    wanted = {entry for group in merged for entry in group.entries}
    wanted |= {entry for kept in (*near_misses, *separated) for entry in kept.pair}
    records = describe_entries(graph, entries, wanted)

    def finding(reason: str, members: list[int]) -> Finding:
        """The record that gives its paper the id comes first."""
        listed = [records[entry] for entry in members]
        return Finding(reason, sorted(listed, key=lambda r: (r.id != r.paper, r.id)))

    def pairs(kept: list[KeptApart]) -> list[Finding]:
        return [finding(reason, list(pair)) for pair, reason in kept]

    return Duplicates(
        pairs(near_misses),
        [finding("; ".join(group.reasons), group.entries) for group in merged],
        pairs(separated),
        {name: len(getattr(found, name)) for name in ("near_misses", "merged", "separated")},
    )


def describe_entries(graph: Graph, entries: Entries, wanted: set[int]) -> dict[int, ListedRecord]:
    """Each entry is shown by the first of its records that has a title."""
    shown = {
        entry: min((facts.record for facts in entries.facts(entry)), key=lambda r: not r.title)
        for entry in wanted
    }
    names = {entry: name_of(record) for entry, record in shown.items()}
    papers = paper_ids(graph, names.values())
    return {
        entry: ListedRecord(
            id=names[entry],
            paper=papers[names[entry]],
            title=record.title,
            authors=record.authors,
            year=record.year or None,
            venue=record.venue,
            volume=record.volume,
            issue=record.issue,
            pages=record.pages or record.article_number,
            doi=doi_of(record),
            files=sorted({entries.index.page(row).file for row in entries.rows_of(entry)}),
        )
        for entry, record in shown.items()
    }
