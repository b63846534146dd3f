"""A source is a file, an archive or a search. The workspace holds one version of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from ..reading import READER_VERSION
from ..records import FileReport
from ..storage.pages import Page
from ..storage.record_index import RecordIndex


@dataclass(frozen=True)
class Options:
    """How a file is read. A source keeps its options for its later versions."""

    id_prefix: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The header that the user chose for a field."""

    def changed(self, id_prefix: str | None, columns: Mapping[str, str]) -> "Options":
        """What is not given keeps its value. An empty header takes a choice back."""
        kept = {name: old for name, old in self.columns.items() if old not in columns.values()}
        return Options(
            self.id_prefix if id_prefix is None else id_prefix,
            {name: header for name, header in sorted({**kept, **columns}.items()) if header},
        )


@dataclass(frozen=True)
class Source:
    """A version that has been read, and is not yet stored."""

    path: str
    """A file's absolute path, or a search's name."""
    content: str
    """A hash of the file's bytes; empty when there is no file."""
    pages: list[Page]
    reports: list[FileReport]
    size: int = 0
    """The file's length in bytes."""
    options: Options = field(default_factory=Options)
    replaces_all: bool = False
    """Whether the earlier version's records go, even those that this version lacks."""
    partly_read: bool = False
    """Whether it is an archive or workbook of which some part could not be read."""
    reader: int = READER_VERSION

    @cached_property
    def index(self) -> RecordIndex:
        return RecordIndex.of(self.pages)


@dataclass(frozen=True)
class StoredSource:
    """The newest version of a source, with the records that only earlier versions had."""

    id: str
    """A hash of all that is stored, so it differs from one version to the next."""
    path: str
    content: str
    size: int
    options: Options
    pages: int
    newest_pages: int
    """The first so many pages are the newest version. The others were kept from earlier ones."""
    records: int
    """How many records of papers it holds. Rows of citations and references do not count."""
    skipped: int
    """How many more the newest version had, which were damaged or empty."""
    reader: int
    """The READER_VERSION that read it."""
    loaded: datetime | None
    """None for a source from format 1, which kept neither the date nor the chosen columns."""
    earlier_places: Mapping[str, str]
    """Each other path at which the file has been, with the hash that it had there."""

    @property
    def is_outdated(self) -> bool:
        """Whether today's readers would get more from its file."""
        return bool(self.content) and self.reader < READER_VERSION

    def page_ids(self) -> list[str]:
        return [f"{self.id}:{number}" for number in range(self.pages)]
