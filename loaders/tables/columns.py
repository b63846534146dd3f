"""Which column of a table holds which field: common headers, and each database's own."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...core.errors import CiteloomError
from ..parsing.values import clean
from ..storage.keys import fold

# For each field its headers, best first, without case, spaces and punctuation.
_HEADERS = {
    "id": "id paperid paper_id articleid documentid docid recordid nodeid identifier",
    "vendor_id": "eid utuniquewosid lensid workid openalexid",
    "doi": "doi paperdoi articledoi doilink doiurl",
    "pmid": "pmid pubmedid idspmid",
    "title": "title papertitle articletitle documenttitle itemtitle displayname titles",
    "abstract": "abstract abstractnote paperabstract abstracttext abstracts summary",
    "year": "year publicationyear pubyear yearpublished publishedyear yearofpublication "
    "publicationdate datepublished published date",
    "early_year": "earlyaccessdate",
    "authors": "authors authornames author authorlist authornamesdeduped creators "
    "authorshipsauthordisplayname authorshipsrawauthorname",
    "venue": "venue sourcetitle journal journalname journaltitle journalbook publicationtitle "
    "primarylocationsourcedisplayname booktitle conference source",
    "volume": "volume vol bibliovolume",
    "issue": "issue issuenumber biblioissue",
    "pages": "pages pagination pagestart firstpage startpage page bibliofirstpage",
    "last_page": "pageend lastpage endpage bibliolastpage",
    "article_number": "artno articlenumber",
    "keywords": "keywords authorkeywords keyword manualtags tags keywordsdisplayname",
    "more_keywords": "meshterms",
    "label": "label class category classlabel",
    "references": "references citedreferences referencedworks cites citedids citeddois "
    "referenceids referencedois reference refs",
    "citing": "citing citingid citingpaper citingpaperid citingdoi",
    "cited": "cited citedid citedpaper citedpaperid citeddoi",
    "context": "context contexts citingsentence citingsentences",
}
HEADERS = {field: [fold(name) for name in names.split()] for field, names in _HEADERS.items()}
FIELDS = [field for field in HEADERS if field not in ("vendor_id", "early_year", "more_keywords")]

WOS_TAGS = {
    **{"vendor_id": ["ut"], "doi": ["di"], "pmid": ["pm"], "title": ["ti"], "abstract": ["ab"]},
    **{"year": ["py"], "early_year": ["ey", "ea"], "authors": ["af", "au"], "venue": ["so"]},
    **{"volume": ["vl"], "issue": ["is"], "pages": ["bp"], "last_page": ["ep"]},
    **{"article_number": ["ar"], "keywords": ["de"], "references": ["cr"]},
}


@dataclass(frozen=True)
class Vendor:
    name: str
    signatures: list[set[str]]
    """Sets of headers, any one of which identifies its tables."""
    headers: Mapping[str, list[str]]


_VENDORS = [
    Vendor("Web of Science", [{"pt", "ti"}, {"ut", "ti"}], WOS_TAGS),
    Vendor("Web of Science", [{"utuniquewosid"}], HEADERS),
    Vendor(
        "Scopus",
        [{"eid"}, {"sourcetitle", "citedby", "pagestart"}],
        HEADERS | {"venue": ["sourcetitle"]},
    ),
    Vendor(
        "Dimensions",
        [{"publicationid", "pubyear"}, {"publicationid", "dimensionsurl"}],
        HEADERS | {"vendor_id": ["publicationid"]},
    ),
    Vendor("Lens", [{"lensid"}], HEADERS),
    Vendor(
        "OpenAlex",
        [{"workid"}, {"displayname", "publicationyear"}, {"authorshipsauthordisplayname"}],
        HEADERS | {"id": [], "vendor_id": ["workid", "id"]},
    ),
]
_EDGE_HEADERS = [("source", "target"), ("from", "to"), ("sourceid", "targetid"), ("src", "dst")]
_MISSING = frozenset(
    ("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>", "-", "\\N")
) | {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"}
_GROUPED_NUMBER = re.compile(r"\d+\.0|[1-9]\d{0,2}(?:[, ]\d{3})+")
_EXPONENT_NUMBER = re.compile(r"[1-9]\.(\d+)[Ee]\+(\d\d)")


@dataclass(frozen=True)
class Layout:
    kind: str
    """`papers`, `citations`, `references`, or empty when the row is no header."""
    vendor: str
    columns: dict[str, int]


class Columns:
    """Recognises headers, with the user's choices first."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        for field in chosen:
            if field not in FIELDS:
                raise CiteloomError(
                    f"--column knows no field {field!r}. Use one of: {', '.join(FIELDS)}."
                )
        self._chosen = chosen
        self._unused = dict(chosen)

    def layout(self, header: Sequence[str]) -> Layout:
        names = [fold(cell[:300]) or cell.strip() for cell in header]
        present = set(names)
        vendor = next((v for v in _VENDORS if any(s <= present for s in v.signatures)), None)
        wanted = {field: fold(name) or name for field, name in self._chosen.items()}
        columns = {field: names.index(name) for field, name in wanted.items() if name in present}
        for field, known in (vendor.headers if vendor else HEADERS).items():
            found = [names.index(name) for name in known if name in present]
            # A column that the user chose as the label or id may still be the venue or DOI.
            taken = {c for f, c in columns.items() if f in wanted and f not in ("label", "id")}
            if free := [column for column in found if column not in taken]:
                columns.setdefault(field, free[0])
        for citing, cited in _EDGE_HEADERS:
            if {citing, cited} <= present and not {"title", "citing", "cited"} & set(columns):
                columns = {"citing": names.index(citing), "cited": names.index(cited)}
        if "cited" in columns and "citing" not in columns and len(columns) == 2 and "id" in columns:
            columns["citing"] = columns.pop("id")
        if {"x", "y", "cluster"} <= present and "title" not in columns:
            columns = {}  # A map from VOSviewer, whose labels are names.
        return Layout(_kind(set(columns)), vendor.name if vendor else "", columns)

    def mark_used(self, header: Sequence[str]) -> None:
        names = {fold(cell) or cell.strip() for cell in header}
        self._unused = {
            f: name for f, name in self._unused.items() if (fold(name) or name) not in names
        }

    def check_used(self) -> None:
        for field, name in self._unused.items():
            raise CiteloomError(
                f"Nothing was loaded: no table has the column {name!r}, given as "
                f"`--column {field}={name}`. Check its spelling against the header."
            )


def _kind(fields: set[str]) -> str:
    if {"citing", "cited"} <= fields:
        return "citations"
    if "citing" in fields and not fields & {"id", "vendor_id"}:
        return "references" if fields & {"title", "doi", "references", "pmid"} else ""
    if "citing" in fields and "abstract" not in fields and "title" in fields:
        return "references"
    return "papers" if fields & {"id", "vendor_id", "doi", "pmid", "title", "abstract"} else ""


def cell_text(cell: str) -> str:
    """Empty for the ways in which R, pandas and spreadsheets write a missing value."""
    text = clean(cell)
    return "" if len(text) < 8 and text in _MISSING else text


def cell_id(cell: str) -> str:
    """A whole number keeps its digits, however pandas or a spreadsheet has shown it."""
    text = cell_text(cell)
    if text.isalnum():
        return unicodedata.normalize("NFKC", text) if text.isdigit() else text
    if _GROUPED_NUMBER.fullmatch(text):
        return re.sub(r"\D", "", text.removesuffix(".0"))
    exponent = _EXPONENT_NUMBER.fullmatch(text)
    if exponent and len(exponent[1]) == int(exponent[2]):  # Else digits are lost.
        return text[0] + exponent[1]
    return text
