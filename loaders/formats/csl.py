"""CSL-JSON, as Zotero and Pandoc write it. Its `id` is a citation key, which may repeat."""

from typing import Any

from ..parsing.author_cells import clean_address
from ..parsing.authorship import Author, set_authors
from ..parsing.keywords import keyword_cells
from ..parsing.record_builder import record_from_fields, vendor_id_in
from ..parsing.values import clean, find_orcid, split_items
from ..records import Record
from ..tables.grids import as_cell, dig, listed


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
        "venue": item.get("container-title") or item.get("event-title"),
        "volume": item.get("volume"),
        "issue": item.get("issue"),
        "pages": item.get("page"),
        "type": item.get("type"),
        "language": item.get("language"),
        # Only Crossref's CSL has the rest.
        "categories": item.get("subject"),
        "times_cited": item.get("is-referenced-by-count"),
        "retracted": any(dig(n, "type") == "retraction" for n in listed(item, "updated-by")),
        "references": item.get("reference"),
    }
    cells = {field: as_cell(value) for field, value in values.items()}
    cells |= keyword_cells(split_items(as_cell(item.get("keyword"))))
    record = record_from_fields(cells, "CSL")
    set_authors(record, map(_author, listed(item, "author")))
    return record


def _author(person: Any) -> Author:
    return Author(
        clean(as_cell(person)),
        find_orcid(as_cell(dig(person, "ORCID"))),
        addresses=[clean_address(as_cell(address)) for address in listed(person, "affiliation")],
    )
