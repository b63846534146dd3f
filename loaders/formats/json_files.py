"""JSON and JSON Lines: OpenAlex works, CSL items, or the rows of a plain table."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ...core.advice import option
from ..files.streams import File
from ..limits import usable
from ..records import FileReport, Record, UnknownFormatError, UnreadableError
from ..tables.columns import Columns
from ..tables.grids import object_rows
from ..tables.reader import read_table
from .csl import csl_record, is_csl
from .openalex import is_openalex, openalex_record

SIGNATURE = re.compile(r'\A\s*(?:\[\s*(?:[{\]]|\[\s*\{)|\{\s*["}])')

_LIST_KEYS = ("results", "items", "papers", "records", "data", "works", "result")
_WRAPPER_KEYS = ("message", "resultList")
"""Crossref and Europe PMC put their reply one level down."""

Objects = Iterator[tuple[int, dict[str, Any]]]


def read_json(file: File, report: FileReport, columns: Columns) -> Iterator[Record]:
    one_a_line = _is_json_lines(file.head)
    unit = "line" if one_a_line else "record"
    objects = _line_objects(file, report) if one_a_line else _document_objects(file, report)
    report.format = "JSON"
    if not (first := next(objects, None)):
        if report.skipped:
            raise UnreadableError(f"no {unit} holds a whole JSON object.")
        return
    objects = chain([first], objects)
    if is_openalex(first[1]):
        report.format, convert = "OpenAlex JSON", openalex_record
    elif is_csl(first[1]):
        report.format, convert = "CSL-JSON", csl_record
    else:
        try:
            yield from read_table(object_rows(objects), report, columns, "JSON", unit)
        except UnknownFormatError as error:
            raise UnknownFormatError(
                f"it is JSON, but not of papers: its keys are {', '.join(first[1])[:120]!r}. "
                "Papers need id, title or doi; name other keys with "
                f"{option('columns', 'title=KEY')}."
            ) from error
        return
    for number, item in objects:
        if usable(record := convert(item), report, f"{unit} {number}"):
            yield record


def _is_json_lines(head: str) -> bool:
    """Whether the first two lines each start an object. In one JSON document they would not."""
    lines = [line.strip() for line in head.split("\n")[:50] if line.strip()]
    return (
        lines[0].startswith('{"')
        and len(lines) > 1
        and lines[1].startswith("{")
        and (not lines[0].endswith("["))
    )


def _line_objects(file: File, report: FileReport) -> Objects:
    for number, line in enumerate(file.lines(), 1):
        if not line.strip():
            continue
        try:
            items = _items(json.loads(line.strip().removesuffix(","), strict=False))
        except (ValueError, RecursionError):
            report.skip(f"line {number}", "not valid JSON")
            continue
        yield from _objects(((number, item) for item in items), report, "line")


def _document_objects(file: File, report: FileReport) -> Objects:
    """Several documents may follow each other, as when pages are saved into one file."""
    text, decoder = file.text(), json.JSONDecoder(strict=False)
    items, position = [], 0
    try:
        while start := re.compile(r"\S").search(text, position):
            document, position = decoder.raw_decode(text, start.start())
            items += _items(document)
    except json.JSONDecodeError as error:
        raise UnreadableError(
            f"line {error.lineno}, column {error.colno} is not valid JSON ({error.msg}). "
            "Correct it, or export the file again."
        ) from error
    except (ValueError, RecursionError) as error:
        raise UnreadableError("its JSON is nested too deeply, or has a huge number.") from error
    return _objects(enumerate(items, 1), report, "record")


def _items(document: Any) -> list[Any]:
    if isinstance(document, list):
        return [item for part in document for item in _items(part)]
    if isinstance(document, dict) and "id" not in document:
        for key in _LIST_KEYS:
            if isinstance(document.get(key), list):
                return document[key]
        for key in _WRAPPER_KEYS:
            if isinstance(document.get(key), dict):
                return _items(document[key])
    return [document]


def _objects(items: Iterator[tuple[int, Any]], report: FileReport, unit: str) -> Objects:
    for number, item in items:
        if isinstance(item, dict):
            yield number, item
        else:
            report.skip(f"{unit} {number}", "not a JSON object")
