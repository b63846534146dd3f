"""The one record type that every reader gives, and what a reader says about a file."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec import Struct

NAMED_SKIPS = 10
"""How many places the report lists for each cause of a skip or warning."""


class Reference(Struct, omit_defaults=True, gc=False):
    """One entry of a reference list."""

    text: str = ""
    title: str = ""
    author: str = ""
    """The first author's name."""
    year: int = 0
    volume: str = ""
    page: str = ""
    doi: str = ""
    other_id: str = ""
    """An id besides the DOI, such as `pmid:123`, Dimensions' `pub.123`, or a second DOI."""
    context: str = ""
    """The passages that cite it, one a line."""


class Record(Struct, omit_defaults=True, gc=False):
    """What one file says about one paper. What it lacks is empty.

    Records are stored by attribute name, so new attributes may be added but none renamed.
    `fields.py` says how each is read and merged.
    """

    id: str = ""
    """The id that a user's table or a research corpus gives the paper."""
    vendor_id: str = ""
    """A database's id, such as `WOS:000278542800018`."""
    doi: str = ""
    pmid: str = ""
    title: str = ""
    abstract: str = ""
    year: int = 0
    authors: list[str] = []
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    article_number: str = ""
    keywords: list[str] = []
    label: str = ""
    """A known class, against which clusters can be scored."""
    words: list[str] = []
    """Numbered words such as `w12`, from corpora that give these in place of text."""
    references: list[Reference] = []
    cites: list[str] = []
    """The ids of cited works, as `canonical_id` spells them."""
    list_only: bool = False
    """True if it adds to paper `id` but creates no paper, like the rows of a citations table."""
    type: str = ""
    """One of `parsing.document_types.TYPES`."""
    language: str = ""
    times_cited: int | None = None
    """The database's own count. None is unknown, which differs from 0."""
    retracted: bool = False
    index_terms: list[str] = []
    """Terms that a database added, such as MeSH. `keywords` are the authors' own."""
    categories: list[str] = []
    institutions: list[str] = []
    """Only where the database names them apart from the addresses."""
    countries: list[str] = []
    """ISO 3166 alpha-2 codes, only where the database gives codes."""
    addresses: list[str] = []
    # The next three are parallel to `authors`, or empty. `parsing/authorship.py` keeps them so.
    author_orcids: list[str] = []
    author_ids: list[str] = []
    """Such as `scopus:123`, `wos:A-1234-2008` or `openalex:A5`."""
    author_addresses: list[str] = []
    """Each author's places in `addresses`, such as "0 2"."""
    corresponding: list[int] = []
    """The corresponding authors' places in `authors`."""


def leading(records: list[Record]) -> list[Record]:
    """The records whose values count. A `list_only` one only fills in what the others lack."""
    return [record for record in records if not record.list_only] or records


class UnreadableError(Exception):
    """A file cannot be read. The message gives the place and the cause, but not the file."""


class UnknownFormatError(UnreadableError):
    """A file is in none of the formats."""


@dataclass
class FileReport:
    """What was in one file. Readers count what they skip, and the load adds the rest."""

    file: str
    format: str = ""
    unit: str = "records"
    """What the counts are of: `records`, `citations` or `references`."""
    layout: str = ""
    """The names of the fields that a table has, joined by spaces."""
    unused_columns: list[str] = field(default_factory=list)
    """The headers of a user's own table that name no field."""
    kept: int = 0
    added: int = 0
    merged: int = 0
    skipped: int = 0
    with_abstract: int = 0
    list_lengths: Counter[int] = field(default_factory=Counter)
    """How many records have each number of references."""
    reasons: dict[str, list[str]] = field(default_factory=dict)
    """For each cause of a skip or warning, the first few places."""
    counts: dict[str, int] = field(default_factory=dict)
    """For each cause of a skip or warning, how often it occurred."""
    notes: list[str] = field(default_factory=list)

    @property
    def read(self) -> int:
        return self.kept + self.skipped

    @property
    def with_references(self) -> int:
        return self.list_lengths.total() - self.list_lengths[0]

    def skip(self, place: str, reason: str) -> None:
        self.skipped += 1
        self.warn(place, f"skipped, {reason}")

    def skip_many(self, first_places: list[str], count: int, reason: str) -> None:
        if count:
            self.skipped += count
            self.reasons[f"skipped, {reason}"] = first_places
            self.counts[f"skipped, {reason}"] = count

    def warn(self, place: str, reason: str) -> None:
        self.counts[reason] = self.counts.get(reason, 0) + 1
        if self.counts[reason] <= NAMED_SKIPS:
            self.reasons.setdefault(reason, []).append(place)

    def messages(self) -> list[str]:
        """One line for each cause, with its places, and then the notes."""
        lines = []
        for reason, places in self.reasons.items():
            more = self.counts[reason] - len(places)
            listed = ", ".join(places) + (f" and {more:,} more" if more else "")
            lines.append(f"{self.counts[reason]:,} {reason}: {listed}")
        return [f"{self.file}: {line}" for line in lines + self.notes]
