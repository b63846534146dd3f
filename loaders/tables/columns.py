"""Which column of a table holds which field: common headers, and each database's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...core.advice import option
from ...core.errors import CiteloomError
from ..fields import FIELDS
from ..storage.keys import fold

HEADERS = {name: field.headers.split() for name, field in FIELDS.items()}
_WOS_TAGS = {name: field.wos.lower().split() for name, field in FIELDS.items()}
# Web of Science's Excel export has "Addresses", and calls its organisation names "Affiliations".
_WOS_HEADERS = HEADERS | {
    "authors": ["authorfullnames"],
    "short_authors": ["authors", "groupauthors"],
    "addresses": ["addresses"],
    "institutions": ["affiliations"],
    "type": ["documenttype"],
}
_ONLY_FROM_DATABASES = ("vendor_id", "early_year", "short_authors", "affiliated_authors", "words")
NAMEABLE_FIELDS = [name for name in FIELDS if name not in _ONLY_FROM_DATABASES]
"""The fields for which a user may name a column."""


@dataclass(frozen=True)
class Vendor:
    name: str
    signatures: list[set[str]]
    """Sets of headers, any one of which identifies its tables."""
    headers: Mapping[str, list[str]]


_VENDORS = [
    Vendor("Web of Science", [{"pt", "ti"}, {"ut", "ti"}], _WOS_TAGS),
    Vendor("Web of Science", [{"utuniquewosid"}, {"utuniqueid"}], _WOS_HEADERS),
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
_WITH_SPARES = ("title", "abstract", "authors", "short_authors", "venue", "pages", "categories")
_EDGE_HEADERS = [("source", "target"), ("from", "to"), ("sourceid", "targetid"), ("src", "dst")]


@dataclass(frozen=True)
class Layout:
    kind: str
    """`papers`, `citations`, `references`, or empty when the row is no header."""
    vendor: str
    columns: dict[str, int]
    spares: dict[str, list[int]]
    """For some fields, further columns to try in a row where the first is empty."""


class Columns:
    """Recognises headers, with the user's choices first."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        for field in chosen:
            if field not in NAMEABLE_FIELDS:
                raise CiteloomError(
                    f"{option('columns')} knows no field {field!r}. "
                    f"Use one of: {', '.join(NAMEABLE_FIELDS)}."
                )
        self._chosen = chosen
        self.unused = dict(chosen)
        """The chosen columns, by field, that no table has had so far."""

    def layout(self, header: Sequence[str]) -> Layout:
        names = [fold(cell[:300]) or cell.strip() for cell in header]
        present = set(names)
        vendor = next((v for v in _VENDORS if any(s <= present for s in v.signatures)), None)
        wanted = {field: fold(name) or name for field, name in self._chosen.items()}
        columns = {field: names.index(name) for field, name in wanted.items() if name in present}
        spares = {}
        for field, known in (vendor.headers if vendor else HEADERS).items():
            found = [names.index(name) for name in known if name in present]
            # A column that the user chose as the label or id may still be the venue or DOI.
            taken = {c for f, c in columns.items() if f in wanted and f not in ("label", "id")}
            if free := [column for column in found if column not in taken]:
                columns.setdefault(field, free[0])
                if field in _WITH_SPARES and field not in wanted and free[1:]:
                    spares[field] = free[1:]
        if {"number", "volume"} <= present:  # BibTeX's name for the issue. Alone, it counts rows.
            columns.setdefault("issue", names.index("number"))
        for citing, cited in _EDGE_HEADERS:
            if {citing, cited} <= present and not {"title", "citing", "cited"} & set(columns):
                columns = {"citing": names.index(citing), "cited": names.index(cited)}
        if "cited" in columns and "citing" not in columns and len(columns) == 2 and "id" in columns:
            columns["citing"] = columns.pop("id")
        if {"x", "y", "cluster"} <= present and "title" not in columns:
            columns = {}  # A map from VOSviewer, whose labels are names.
        return Layout(_kind(set(columns)), vendor.name if vendor else "", columns, spares)

    def mark_used(self, header: Sequence[str]) -> None:
        names = {fold(cell) or cell.strip() for cell in header}
        self.unused = {
            f: name for f, name in self.unused.items() if (fold(name) or name) not in names
        }

    def check_used(self) -> None:
        for field, name in self.unused.items():
            raise CiteloomError(
                f"Nothing was loaded: no table has the column {name!r}, given as "
                f"{option('columns', f'{field}={name}')}. Check its spelling against the header."
            )


def _kind(fields: set[str]) -> str:
    if {"citing", "cited"} <= fields:
        return "citations"
    if "citing" in fields and not fields & {"id", "vendor_id"}:
        return "references" if fields & {"title", "doi", "references", "pmid"} else ""
    if "citing" in fields and "abstract" not in fields and "title" in fields:
        return "references"
    return "papers" if fields & {"id", "vendor_id", "doi", "pmid", "title", "abstract"} else ""
