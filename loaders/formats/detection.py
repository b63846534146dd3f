"""Finds a file's format from its content."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from ..corpora import linqs
from ..files.streams import File
from ..limits import FILE_BYTES
from ..parsing.values import clean
from ..records import FileReport, Record, UnknownFormatError
from ..tables import grids, workbooks
from ..tables.columns import Columns
from ..tables.headers import has_header
from ..tables.reader import read_delimited, read_table
from . import bibtex, endnote, json_files, medline, ris, unsupported, wos, xml_files

_README = re.compile(r"(?:^|/)README(?:\.txt|\.md|\.rst)?$", re.IGNORECASE)
_BY_SIGNATURE = [
    (wos.SIGNATURE, wos.read_wos),
    (ris.SIGNATURE, ris.read_ris),
    (medline.SIGNATURE, medline.read_medline),
    (bibtex.SIGNATURE, bibtex.read_bibtex),
    (endnote.SIGNATURE, endnote.read_endnote_text),
]
_NAMED_WITHIN = 20_000
"""How many characters are searched for the signs of a format that is not read."""
_WINDOWS_NOTE = (
    "read as Windows-1252, since it is not UTF-8. If its accents look wrong, save it as UTF-8 "
    '(in Excel, "CSV UTF-8") and load it again.'
)


Reader = Callable[[FileReport], Iterator[Record]]


def readers(file: File, columns: Columns) -> list[tuple[str, Reader]]:
    """A name and a reader for the file, or for each sheet of a workbook."""
    if not file.head_bytes.startswith(workbooks.SIGNATURES):
        return [(file.name, partial(_read_file, file, columns=columns))]
    sheets = list(workbooks.sheets(file.data())) or [("", iter(()))]
    return [
        (
            f"{file.name}/{clean(name)}" if len(sheets) > 1 else file.name,
            partial(read_table, rows, columns=columns, container="workbook", unit="row"),
        )
        for name, rows in sheets
    ]


def _read_file(file: File, report: FileReport, columns: Columns) -> Iterator[Record]:
    if _README.search(file.name):
        # A README often holds a BibTeX entry to cite, which would load as a paper.
        raise UnknownFormatError("it is a README, so it is not loaded. If it is data, rename it.")
    if file.head_bytes.startswith(b"PAR1"):
        rows = grids.parquet_rows(file.data(FILE_BYTES))
        return read_table(rows, report, columns, "Parquet", "row")
    if message := unsupported.binary_message(file.head_bytes):
        raise UnknownFormatError(message)
    if xml_files.SIGNATURE.match(file.head):
        return xml_files.read_xml(file, report)  # XML declares its own encoding.
    if file.encoding == "cp1252":
        report.notes.append(_WINDOWS_NOTE)
    return _read_text(file, report, columns)


def _read_text(file: File, report: FileReport, columns: Columns) -> Iterator[Record]:
    if json_files.SIGNATURE.match(file.head):
        return json_files.read_json(file, report, columns)
    if linqs.is_cites(file):
        return linqs.read_cites(file, report)
    if linqs.is_content(file):
        return linqs.read_content(file, report)
    # A cell or a note may quote another format. So the signature that comes first in the file
    # decides, and only if no table header stands above it.
    signs = [(m.start(), read) for sign, read in _BY_SIGNATURE if (m := sign.search(file.head))]
    if signs:
        start, read = min(signs, key=lambda sign: sign[0])
        if not has_header(file.head[:start], columns):
            return read(file, report)
    for sign, message in unsupported.TEXT_FORMATS:
        found = sign.search(file.head, 0, _NAMED_WITHIN)
        if found and not has_header(file.head[: found.start()], columns):
            raise UnknownFormatError(message)
    return read_delimited(file, report, columns)
