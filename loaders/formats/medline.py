"""MEDLINE text, which PubMed saves as "PubMed" format and as `.nbib`."""

import re
from collections.abc import Iterator

from ..files.streams import File
from ..limits import usable
from ..parsing.record_builder import record_from_fields
from ..parsing.values import as_list
from ..records import FileReport, Record
from .tagged import Dialect, tagged_records

SIGNATURE = re.compile(r"^PMID- ?\d+ *\n\s*[A-Z]{2,4} {0,2}- ", re.MULTILINE)

_DIALECT = Dialect(re.compile(r"(?=.{4}-)([A-Z]{2,4}) {0,2}-(.*)"), "PMID", "")


def read_medline(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "MEDLINE"
    for place, fields in tagged_records(file.lines(), _DIALECT, report):
        ids = fields.each("AID") + fields.each("LID")
        headings = (heading.split("/")[0].strip("*") for heading in fields.each("MH"))
        cells = {
            "pmid": fields.first("PMID"),
            "doi": next((id_ for id_ in ids if id_.endswith("[doi]")), ""),
            "title": fields.first("TI", "BTI", "TT"),
            "abstract": fields.first("AB", "OAB"),
            "year": fields.first("DP"),
            "authors": as_list(fields.each("FAU", "AU", "CN")),
            "venue": fields.first("JT", "TA", "BTI"),
            "volume": fields.first("VI"),
            "issue": fields.first("IP"),
            "pages": fields.first("PG"),
            "keywords": as_list([*(word.strip("*") for word in fields.each("OT")), *headings]),
        }
        record = record_from_fields(cells, "MEDLINE")
        if not (record.title or record.abstract):
            report.skip(place, "cut short before its title")
        elif usable(record, report, place):
            yield record
