"""Web of Science plain text, and its EndNote twin `.ciw`."""

import re
from collections.abc import Iterator

from ..files.streams import File
from ..limits import usable
from ..parsing.record_builder import record_from_fields
from ..parsing.values import as_list
from ..records import FileReport, Record
from ..tables.columns import WOS_TAGS
from .tagged import Dialect, tagged_records

SIGNATURE = re.compile(r"\A\s*FN .*\s+VR |^PT [A-Z] *\n\s*[A-Z][A-Z\d] ", re.MULTILINE)

_DIALECT = Dialect(re.compile(r"([A-Z][A-Z\d])(?: (.*)|\s*$)"), "PT", "ER", ("FN", "VR", "EF"))


def read_wos(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "Web of Science"
    for place, fields in tagged_records(file.lines(), _DIALECT, report):
        cells = {}
        for field, tags in WOS_TAGS.items():
            upper = [tag.upper() for tag in tags]
            one_a_line = field in ("authors", "references")
            cells[field] = as_list(fields.lines(*upper)) if one_a_line else fields.first(*upper)
        record = record_from_fields(cells, "Web of Science")
        if usable(record, report, place):
            yield record
