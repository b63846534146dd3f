"""RIS, from Scopus, Web of Science, Ovid, Embase, Cochrane and reference managers."""

import re
from collections.abc import Iterator

from ..files.streams import File
from ..limits import usable
from ..parsing.author_cells import clean_address
from ..parsing.document_types import type_cells
from ..parsing.keywords import keyword_cells
from ..parsing.record_builder import record_from_fields, vendor_id_in
from ..parsing.values import as_list, find_doi, find_year, is_doi, split_items
from ..records import FileReport, Record
from ..storage.keys import fold
from .tagged import Dialect, Fields, tagged_records

SIGNATURE = re.compile(r"^[ \t]*TY[ \t]{1,3}[-–][ \t]*\S", re.MULTILINE)

# The standard is "TY  - JOUR". Some programs write other spaces, and Word makes the dash long.
_LINE = re.compile(r"[ \t]{0,4}([A-Z][A-Z\d])(?:[ \t]{2,3}[-–]|[ \t][-–](?=\s|$))(.*)")
_DIALECT = Dialect(_LINE, "TY", "ER")
_TIMES_CITED = re.compile(r"(?:Cited By|Times Cited[^:]{0,50}) ?: *(\d+)", re.IGNORECASE)
_PUBMED_LINK = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/(\d+)")


def read_ris(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "RIS"
    for place, fields in tagged_records(file.lines(), _DIALECT, report):
        if fields.first("DB") == "Scopus":
            report.format = "Scopus RIS"
        if usable(record := ris_record(fields), report, place):
            yield record


def ris_record(fields: Fields) -> Record:
    links = [text for tag in ("UR", "L3", "M3", "L2") for text in fields.each(tag)]
    dates = [text for tag in ("PY", "Y1", "DA") for text in fields.each(tag)]
    vendor_id = vendor_id_in(" ".join([fields.first("AN"), fields.first("ID"), *links]))
    database = "Web of Science" if vendor_id.startswith(("WOS:", "ISI:")) else ""
    database = "Scopus" if fields.first("DB") == "Scopus" else database
    keywords = [word for line in fields.lines("KW") for word in split_items(line, ";")]
    times_cited = filter(None, map(_TIMES_CITED.match, fields.lines("N1")))
    cells = {
        "vendor_id": vendor_id,
        "doi": find_doi(fields.first("DO", "DI")) or next(filter(is_doi, links), ""),
        "pmid": _pmid(fields),
        "title": fields.first("TI", "T1", "CT", "BT"),
        "abstract": " ".join(dict.fromkeys(fields.each("AB", "N2"))),
        "year": next(filter(find_year, dates), ""),
        "authors": as_list(fields.lines("AU", "A1")),
        "orcids": as_list(fields.lines("AI")),
        "addresses": as_list(_addresses(fields)),
        "corresponding": "; ".join(_notes(fields, "Correspondence Address:")),
        "venue": fields.first("T2", "JF", "JO", "JA", "J2", "BT"),
        "volume": fields.first("VL"),
        "issue": fields.first("IS"),
        "language": fields.first("LA"),
        "times_cited": next((found[1] for found in times_cited), ""),
        "references": "; ".join(_notes(fields, "References:")) or as_list(fields.lines("CR")),
    }
    cells |= _page_cells(fields) | keyword_cells(keywords, database)
    cells |= type_cells(fields.first("M3"), fields.first("TY"))
    return record_from_fields(cells, "RIS")


def _notes(fields: Fields, label: str) -> list[str]:
    """Scopus keeps several fields among the notes, each behind its label."""
    return [note.removeprefix(label) for note in fields.each("N1") if note.startswith(label)]


def _pmid(fields: Fields) -> str:
    """RIS has no tag for it, so each database chose its own."""
    database = (fields.first("DP") + fields.first("DB")).lower()
    for name, tag in (("scopus", "C2"), ("embase", "C5"), ("nlm|pubmed|medline", "AN")):
        if re.search(name, database) and fields.first(tag).isdigit():
            return fields.first(tag)
    cochranes = re.search(r"PUBMED (\d+)", fields.first("C3"))
    found = cochranes or _PUBMED_LINK.search(fields.first("UR"))
    return found[1] if found else ""


def _addresses(fields: Fields) -> Iterator[str]:
    """Ovid's PsycINFO writes "Name: Address", or only a name and an e-mail address."""
    authors = set(map(fold, fields.lines("AU", "A1")))
    for line in map(clean_address, fields.lines("AD")):
        name, _, address = line.partition(":")
        yield f"[{name}] {address}" if fold(name) in authors else line


def _page_cells(fields: Fields) -> dict[str, str]:
    """Ovid writes "No Pagination Specified" for the pages, and ACM "Article 141"."""
    first = fields.first("SP")
    if first.startswith("Article "):
        return {"article_number": first.removeprefix("Article ")}
    pages = "" if first.startswith("No") else first
    return {"pages": pages, "last_page": fields.first("EP"), "article_number": fields.first("C7")}
