"""The properties of a paper: the best of each field among its records."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from msgspec import msgpack

from ..parsing.values import distinct, is_doi
from ..records import Record, Reference
from ..storage.keys import doi_of, name_of, title_start

PROPERTIES = (
    *("title", "abstract", "year", "doi", "pmid", "authors", "venue", "volume", "issue", "pages"),
    *("keywords", "label", "words", "reference_titles", "reference_contexts", "aliases"),
)


def combine(records: Sequence[Record]) -> dict[str, Any]:
    """The properties that have a value, in any order of the records."""
    best = records[0] if len(records) == 1 else _best_of(sorted(records, key=_rank, reverse=True))
    values = {
        "title": best.title,
        "abstract": best.abstract,
        "year": best.year,
        "doi": doi_of(best),
        "pmid": best.pmid,
        "authors": best.authors,
        "venue": best.venue,
        "volume": best.volume,
        "issue": best.issue,
        "pages": best.pages or best.article_number,
        "keywords": best.keywords,
        "label": best.label,
        "words": best.words,
    }
    if entries := [entry for entry in best.references if entry.title or entry.context]:
        values["reference_titles"] = [entry.title for entry in entries]
        if any(entry.context for entry in entries):
            values["reference_contexts"] = [entry.context for entry in entries]
    return {name: value for name, value in values.items() if value}


def names_of(records: Sequence[Record]) -> list[str]:
    """The ids that a paper can go by, best first: a table's own, then a database's."""
    if len(records) == 1:
        return [name_of(records[0])]
    ranked = sorted((not r.id, not r.vendor_id, name_of(r)) for r in records if not r.list_only)
    return list(dict.fromkeys(name for *_, name in ranked))


def describe_work(record: Record, entry: int) -> dict[str, Any]:
    """An outside work's properties, from one of a record's references or, below 0, its `cites`."""
    if entry < 0:
        cited = record.cites[-1 - entry]
        work = Reference(text=cited, doi=cited if is_doi(cited) else "")
    else:
        work = record.references[entry]
    return {
        name: value for name in ("text", "title", "year", "doi") if (value := getattr(work, name))
    }


def _rank(record: Record) -> tuple[Any, ...]:
    """A user's own table leads, then the record of the printed paper, then the fuller one."""
    encoded = msgpack.encode(record)
    described = not record.list_only
    return described, bool(record.id), bool(record.volume), record.year, len(encoded), encoded


def _best_of(ranked: list[Record]) -> Record:
    def first(field: str) -> Any:
        return next(filter(None, (getattr(record, field) for record in ranked)), "")

    def well_written(field: str) -> str:
        texts = [text for record in ranked if (text := getattr(record, field))]
        return min(texts, key=lambda text: (text.isupper(), "\ufffd" in text), default="")

    simple = ("id", "doi", "pmid", "year", "volume", "issue", "pages", "article_number", "label")
    return Record(
        **{field: first(field) for field in (*simple, "words")},
        title=well_written("title"),
        venue=well_written("venue"),
        abstract=max((record.abstract for record in ranked), key=len),
        authors=max((r.authors for r in ranked), key=lambda names: (len(names), len(str(names)))),
        keywords=distinct(chain.from_iterable(record.keywords for record in ranked)),
        references=_united([record.references for record in ranked]),
    )


def _united(lists: list[list[Reference]]) -> list[Reference]:
    """The list with the most citing passages and titles, then what the others add to it."""

    def richness(entries: list[Reference]) -> tuple[int, int]:
        return sum(bool(e.context) for e in entries), sum(bool(e.title) for e in entries)

    united, *others = sorted(lists, key=richness, reverse=True)
    for entries in filter(None, others):
        seen = {title_start(entry.title) for entry in united}
        united = united + [entry for entry in entries if title_start(entry.title) not in seen]
    return united
