"""Finds a file's format from its content."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from ..corpora import linqs
from ..files.streams import File
from ..limits import FILE_BYTES
from ..parsing.values import clean
from ..records import FileReport, Record, UnknownFormatError
from ..tables import grids
from ..tables.columns import Columns
from ..tables.reader import has_header, read_delimited, read_table
from . import bibtex, json_files, medline, ris, wos, xml_files

_README = re.compile(r"(?:^|/)README(?:\.txt|\.md|\.rst)?$", re.IGNORECASE)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BY_SIGNATURE = [
    (wos.SIGNATURE, wos.read_wos),
    (ris.SIGNATURE, ris.read_ris),
    (medline.SIGNATURE, medline.read_medline),
    (bibtex.SIGNATURE, bibtex.read_bibtex),
]


Reader = Callable[[FileReport], Iterator[Record]]


def readers(file: File, columns: Columns) -> list[tuple[str, Reader]]:
    """A name and a reader for the file, or for each sheet of a workbook."""
    if not file.head_bytes.startswith(_WORKBOOKS):
        return [(file.name, partial(_read_file, file, columns=columns))]
    sheets = list(grids.sheets(file.data())) or [("", iter(()))]
    return [
        (
            f"{file.name}/{clean(name)}" if len(sheets) > 1 else file.name,
            partial(read_table, rows, columns=columns, container="workbook", unit="row"),
        )
        for name, rows in sheets
    ]


def _read_file(file: File, report: FileReport, columns: Columns) -> Iterator[Record]:
    if _README.search(file.name):  # Its "please cite" entry is no part of the data.
        raise UnknownFormatError("it is a README, so it is not loaded. If it is data, rename it.")
    if file.head_bytes.startswith(b"PAR1"):
        rows = grids.parquet_rows(file.data(FILE_BYTES))
        return read_table(rows, report, columns, "Parquet", "row")
    if file.head.startswith("%PDF") or "\0" in file.head[:16]:
        raise UnknownFormatError(
            f"it is in no known format: it is not text, and starts with {file.head_bytes[:8]!r}. "
            "Export the papers' records from a database or reference manager."
        )
    if json_files.SIGNATURE.match(file.head):
        return json_files.read_json(file, report, columns)
    if xml_files.SIGNATURE.match(file.head):
        return xml_files.read_xml(file, report)
    if linqs.is_cites(file):
        return linqs.read_cites(file, report)
    if linqs.is_content(file):
        return linqs.read_content(file, report)
    # A table's cell or a record's note may quote another format, so the first sign counts.
    signs = [(m.start(), read) for sign, read in _BY_SIGNATURE if (m := sign.search(file.head))]
    if signs:
        start, read = min(signs, key=lambda sign: sign[0])
        if not has_header(file.head[:start], columns):
            return read(file, report)
    return read_delimited(file, report, columns)
