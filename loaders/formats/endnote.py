"""EndNote's tagged text (`.enw`) and its XML. Both hold the fields of RIS under other names."""

import re
from collections.abc import Iterator

from ..files.streams import File
from ..limits import usable
from ..parsing.values import split_items
from ..records import FileReport, Record
from .ris import ris_record
from .tagged import Dialect, Fields, tagged_records
from .xml_text import Element

SIGNATURE = re.compile(r"^%0 +\S.*\n\s*%\S ", re.MULTILINE)

_DIALECT = Dialect(re.compile(r"(%\S)(?:[ \t](.*)|$)"), "%0", "")

# For each RIS tag, its tag in the text format and its path in the XML.
_NAMES = {
    "TY": ("%0", ""),
    "M3": ("%9", "work-type"),
    "TI": ("%T", "titles/title"),
    "AU": ("%A", "contributors/authors/author"),
    "AD": ("%+", "auth-address"),
    "AB": ("%X", "abstract"),
    "KW": ("%K", "keywords/keyword"),
    "T2": ("%J", "titles/secondary-title"),
    "JF": ("%B", "periodical/full-title"),
    "J2": ("%O", "titles/alt-title"),
    "PY": ("%D", "dates/year"),
    "DA": ("%8", "dates/pub-dates/date"),
    "VL": ("%V", "volume"),
    "IS": ("%N", "number"),
    "SP": ("%P", "pages"),
    "DO": ("%R", "electronic-resource-num"),
    "UR": ("%U", "urls//url"),
    "AN": ("%M", "accession-num"),
    "LA": ("%G", "language"),
    "N1": ("%Z", "notes"),
    "DB": ("%~", "remote-database-name"),
    "DP": ("%W", "remote-database-provider"),
    "C2": ("%2", "custom2"),
    "C7": ("", "custom7"),
}
_RIS_TAGS = {tag: ris_tag for ris_tag, (tag, _) in _NAMES.items()}
# Mendeley writes <issue> where EndNote writes <number>.
_XML_PATHS = [*((tag, path) for tag, (_, path) in _NAMES.items() if path), ("IS", "issue")]


def read_endnote_text(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "EndNote tagged"
    for place, fields in tagged_records(file.lines(), _DIALECT, report):
        entries = [(_RIS_TAGS.get(tag, ""), lines) for tag, lines in fields.entries if tag != "%K"]
        keywords = fields.lines("%K")
        # EndNote writes one keyword a line. Publishers write them all on one line.
        entries.append(("KW", split_items(keywords[0]) if len(keywords) == 1 else keywords))
        if usable(record := ris_record(Fields(entries)), report, place):
            yield record


def endnote_record(element: Element) -> Record:
    entries = [("TY", [kind.get("name", "")]) for kind in element.iterfind("ref-type")]
    for tag, path in _XML_PATHS:
        for found in element.iterfind(path):
            entries.append((tag, [line.strip() for line in "".join(found.itertext()).splitlines()]))
    return ris_record(Fields(entries))
