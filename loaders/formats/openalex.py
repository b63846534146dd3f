"""OpenAlex works, from its API or from files of its JSON."""

from typing import Any

from ..parsing.author_cells import author_id, clean_address
from ..parsing.authorship import Author, set_authors
from ..parsing.record_builder import record_from_fields
from ..parsing.values import clean, find_orcid
from ..records import Record
from ..tables.grids import as_cell, dig, listed

SELECT = (
    "id,doi,ids,title,publication_year,authorships,primary_location,biblio,keywords,topics,type,"
    "language,cited_by_count,is_retracted,abstract_inverted_index,referenced_works"
)


def is_openalex(item: dict[str, Any]) -> bool:
    own_keys = {"authorships", "abstract_inverted_index", "referenced_works", "publication_year"}
    return "openalex.org/W" in str(item.get("id")) and bool(own_keys & item.keys())


def openalex_record(work: dict[str, Any]) -> Record:
    authorships = listed(work, "authorships")
    values = {
        "vendor_id": work.get("id"),
        "doi": work.get("doi") or dig(work, "ids", "doi"),
        "pmid": dig(work, "ids", "pmid"),
        "title": work.get("title") or work.get("display_name"),
        "abstract": _abstract(work.get("abstract_inverted_index")) or work.get("abstract"),
        "year": work.get("publication_year") or work.get("publication_date"),
        "venue": dig(work, "primary_location", "source", "display_name")
        or dig(work, "primary_location", "raw_source_name")
        or dig(work, "host_venue", "display_name"),
        "volume": dig(work, "biblio", "volume"),
        "issue": dig(work, "biblio", "issue"),
        "pages": dig(work, "biblio", "first_page"),
        "last_page": dig(work, "biblio", "last_page"),
        "index_terms": work.get("keywords"),  # A model's labels, not the authors' keywords.
        "categories": [dig(topic, "subfield") for topic in listed(work, "topics")],
        "type": _type(work),
        "language": work.get("language"),
        "times_cited": work.get("cited_by_count"),
        "retracted": work.get("is_retracted"),
        "institutions": [item for entry in authorships for item in listed(entry, "institutions")],
        "countries": [code for entry in authorships for code in _countries(entry)],
        "references": work.get("referenced_works"),
    }
    record = record_from_fields({field: as_cell(v) for field, v in values.items()}, "OpenAlex")
    set_authors(record, map(_author, authorships))
    return record


def _type(work: dict[str, Any]) -> Any:
    """OpenAlex calls a conference paper an article, but keeps the publisher's word for it."""
    publishers = work.get("type_crossref") or dig(work, "primary_location", "raw_type")
    if work.get("type") == "article" and publishers == "proceedings-article":
        return publishers
    return work.get("type")


def _countries(authorship: Any) -> list[Any]:
    """`countries` also covers addresses that matched no institution, but older files lack it."""
    institutions = listed(authorship, "institutions")
    return listed(authorship, "countries") or [dig(item, "country_code") for item in institutions]


def _author(entry: Any) -> Author:
    addresses = listed(entry, "raw_affiliation_strings") or [dig(entry, "raw_affiliation_string")]
    return Author(
        clean(as_cell(dig(entry, "author", "display_name") or dig(entry, "raw_author_name"))),
        find_orcid(as_cell(dig(entry, "author", "orcid") or dig(entry, "raw_orcid"))),
        author_id(as_cell(dig(entry, "author", "id")), "OpenAlex"),
        [clean_address(as_cell(address)) for address in addresses],
        corresponding=dig(entry, "is_corresponding") is True,
    )


def _abstract(inverted: Any) -> str:
    """OpenAlex gives an abstract as each of its words with the positions where it stands."""
    if not isinstance(inverted, dict):
        return ""
    placed = (
        (float(as_cell(position)), word)
        for word, positions in inverted.items()
        for position in (positions if isinstance(positions, list) else ())
        if as_cell(position).isdecimal()
    )
    return " ".join(word for _, word in sorted(placed))
