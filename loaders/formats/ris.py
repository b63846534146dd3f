"""RIS, from Scopus, Ovid, Embase and reference managers."""

import re
from collections.abc import Iterator

from ..files.streams import File
from ..limits import usable
from ..parsing.record_builder import record_from_fields, vendor_id_in
from ..parsing.values import as_list, find_doi, find_year, is_doi, split_items
from ..records import FileReport, Record
from .tagged import Dialect, Fields, tagged_records

SIGNATURE = re.compile(r"^ *TY {1,2}- ?\S", re.MULTILINE)

_DIALECT = Dialect(re.compile(r"([A-Z][A-Z\d])(?:  -| -(?= |$))(.*)"), "TY", "ER")


def read_ris(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "RIS"
    for place, fields in tagged_records(file.lines(), _DIALECT, report):
        if fields.first("DB") == "Scopus":
            report.format = "Scopus RIS"
        record = record_from_fields(_cells(fields), "Scopus")
        if usable(record, report, place):
            yield record


def _cells(fields: Fields) -> dict[str, str]:
    links = [text for tag in ("UR", "L3", "M3", "L2") for text in fields.each(tag)]
    dates = [text for tag in ("PY", "Y1", "DA") for text in fields.each(tag)]
    notes = fields.each("N1")
    listed = [note.removeprefix("References:") for note in notes if note.startswith("References:")]
    in_pubmed = re.search("NLM|PubMed|MEDLINE", fields.first("DP") + fields.first("DB"), re.I)
    number = fields.first("AN")
    first_page = fields.first("SP")
    return {
        "vendor_id": vendor_id_in(" ".join([number, fields.first("ID"), *links])),
        "doi": find_doi(fields.first("DO", "DI")) or next(filter(is_doi, links), ""),
        "pmid": number if in_pubmed and number.isdigit() else "",
        "title": fields.first("TI", "T1", "CT", "BT"),
        "abstract": " ".join(dict.fromkeys(fields.each("AB", "N2"))),
        "year": next(filter(find_year, dates), ""),
        "authors": as_list(fields.lines("AU", "A1")),
        "venue": fields.first("T2", "JF", "JO", "JA", "J2", "BT"),
        "volume": fields.first("VL"),
        "issue": fields.first("IS"),
        "pages": "" if first_page.startswith("No") else first_page,  # Ovid: "No Pagination".
        "last_page": fields.first("EP"),
        "article_number": fields.first("C7"),
        "keywords": as_list(word for line in fields.lines("KW") for word in split_items(line, ";")),
        "references": "; ".join(listed) or as_list(fields.lines("CR")),
    }
