"""OpenAlex works, from its API or from files of its JSON."""

from typing import Any

from ..parsing.record_builder import record_from_fields
from ..parsing.values import as_list
from ..records import Record
from ..tables.grids import as_cell, dig

SELECT = (
    "id,doi,ids,title,publication_year,authorships,primary_location,biblio,keywords,"
    "abstract_inverted_index,referenced_works"
)


def is_openalex(item: dict[str, Any]) -> bool:
    own_keys = {"authorships", "abstract_inverted_index", "referenced_works", "publication_year"}
    return "openalex.org/W" in str(item.get("id")) and bool(own_keys & item.keys())


def openalex_record(work: dict[str, Any]) -> Record:
    authorships = work.get("authorships")
    authors = (
        dig(entry, "author", "display_name") or dig(entry, "raw_author_name")
        for entry in (authorships if isinstance(authorships, list) else ())
    )
    values = {
        "vendor_id": work.get("id"),
        "doi": work.get("doi") or dig(work, "ids", "doi"),
        "pmid": dig(work, "ids", "pmid"),
        "title": work.get("title") or work.get("display_name"),
        "abstract": _abstract(work.get("abstract_inverted_index")) or work.get("abstract"),
        "year": work.get("publication_year") or work.get("publication_date"),
        "authors": as_list(map(as_cell, authors)),
        "venue": dig(work, "primary_location", "source", "display_name")
        or dig(work, "primary_location", "raw_source_name")
        or dig(work, "host_venue", "display_name"),
        "volume": dig(work, "biblio", "volume"),
        "issue": dig(work, "biblio", "issue"),
        "pages": dig(work, "biblio", "first_page"),
        "last_page": dig(work, "biblio", "last_page"),
        "keywords": work.get("keywords"),
        "references": work.get("referenced_works"),
    }
    return record_from_fields({field: as_cell(v) for field, v in values.items()}, "OpenAlex")


def _abstract(inverted: Any) -> str:
    """The index gives each word's positions."""
    if not isinstance(inverted, dict):
        return ""
    placed = (
        (float(as_cell(position)), word)
        for word, positions in inverted.items()
        for position in (positions if isinstance(positions, list) else ())
        if as_cell(position).isdecimal()
    )
    return " ".join(word for _, word in sorted(placed))
