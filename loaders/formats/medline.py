"""MEDLINE text, which PubMed saves as "PubMed" format and as `.nbib`."""

import re
from collections.abc import Iterator

from ..files.streams import File
from ..limits import usable
from ..parsing.author_cells import addresses_in
from ..parsing.authorship import Author, set_authors
from ..parsing.keywords import subject_heading
from ..parsing.record_builder import record_from_fields
from ..parsing.values import as_list, clean, find_orcid
from ..records import FileReport, Record
from .tagged import Dialect, Fields, tagged_records

SIGNATURE = re.compile(r"^PMID[-–] ?\d+ *\n\s*[A-Z]{2,4} {0,2}[-–] ", re.MULTILINE)

# The dash is the fifth character, unless an editor has collapsed the spaces before it.
_LINE = re.compile(r"(?=.{4}[-–]|\w+ [-–] )([A-Z]{2,4}) {0,2}[-–](.*)")
_DIALECT = Dialect(_LINE, "PMID", "")


def read_medline(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "MEDLINE"
    for place, fields in tagged_records(file.lines(), _DIALECT, report):
        record = record_from_fields(_cells(fields), "MEDLINE")
        set_authors(record, _authors(fields))
        if not (record.title or record.abstract):
            report.skip(place, "cut short before its title")
        elif usable(record, report, place):
            yield record


def _cells(fields: Fields) -> dict[str, str]:
    ids = fields.each("AID") + fields.each("LID")
    return {
        "pmid": fields.first("PMID"),
        "doi": next((id_ for id_ in ids if id_.endswith("[doi]")), ""),
        "title": fields.first("TI", "BTI", "TT"),
        "abstract": fields.first("AB", "OAB"),
        "year": fields.first("DP"),
        "venue": fields.first("JT", "TA", "BTI"),
        "volume": fields.first("VI"),
        "issue": fields.first("IP"),
        "pages": fields.first("PG"),
        "keywords": as_list(word.strip("*") for word in fields.each("OT")),
        "index_terms": as_list(map(subject_heading, fields.each("MH"))),
        "type": as_list(fields.each("PT")),
        "language": fields.first("LA"),
        "retracted": str(bool(fields.first("RIN"))),  # "Retraction in" names the notice.
    }


def _authors(fields: Fields) -> list[Author]:
    """Each author has a full name (FAU), a short one (AU) or both, then an ORCID and addresses."""
    authors: list[Author] = []
    previous = ""
    for tag, lines in fields.entries:
        text = clean(" ".join(lines))
        if tag in ("FAU", "CN") or (tag == "AU" and previous != "FAU"):
            authors.append(Author(text))
        elif tag == "AUID" and authors and text.startswith("ORCID"):
            authors[-1].orcid = authors[-1].orcid or find_orcid(text)
        elif tag == "AD":
            authors = authors or [Author("")]  # Old records put the one address before the names.
            authors[-1].addresses += addresses_in(text)
        previous = tag
    return authors
