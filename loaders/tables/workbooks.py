"""The rows of each visible sheet of a workbook, as text."""

import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO, StringIO
from itertools import count
from zipfile import BadZipFile, ZipFile

import fastexcel
import xlrd
from xlrd.biffh import XLRDError
from xlrd.compdoc import CompDocError

from .. import limits
from ..records import UnknownFormatError, UnreadableError
from .grids import Rows, as_cell, batch_rows

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How XLSX and ODS files start, and how XLS files do."""

_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*><[^/]')
_OTHER_DOCUMENTS = {"word/document.xml": "a Word document", "ppt/presentation.xml": "a slide show"}
_DAMAGED = "it is no workbook that can be read. Save it as XLSX or CSV, without a password."


def sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    """The name and rows of each sheet."""
    return _zipped_sheets(data) if data.startswith(b"PK") else _xls_sheets(data)


def _zipped_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    try:
        archive = ZipFile(BytesIO(data))
        for part in _OTHER_DOCUMENTS.keys() & archive.namelist():
            raise UnknownFormatError(
                f"it is {_OTHER_DOCUMENTS[part]}. Export the papers' records from a database or "
                "reference manager."
            )
        _check_extent(archive)
        book = fastexcel.read_excel(data)
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible" and sheet.width:
                yield name, zip(count(1), batch_rows([sheet.to_arrow()]))
    except (fastexcel.FastExcelError, RuntimeError, zlib.error, BadZipFile) as error:
        raise UnreadableError(_DAMAGED) from error


def _xls_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    """fastexcel garbles the text of an XLS file that declares a code page, as Ovid's do."""
    try:
        book = xlrd.open_workbook(file_contents=data, logfile=StringIO(), ragged_rows=True)
    except (
        XLRDError,
        CompDocError,
        struct.error,
        LookupError,
        ValueError,
        AssertionError,
    ) as e:
        raise UnreadableError(_DAMAGED) from e

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 < float(cell.value) < 1e6:
            return xlrd.xldate_as_datetime(float(cell.value), book.datemode).date().isoformat()
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else as_cell(cell.value)

    def rows(sheet: xlrd.sheet.Sheet) -> Rows:
        for number, row in enumerate(sheet.get_rows(), 1):
            yield number, [*map(text, row), *[""] * (sheet.ncols - len(row))]

    return ((s.name, rows(s)) for s in book.sheets() if s.ncols and not s.visibility)


def _check_extent(archive: ZipFile) -> None:
    """fastexcel fills the rectangle up to the farthest cell, and aborts if that is too large."""
    for name in (name for name in archive.namelist() if "worksheets/" in name):
        column, row = b"", 0
        with archive.open(name) as stream:
            while chunk := stream.read(limits.MB):
                cells = _FILLED_CELL.findall(chunk)
                column = max({column, *(c for c, _ in cells)}, key=lambda c: (len(c), c))
                row = max([row, *(int(r) for _, r in cells)])
        width = sum((letter - 64) * 26**place for place, letter in enumerate(column[::-1]))
        if width * row > limits.SHEET_CELLS:
            raise UnreadableError(
                f"a sheet reaches column {column.decode()} and row {row:,}, which is over the "
                f"limit of {limits.SHEET_CELLS:,} cells. Delete the stray cells beyond the table, "
                "or save it as CSV."
            )
