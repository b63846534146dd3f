"""The properties of a paper: the best of each field among its records."""

from collections.abc import Sequence
from typing import Any

from msgspec import msgpack

from ..fields import FIELDS
from ..parsing.values import is_doi
from ..records import Record, Reference, leading
from ..storage.keys import doi_of, name_of, title_start
from .author_lists import merge_authors

_MERGES = {name: field.merge for name, field in FIELDS.items() if field.merge}
_AUTHOR_LISTS = (
    *("authors", "author_orcids", "author_ids", "author_addresses", "corresponding", "addresses"),
)
_COPIED = (*_MERGES, *_AUTHOR_LISTS)
PROPERTIES = (*_COPIED, "reference_titles", "reference_contexts", "aliases")
"""Every property that a load may set on a `Paper` node, and so must clear when it is gone."""


def combine(records: Sequence[Record]) -> dict[str, Any]:
    """A paper's properties, without the empty ones. The order of the records does not matter."""
    best = records[0] if len(records) == 1 else _best_of(sorted(records, key=_rank, reverse=True))
    values = {name: getattr(best, name) for name in _COPIED}
    values["doi"] = doi_of(best)
    values["pages"] = best.pages or best.article_number
    if entries := [entry for entry in best.references if entry.title or entry.context]:
        values["reference_titles"] = [entry.title for entry in entries]
        if any(entry.context for entry in entries):
            values["reference_contexts"] = [entry.context for entry in entries]
    return {name: value for name, value in values.items() if _is_known(name, value)}


def names_of(records: Sequence[Record]) -> list[str]:
    """The ids that a paper can go by, best first: a table's own, then a database's."""
    if len(records) == 1:
        return [name_of(records[0])]
    ranked = sorted((not r.id, not r.vendor_id, name_of(r)) for r in records if not r.list_only)
    return list(dict.fromkeys(name for *_, name in ranked))


def describe_work(record: Record, entry: int) -> dict[str, Any]:
    """The properties of a cited work that is not in the corpus, as a record describes it.

    `entry` is a place in `record.references`. A negative one counts in `record.cites` instead:
    -1 is the first id there, -2 the second.
    """
    if entry < 0:
        cited = record.cites[-1 - entry]
        work = Reference(text=cited, doi=cited if is_doi(cited) else "")
    else:
        work = record.references[entry]
    return {
        name: value for name in ("text", "title", "year", "doi") if (value := getattr(work, name))
    }


def _rank(record: Record) -> tuple[Any, ...]:
    """Higher is better: a user's own table, then a record with a volume, then the later and longer.

    The encoded record settles ties, so that the order of loading never matters.
    """
    encoded = msgpack.encode(record)
    described = not record.list_only
    return described, bool(record.id), bool(record.volume), record.year, len(encoded), encoded


def _is_known(name: str, value: Any) -> bool:
    return bool(value) or (name == "times_cited" and value == 0)


def _best_of(ranked: list[Record]) -> Record:
    best = Record(
        id=next((record.id for record in ranked if record.id), ""),
        article_number=next((r.article_number for r in ranked if r.article_number), ""),
        references=_united([record.references for record in ranked]),
    )
    for name, merge in _MERGES.items():
        if knowing := [record for record in ranked if _is_known(name, getattr(record, name))]:
            setattr(best, name, merge([getattr(record, name) for record in leading(knowing)]))
    merge_authors(ranked, best)
    return best


def _united(lists: list[list[Reference]]) -> list[Reference]:
    """The list with the most citing passages and titles, plus the titles that only others have."""

    def richness(entries: list[Reference]) -> tuple[int, int]:
        return sum(bool(e.context) for e in entries), sum(bool(e.title) for e in entries)

    united, *others = sorted(lists, key=richness, reverse=True)
    for entries in filter(None, others):
        seen = {title_start(entry.title) for entry in united}
        united = united + [entry for entry in entries if title_start(entry.title) not in seen]
    return united
