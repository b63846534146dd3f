"""Looks works up in OpenAlex by DOI, PubMed id or OpenAlex id, as many a call as it allows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import quote_plus

from ..formats.openalex import SELECT, openalex_record
from ..limits import usable
from ..parsing.abstracts import clean_abstract
from ..records import FileReport, Record, Reference
from .openalex_api import OpenAlex, Work

WHAT_IS_SENT = "OpenAlex is sent papers' DOIs, PubMed ids and OpenAlex ids, and nothing else."
SELECT_CITED = "id,doi,ids,title,publication_year,authorships,primary_location,biblio"
"""Enough to describe a work in a reference list."""

BATCH_IDS = 100
BATCH_BYTES = 3_600  # A URL holds 4,000 bytes, and its other parameters take up to 400.
SINGLE_BATCH_IDS = 20
SINGLE = "single"  # In place of a filter's name: DOIs that need a call each.

_OPENALEX_ID = re.compile(r"W\d+")
_FILTER_SYNTAX = re.compile(r'[,|":+!\s]')


def is_openalex_id(text: str) -> bool:
    return _OPENALEX_ID.fullmatch(text) is not None


def ids_of(work: Record) -> list[str]:
    """The ids that a work can be looked up by, spelled as `look_up` takes them."""
    return [id_ for id_ in (work.doi, work.pmid and f"pmid:{work.pmid}", work.vendor_id) if id_]


def id_batches(ids: Iterable[str]) -> Iterator[list[str]]:
    """The ids in batches for `look_up`. Ids of one kind keep their order."""
    kinds = defaultdict(list)
    for id_ in ids:
        kinds[_filter_for(id_)].append(id_)
    for kind, alike in kinds.items():
        batch: list[str] = []
        size, most = 0, SINGLE_BATCH_IDS if kind == SINGLE else BATCH_IDS
        for id_ in alike:
            length = len(quote_plus(f"{id_}|"))
            if len(batch) == most or size + length > BATCH_BYTES:
                yield batch
                batch, size = [], 0
            batch.append(id_)
            size += length
        yield batch


def look_up(api: OpenAlex, batch: list[str], select: str = SELECT) -> list[Record]:
    """The works that OpenAlex has, most cited first. Each `id` is the one it was asked for by.

    One DOI may give several works.
    """
    if (kind := _filter_for(batch[0])) == SINGLE:
        answers = ((doi, api.work_with_doi(doi, select)) for doi in batch)
        pairs = [(doi, work) for doi, answer in answers for work in read_works([answer or {}])]
    else:
        values = "|".join(id_.removeprefix("pmid:") for id_ in batch)
        query = {"filter": f"{kind}:{values}", "corpus": "all"}
        works = read_works(_every_page(api, query, select))
        pairs = [(id_, work) for work in works for id_ in ids_of(work) if id_ in batch]
    for id_, work in pairs:
        work.id = id_
    return sorted((work for _, work in pairs), key=lambda work: -(work.times_cited or 0))


def read_works(works: Iterable[Work]) -> list[Record]:
    """The works that have an OpenAlex id and keep to the limits on input, as records."""
    records = [openalex_record(work) for work in works]
    for record in records:
        record.abstract = clean_abstract(record.abstract)
    unreported = FileReport("")
    return [r for r in records if is_openalex_id(r.vendor_id) and usable(r, unreported, "")]


def as_reference(work: Record) -> Reference:
    """An entry of a reference list that matches the work in every other database's lists."""
    author = work.authors[0] if work.authors else ""
    parts = (author, str(work.year or ""), work.title, work.venue)
    return Reference(
        text=", ".join(filter(None, parts)) or work.vendor_id,
        title=work.title,
        author=author,
        year=work.year,
        volume=work.volume,
        page=work.pages,
        doi=work.doi,
        # A paper that was found by its PubMed id may be known by nothing else in the workspace.
        other_id=work.id if work.id.startswith("pmid:") else work.vendor_id,
    )


def _filter_for(id_: str) -> str:
    if is_openalex_id(id_):
        return "ids.openalex"
    if id_.startswith("pmid:"):
        return "ids.pmid"
    return SINGLE if _FILTER_SYNTAX.search(id_) else "doi"


def _every_page(api: OpenAlex, query: dict[str, str], select: str) -> list[Work]:
    page = api.page(query, select)
    works = list(page.works)
    while page.next_cursor and len(works) < min(page.total, 3 * BATCH_IDS):
        page = api.page(query, select, page.next_cursor)
        works += page.works
    return works
