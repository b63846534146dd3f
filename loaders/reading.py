"""Reads inputs, each a file or an archive, into pages of records."""

import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from ..core.scratch import Scratch
from ..core.workers import in_processes
from .advice import advise
from .corpora.mccallum import McCallumCora
from .files.inputs import open_files
from .files.streams import File, StreamError
from .formats.detection import readers
from .limits import MB
from .parsing.abstracts import clean_abstract
from .parsing.values import canonical_id, is_doi
from .records import FileReport, Record, UnknownFormatError, UnreadableError
from .storage.pages import Page, paginate
from .tables.columns import Columns

READER_VERSION = 2
"""Raise this when the readers learn a field or a fix. Unchanged files are then read again."""

SENT_WHOLE = 48 * MB
"""A smaller file can go to another process. A larger one is streamed by this one."""


@dataclass(frozen=True)
class Input:
    path: Path
    id_prefix: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The header that the user chose for a field."""


@dataclass
class Reading:
    """What an input gave, or one file of it."""

    pages: list[Page] = field(default_factory=list)
    reports: list[FileReport] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    used_columns: set[str] = field(default_factory=set)
    """The fields whose chosen column some table had."""

    def add(self, other: "Reading") -> None:
        self.pages += other.pages
        self.reports += other.reports
        self.failed += other.failed
        self.unknown += other.unknown
        self.used_columns |= other.used_columns


def read_inputs(
    inputs: Sequence[Input], advance: Callable[[int], None] = lambda _: None
) -> list[Reading]:
    """A file that fails gives no pages. Neither does any file of a damaged archive."""
    scratch = Scratch()
    openers = [_Opener(input_, scratch) for input_ in inputs]
    waiting: deque[Reading] = deque()

    def files() -> Iterator[tuple[Input, str, bytes]]:
        for opener in openers:
            for reading, name, data in opener.small_files():
                waiting.append(reading)
                yield opener.input, name, data
            advance(1)

    for found in in_processes(_read_small_file, files()):
        found.pages = [page.kept_in(scratch) for page in found.pages]
        waiting.popleft().add(found)
    return [opener.whole() for opener in openers]


class _Opener:
    """Goes through the files of one input, and keeps a `Reading` for each in their order."""

    def __init__(self, input_: Input, scratch: Scratch) -> None:
        self.input, self._scratch = input_, scratch
        self._parts: list[Reading] = []

    def small_files(self) -> Iterator[tuple[Reading, str, bytes]]:
        """Each with the `Reading` that the caller is to fill. The other files are read here."""
        cora = McCallumCora()
        try:
            for file in open_files(self.input.path):
                reader = self._next_reader()
                with reader.noting_errors(file.name):
                    if cora.take(file):
                        continue
                    if len(data := file.peek(SENT_WHOLE)) < SENT_WHOLE:
                        yield reader.reading, file.name, data
                    else:
                        reader.read(file)
            for records, report in cora.files():
                self._next_reader().add(records, report)
        except UnreadableError as error:
            self._parts = [Reading(failed=[f"{self.input.path}: {error}"])]

    def whole(self) -> Reading:
        whole = Reading()
        for part in self._parts:
            whole.add(part)
        if not (whole.reports or whole.failed or whole.unknown):
            whole.unknown.append(f"{self.input.path}: the archive holds nothing to load.")
        return whole

    def _next_reader(self) -> "_Reader":
        reader = _Reader(self.input, lambda page: page.kept_in(self._scratch))
        self._parts.append(reader.reading)
        return reader


def _read_small_file(task: tuple[Input, str, bytes]) -> Reading:
    input_, name, data = task
    reader = _Reader(input_, lambda page: page)
    with reader.noting_errors(name):
        reader.read(File(name, io.BytesIO(data)))
    return reader.reading


class _Reader:
    """Reads one file of an input. Each page passes through `keep` as soon as it is full."""

    def __init__(self, input_: Input, keep: Callable[[Page], Page]) -> None:
        self.reading = Reading()
        self._input, self._keep = input_, keep

    def read(self, file: File) -> None:
        columns = Columns(self._input.columns)
        for name, read in readers(file, columns):
            with self.noting_errors(name):
                self.add(read(report := FileReport(name)), report)
        self.reading.used_columns = columns.used

    def add(self, records: Iterable[Record], report: FileReport) -> None:
        self.reading.pages += list(map(self._keep, _pages(records, report, self._input.id_prefix)))
        self.reading.reports.append(report)
        report.notes += advise(report)

    @contextmanager
    def noting_errors(self, name: str) -> Iterator[None]:
        try:
            yield
        except StreamError:
            raise
        except UnknownFormatError as error:
            if not name.upper().endswith("/README"):  # The corpora's archives each have one.
                self.reading.unknown.append(f"{self._input.path.parent / name}: {error}")
        except UnreadableError as error:
            self.reading.failed.append(f"{self._input.path.parent / name}: {error}")


def pack_records(records: Iterable[Record], report: FileReport) -> list[Page]:
    return list(_pages(records, report, ""))


def _pages(records: Iterable[Record], report: FileReport, id_prefix: str) -> Iterator[Page]:
    def prepared() -> Iterator[Record]:
        for record in records:
            if id_prefix and record.id:
                _add_prefix(record, id_prefix)
            if not record.list_only:
                record.abstract = clean_abstract(record.abstract)
                report.list_lengths[len(record.references) + len(record.cites)] += 1
                report.kept += 1
                report.with_abstract += bool(record.abstract)
            yield record

    remaining = prepared()
    first = next(remaining, None)  # A table's layout is known once its reader has started.
    if first:
        yield from paginate(chain([first], remaining), report.file, report.layout)


def _add_prefix(record: Record, prefix: str) -> None:
    """A DOI means the same in every corpus, so it stays what a paper can be cited by."""
    if not is_doi(record.id):
        record.id = prefix + canonical_id(record.id)
    elif not record.list_only:
        record.doi = record.doi or canonical_id(record.id)
        record.id = prefix + record.id
    record.cites = [cited if is_doi(cited) else prefix + cited for cited in record.cites]
