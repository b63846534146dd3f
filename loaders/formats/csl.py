"""CSL-JSON, as Zotero and Pandoc write it. Its `id` is a citation key, which may repeat."""

from typing import Any

from ..parsing.record_builder import record_from_fields, vendor_id_in
from ..records import Record
from ..tables.grids import as_cell, dig


def is_csl(item: dict[str, Any]) -> bool:
    dated = any(isinstance(item.get(key), dict) for key in ("issued", "accessed"))
    named = {"container-title", "citation-key"} & item.keys()
    authors = {"family", "literal"} & set(
        first if isinstance(first := dig(item, "author", 0), dict) else ()
    )
    return dated or bool(named) or bool("type" in item and authors)


def csl_record(item: dict[str, Any]) -> Record:
    issued = item.get("issued")
    values = {
        "vendor_id": vendor_id_in(as_cell(item.get("URL"))),
        "doi": item.get("DOI") or item.get("doi"),
        "pmid": item.get("PMID"),
        "title": item.get("title"),
        "abstract": item.get("abstract"),
        "year": dig(issued, "date-parts", 0, 0) or dig(issued, "raw") or issued,
        "authors": item.get("author"),
        "venue": item.get("container-title") or item.get("event-title"),
        "volume": item.get("volume"),
        "issue": item.get("issue"),
        "pages": item.get("page"),
        "keywords": item.get("keyword"),
        "references": item.get("reference"),  # Crossref's CSL has the reference list.
    }
    return record_from_fields({field: as_cell(v) for field, v in values.items()}, "CSL")
