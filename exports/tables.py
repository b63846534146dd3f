"""Tables as CSV, XLSX and Parquet. No spreadsheet takes a cell of the first two for a formula."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..core.errors import CiteloomError

BATCH_ROWS = 10_000
XLSX_ROWS = 1_048_575
XLSX_CELL = 32_767

# Spreadsheets set to a European locale split a CSV line at semicolons, and some at tabs.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"]*[=+\-@])")

Rows = Iterable[Sequence[Any]]


def csv_text(columns: Sequence[str], rows: Rows) -> str:
    """Text that would start a formula gets an apostrophe before it. Numbers stay as they are."""
    return "".join(_csv_pieces(columns, rows))


def _csv_pieces(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    for batch in _batches(chain([columns], rows)):
        text = io.StringIO()
        csv.writer(text).writerows(map(_csv_cell, row) for row in batch)
        yield text.getvalue()


def csv_bytes(columns: Sequence[str], rows: Rows) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs to recognise it."""
    file = io.BytesIO()
    file.writelines(codecs.iterencode(_csv_pieces(columns, rows), "utf-8-sig"))
    return file.getvalue()


def xlsx_bytes(columns: Sequence[str], rows: Rows) -> bytes:
    """One sheet, in which text is stored as text."""
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for place, name in enumerate(columns):
            sheet.set_column(place, place, 50 if name.endswith(("title", "name")) else 14)
            sheet.write_string(0, place, name, bold)
        for line, row in enumerate(rows, 1):
            check_sheet_rows(line)
            for place, cell in enumerate(map(flat, row)):
                if isinstance(cell, str):
                    sheet.write_string(line, place, cell[:XLSX_CELL])
                else:
                    sheet.write(line, place, cell)
    return file.getvalue()


def check_sheet_rows(rows: int) -> None:
    if rows > XLSX_ROWS:
        raise CiteloomError(f"A sheet holds at most {XLSX_ROWS:,} rows. Use CSV or Parquet.")


def parquet_bytes(columns: Sequence[str], rows: Rows) -> bytes:
    """The values unchanged, with lists as lists."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def table(values: Iterable[Sequence[Any]]) -> pa.Table:
        return pa.table([pa.array(column) for column in values], list(columns))

    parts = [table([()] * len(columns)), *(table(zip(*b, strict=True)) for b in _batches(rows))]
    file = io.BytesIO()
    pq.write_table(pa.concat_tables(parts, promote_options="permissive"), file)
    return file.getvalue()


def _batches(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH_ROWS)):
        yield batch


def flat(value: Any) -> Any:
    """A value as one cell: a list of plain values joined by semicolons, anything deeper as JSON."""
    if isinstance(value, list | tuple) and all(isinstance(v, str | int | float) for v in value):
        return "; ".join(map(str, value))
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False)
    return value


def _csv_cell(value: Any) -> Any:
    cell = flat(value)
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
