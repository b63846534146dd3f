"""Reads one input, a file or an archive, into pages of records."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from .advice import advise
from .corpora.mccallum import McCallumCora
from .files.inputs import open_files
from .files.streams import StreamError
from .formats.detection import readers
from .parsing.abstracts import clean_abstract
from .parsing.values import canonical_id, is_doi
from .records import FileReport, Record, UnknownFormatError, UnreadableError
from .storage.pages import Page, paginate
from .tables.columns import Columns

READER_VERSION = 2
"""Raise this when the readers learn a field or a fix. Unchanged files are then read again."""


@dataclass
class Reading:
    pages: list[Page] = field(default_factory=list)
    reports: list[FileReport] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


def read_input(path: Path, id_prefix: str, columns: Columns) -> Reading:
    """A file that fails gives no pages. Raises UnreadableError if the input as a whole does."""
    reading, cora = Reading(), McCallumCora()

    def add(records: Iterable[Record], report: FileReport) -> None:
        reading.pages += pack_records(records, report, id_prefix)
        reading.reports.append(report)
        report.notes += advise(report)

    @contextmanager
    def noting_errors(name: str) -> Iterator[None]:
        try:
            yield
        except StreamError:
            raise
        except UnknownFormatError as error:
            if not name.upper().endswith("/README"):  # The corpora's archives each have one.
                reading.unknown.append(f"{path.parent / name}: {error}")
        except UnreadableError as error:
            reading.failed.append(f"{path.parent / name}: {error}")

    for file in open_files(path):
        with noting_errors(file.name):
            for name, read in [] if cora.take(file) else readers(file, columns):
                with noting_errors(name):
                    add(read(report := FileReport(name)), report)
    for records, report in cora.files():
        add(records, report)
    if not (reading.reports or reading.failed or reading.unknown):
        reading.unknown.append(f"{path}: the archive holds nothing to load.")
    return reading


def pack_records(records: Iterable[Record], report: FileReport, id_prefix: str = "") -> list[Page]:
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
    return list(paginate(chain([first], remaining), report.file, report.layout)) if first else []


def _add_prefix(record: Record, prefix: str) -> None:
    """A DOI means the same in every corpus, so it stays what a paper can be cited by."""
    if not is_doi(record.id):
        record.id = prefix + canonical_id(record.id)
    elif not record.list_only:
        record.doi = record.doi or canonical_id(record.id)
        record.id = prefix + record.id
    record.cites = [cited if is_doi(cited) else prefix + cited for cited in record.cites]
