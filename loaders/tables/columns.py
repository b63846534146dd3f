"""Which column of a table holds which field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...core.advice import option
from ...core.errors import CiteloomError
from ..fields import FIELDS
from ..storage.keys import fold
from .vendors import HEADERS, VENDORS, Vendor

_ONLY_FROM_DATABASES = ("vendor_id", "early_year", "short_authors", "affiliated_authors", "words")
NAMEABLE_FIELDS = [name for name in FIELDS if name not in _ONLY_FROM_DATABASES]
"""The fields for which a user may name a column."""

_WITH_SPARES = (
    *("title", "abstract", "doi", "authors", "short_authors", "venue", "pages", "categories"),
    *("type", "times_cited"),
)
_EDGE_HEADERS = [("source", "target"), ("from", "to"), ("sourceid", "targetid"), ("src", "dst")]


@dataclass(frozen=True)
class Layout:
    kind: str = ""
    """`papers`, `citations`, `references`, or empty when the row is no header."""
    vendor: Vendor | None = None
    columns: dict[str, int] = field(default_factory=dict)
    spares: dict[str, list[int]] = field(default_factory=dict)
    """For some fields, further columns to try in a row where the first is empty."""


class Columns:
    """Recognises headers, with the user's choices first."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        for name in chosen:
            if name not in NAMEABLE_FIELDS:
                raise CiteloomError(
                    f"{option('columns')} knows no field {name!r}. "
                    f"Use one of: {', '.join(NAMEABLE_FIELDS)}."
                )
        self._chosen = {name: _compared(header) for name, header in chosen.items()}
        self.used: set[str] = set()
        """The fields whose chosen column a table has had so far."""

    def layout(self, row: Sequence[str]) -> Layout:
        headers = [_compared(cell) for cell in row]
        present = set(headers)
        vendor = next((v for v in VENDORS if any(s <= present for s in v.signatures)), None)
        chosen = {f: headers.index(h) for f, h in self._chosen.items() if h in present}
        # A column that the user chose as the label or id may still be the venue or DOI.
        taken = {column for name, column in chosen.items() if name not in ("label", "id")}
        columns, spares = dict(chosen), {}
        for name, known in (vendor.headers if vendor else HEADERS).items():
            found = [column for column in _find(known, headers, present) if column not in taken]
            if found and name not in chosen:
                columns[name] = found[0]
                if name in _WITH_SPARES and found[1:]:
                    spares[name] = found[1:]
        if {"number", "volume"} <= present:  # BibTeX's name for the issue. Alone, it counts rows.
            columns.setdefault("issue", headers.index("number"))
        if {"x", "y", "cluster"} <= present and "title" not in columns:
            return Layout()  # A map from VOSviewer, whose labels are names.
        columns = _citation_columns(columns, headers) or columns
        return Layout(_kind(set(columns)), vendor, columns, spares)

    def mark_used(self, row: Sequence[str]) -> None:
        present = set(map(_compared, row))
        self.used |= {name for name, header in self._chosen.items() if header in present}


def _compared(header: str) -> str:
    """A header without case, spaces and punctuation, unless it has nothing else."""
    return fold(header[:300]) or header.strip()


def _find(known: list[str], headers: list[str], present: set[str]) -> list[int]:
    """The columns that have one of the known headers, best first."""
    found = []
    for header in known:
        if header in present:
            found.append(headers.index(header))
        elif header.endswith("*"):
            found += [at for at, other in enumerate(headers) if other.startswith(header[:-1])]
    return list(dict.fromkeys(found))


def _citation_columns(columns: dict[str, int], headers: list[str]) -> dict[str, int]:
    """The two columns of a citations table that does not call them `citing` and `cited`."""
    for citing, cited in _EDGE_HEADERS:
        if citing in headers and cited in headers and not {"title", "citing", "cited"} & {*columns}:
            return {"citing": headers.index(citing), "cited": headers.index(cited)}
    if set(columns) - {"type"} == {"id", "cited"}:
        return {"citing": columns["id"], "cited": columns["cited"]}
    return {}


def _kind(fields: set[str]) -> str:
    if {"citing", "cited"} <= fields:
        return "citations"
    if "citing" in fields and not fields & {"id", "vendor_id"}:
        return "references" if fields & {"title", "doi", "references", "pmid"} else ""
    if "citing" in fields and "abstract" not in fields and "title" in fields:
        return "references"
    return "papers" if fields & {"id", "vendor_id", "doi", "pmid", "title", "abstract"} else ""
