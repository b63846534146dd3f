"""Stores what each file said, so that papers can be merged, matched and removed in any order.

The transaction that changes the sources also marks the graph as behind. The mark goes when the
papers and links have followed, so the next job knows if one was interrupted in between.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from itertools import accumulate, groupby

from ...core.pipeline import pipelined
from ...loaders.storage.pages import Page
from ...loaders.storage.record_index import Part, StoredPage
from ...loaders.versions.source import Options, StoredSource
from ..connection import READERS, Graph, Row, Transaction, batches

PAGES_A_BATCH = 200
BATCH_BYTES = 8_000_000


def read_sources(graph: Graph) -> list[StoredSource]:
    """Oldest first."""
    return [_source_from(row["source"]) for row in graph.read("sources/list")]


def read_page_keys(graph: Graph, sources: Iterable[StoredSource]) -> dict[str, StoredPage]:
    """The sources' pages, by id."""
    paths = {id_: source.path for source in sources for id_ in source.page_ids()}

    def read(ids: list[str]) -> list[Row]:
        return graph.read("sources/page_keys", ids=ids)

    return {
        row["id"]: StoredPage(**row, path=paths[row["id"]])
        for rows in pipelined(read, batches(paths, PAGES_A_BATCH), READERS)
        for row in rows
    }


def read_page_part(graph: Graph, page: str, part: Part) -> bytes:
    return graph.read("sources/page_part", id=page, part=part)[0]["data"]


def write_pages(graph: Graph, pages: Mapping[str, Page]) -> None:
    """Store pages by id. They count for nothing until their source is written."""

    def row(id_: str) -> Row:
        page = pages[id_]
        large = {"records": bytes(page.records), "reference_keys": bytes(page.reference_keys)}
        return vars(page) | large | {"id": id_, "source": id_.partition(":")[0]}

    sizes = accumulate(page.size for page in pages.values())
    for _, batch in groupby(zip(sizes, pages, strict=True), lambda pair: pair[0] // BATCH_BYTES):
        graph.write("sources/write_pages", rows=[row(id_) for _, id_ in batch])


def replace_sources(graph: Graph, old_ids: Iterable[str], new: Sequence[StoredSource]) -> None:
    """One transaction, so that a source is never missing, and never there twice."""
    ids, rows = list(old_ids), list(map(_properties_of, new))

    def work(tx: Transaction) -> None:
        tx.run("sources/delete", ids=ids)
        tx.run("sources/create", rows=rows)
        mark_behind(tx)

    graph.transaction(work)


def mark_behind(tx: Transaction) -> None:
    """Note that the papers and links no longer follow from what is stored."""
    tx.run("sources/mark_behind")


def mark_caught_up(graph: Graph, **facts: int | str) -> None:
    """Call when the graph reflects every source. The pages of former sources then go.

    The facts are those that `count_removed_records` and `read_papers_digest` give.
    """
    graph.write_until_done("sources/delete_loose_pages")
    graph.write("sources/mark_caught_up", facts=facts)


def count_removed_records(graph: Graph) -> int:
    """How many of the sources' records make no paper, because the user removed it."""
    return graph.read("workspace/read")[0]["removed_records"] or 0


def read_papers_digest(graph: Graph) -> str | None:
    """A hash of all the papers that the last load or removal left in the graph."""
    return graph.read("workspace/read")[0]["papers_digest"]


def read_folders(graph: Graph) -> dict[str, Options]:
    """The folders that were loaded or watched, each with the options for its new files."""
    stored = graph.read("workspace/read")[0]["folders"] or "{}"
    return {path: Options(**options) for path, options in json.loads(stored).items()}


def write_folders(graph: Graph, folders: Mapping[str, Options]) -> None:
    plain = {path: asdict(options) for path, options in folders.items()}
    graph.write("sources/write_folders", folders=json.dumps(plain))


def _properties_of(source: StoredSource) -> Row:
    return vars(source) | {
        "options": json.dumps(asdict(source.options)),
        "loaded": source.loaded and source.loaded.isoformat(),
        "earlier_places": json.dumps(source.earlier_places),
    }


def _source_from(properties: Row) -> StoredSource:
    loaded = properties.get("loaded")
    decoded: Row = {
        "options": Options(**json.loads(properties["options"])),
        "loaded": datetime.fromisoformat(loaded) if loaded else None,
        "earlier_places": json.loads(properties["earlier_places"]),
    }
    return StoredSource(**properties | decoded)
