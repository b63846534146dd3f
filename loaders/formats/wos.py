"""Web of Science plain text, which its export for EndNote (`.ciw`) also is."""

import re
from collections.abc import Iterator

from ..fields import FIELDS
from ..files.streams import File
from ..limits import usable
from ..parsing.record_builder import record_from_fields
from ..parsing.values import as_list
from ..records import FileReport, Record
from ..tables.vendors import mend_wos
from .tagged import Dialect, Fields, tagged_records

SIGNATURE = re.compile(r"\A\s*FN .*\s+VR |^PT [A-Z] *\n\s*[A-Z][A-Z\d] ", re.MULTILINE)

_DIALECT = Dialect(re.compile(r"([A-Z][A-Z\d])(?: (.*)|\s*$)"), "PT", "ER", ("FN", "VR", "EF"))
_TAGS = {name: field.wos.split() for name, field in FIELDS.items() if field.wos}
_ONE_A_LINE = ("authors", "short_authors", "addresses", "references")


def read_wos(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "Web of Science"
    for place, fields in tagged_records(file.lines(), _DIALECT, report):
        record = record_from_fields(_cells(fields), "Web of Science")
        if usable(record, report, place):
            yield record


def _cells(fields: Fields) -> dict[str, str]:
    cells = {
        name: as_list(fields.lines(*tags)) if name in _ONE_A_LINE else fields.first(*tags)
        for name, tags in _TAGS.items()
    }
    return cells | mend_wos(cells)
