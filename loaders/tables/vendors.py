"""The tables that databases and tools export: how each is recognised, and its own headers."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..fields import FIELDS
from ..parsing.keywords import subject_heading
from ..parsing.values import as_list, split_items

Cells = dict[str, str]

HEADERS = {name: field.headers.split() for name, field in FIELDS.items()}
"""For each field, the headers that any table may use."""

# Embase: "Journal. 4(2) (pp 10-18), 2021."  MEDLINE: "Journal. 4(2):10-8, 2021 Mar."
# PsycINFO: "Journal. Vol.4(2), 2021, pp. 10-18."
_OVID_VENUE = re.compile(r"(.*?)(?:\.? ?Conference: |\. (?=\d|\(|Vol\.)|\.?$)")
_OVID_PARTS = {
    "volume": re.compile(r"(?:^|\. |Vol\.)(\d{1,4}) ?(?=[(:]|, \d{4})"),
    "issue": re.compile(r"\d ?\((?!pp |no pag)([^()]{1,30})\)"),
    "pages": re.compile(r"(?:pp\.? |(?<=[\d)]):)(\w+(?:-\w+)?)"),
    "year": re.compile(r"(?:, |Date of Publication: [^.]{0,20}?|^)(\d{4})\b"),
    "article_number": re.compile(r"Article Number: ([^\s.]+)"),
}
_WOS_LETTERS = {"J": "article", "C": "conference paper", "B": "book", "P": "patent"}
_RUN_TOGETHER = re.compile(r"(?<=[a-zß-ÿ])(?<!\bM[ac]c)(?<!\b(?:Mc|D[eiu]|L[ae]))(?=[A-ZÀ-Þ])")


@dataclass(frozen=True)
class Vendor:
    name: str
    signatures: list[set[str]]
    """Sets of headers, any one of which identifies its tables."""
    headers: Mapping[str, list[str]]
    mend: Callable[[Cells], Cells] | None = None
    """Gives new cells for those of a row that are not written in the usual way."""


def _own(**headers: str) -> dict[str, list[str]]:
    """The usual headers, but these for the named fields."""
    return HEADERS | {name: own.split() for name, own in headers.items()}


def _tags(**tags: str) -> dict[str, list[str]]:
    """Tags as headers, then the usual ones for added columns. A tag "ID" is never a paper's id."""
    both = {name: [*tags.get(name, "").lower().split(), *usual] for name, usual in HEADERS.items()}
    return both | {"id": []}


def mend_wos(cells: Cells) -> Cells:
    """Without a document type, a letter for the kind of publication stands in its place."""
    kind = cells.get("type", "").strip()
    return {"type": _WOS_LETTERS.get(kind, "")} if len(kind) == 1 else {}


def _mend_headings(cells: Cells) -> Cells:
    headings = split_items(cells.get("index_terms", ""), "\n;|")
    return {"index_terms": as_list(map(subject_heading, headings))}


def _mend_ovid(cells: Cells) -> Cells:
    """Ovid's "Source" is a whole citation, and its lists have one item a line."""
    source = " ".join(cells.get("venue", "").split())
    venue = _OVID_VENUE.match(source)
    rest = source[venue.end() :] if venue else ""
    parts = {name: found[1] for name, part in _OVID_PARTS.items() if (found := part.search(rest))}
    mended = {name: part for name, part in parts.items() if not cells.get(name)}
    mended["venue"] = venue[1] if venue else source
    for name in {"authors", "keywords"} & cells.keys():
        mended[name] = as_list(split_items(cells[name], "\n"))
    return mended | _mend_headings(cells)


def _mend_bibliometrix(cells: Cells) -> Cells:
    """For records from PubMed, its "UT" is the PubMed id."""
    id_ = cells.get("vendor_id", "")
    return mend_wos(cells) | ({"vendor_id": "", "pmid": id_} if id_.isdigit() else {})


def _mend_springer(cells: Cells) -> Cells:
    """Springer writes "Ann NamerBo Other", with nothing between the names."""
    authors = cells.get("authors", "")
    return {} if re.search("[,;]", authors) else {"authors": as_list(_RUN_TOGETHER.split(authors))}


_WOS_TAGS = _tags(**{name: field.wos for name, field in FIELDS.items()}) | {"authors": ["af"]}
_WOS_TAGS["short_authors"] += HEADERS["authors"]
_MEDLINE_TAGS = _tags(
    doi="AID LID", year="DP", authors="FAU", venue="JT TA", volume="VI", issue="IP", pages="PG",
    keywords="OT", index_terms="MH", type="PT", language="LA", addresses="AD",
)  # fmt: skip
_OVID_TAGS = _tags(
    doi="DO", pmid="PM", year="YR", authors="FA AU", venue="SO JN", volume="VO",
    issue="IP", pages="PG", keywords="KW", index_terms="MH SH", type="PT", language="LG",
    addresses="IN", orcids="AO AI",
)  # fmt: skip
_RIS_TAGS = _tags(
    doi="DO", title="T1", abstract="N2", year="Y1", authors="A1", venue="T2 JF JO JA", volume="VL",
    issue="IS", pages="SP", last_page="EP", keywords="KW", type="TY", language="LA", addresses="AD",
)  # fmt: skip
# Web of Science's Excel export. Its "Affiliations" are the names of organisations.
_WOS_HEADERS = _own(
    title="articletitle articletitle*",
    abstract="abstract abstract*",
    venue="sourcetitle sourcetitle*",
    authors="authorfullnames",
    short_authors="authors groupauthors",
    addresses="addresses",
    institutions="affiliations",
    type="documenttype publicationtype",
)

# The first that fits counts. Several databases use the same tags for different fields, so "PT"
# and "TI" alone identify none of them.
VENDORS = [
    Vendor("bibliometrix", [{"au", "ti", "db", "sr"}], _WOS_TAGS, _mend_bibliometrix),
    Vendor("Ovid", [{"orn", "ti"}, {"vn", "db", "ti"}, {"ui", "ti", "so"}], _OVID_TAGS, _mend_ovid),
    Vendor("Web of Science", [{"ut", "ti"}], _WOS_TAGS, mend_wos),
    Vendor(
        "MEDLINE", [{"ti", t} for t in ("dp", "jt", "fau", "lid")], _MEDLINE_TAGS, _mend_headings
    ),
    Vendor("RIS", [{"ty", "ti"}, {"ty", "t1"}], _RIS_TAGS),
    Vendor("Web of Science", [{"ti", "so", "py"}, {"ti", "di"}, {"ti", "cr"}], _WOS_TAGS, mend_wos),
    Vendor("Web of Science", [{"utuniquewosid"}, {"utuniqueid"}], _WOS_HEADERS, mend_wos),
    Vendor("Scopus", [{"eid"}, {"sourcetitle", "citedby", "pagestart"}], _own(venue="sourcetitle")),
    Vendor(
        "Dimensions",
        [{"publicationid", "pubyear"}, {"publicationid", "dimensionsurl"}],
        _own(vendor_id="publicationid"),
    ),
    Vendor("Lens", [{"lensid"}], HEADERS),
    Vendor(
        "OpenAlex",
        [{"workid"}, {"displayname", "publicationyear"}, {"authorshipsauthordisplayname"}],
        _own(id="", vendor_id="workid id", keywords="", index_terms="keywordsdisplayname keywords"),
    ),
    Vendor("Publish or Perish", [{"cites", "gsrank"}], _own(times_cited="cites", references="")),
    Vendor("Springer", [{"itemtitle", "itemdoi"}], HEADERS, _mend_springer),
]
