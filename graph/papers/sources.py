"""Stores what each file said, so that papers can be merged, matched and removed in any order.

A source is `loaded` once the papers and links reflect it. Until then, any load completes it.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

from ..connection import Graph, Row, batches

PAGES_A_BATCH = 200
BATCH_BYTES = 8_000_000


def read_sources(graph: Graph) -> list[Row]:
    """Oldest first."""
    return [row["source"] for row in graph.read("sources/list")]


def page_ids(source: Row) -> list[str]:
    return [f"{source['id']}:{number}" for number in range(source["pages"])]


def write_sources(graph: Graph, sources: Sequence[tuple[Row, Sequence[Row]]]) -> None:
    """Each is a source with its pages. A source counts once its pages are all there."""
    rows = [
        page | {"id": id_, "source": source["id"]}
        for source, pages in sources
        for id_, page in zip(page_ids(source), pages, strict=True)
    ]
    sizes = accumulate(len(row["records"]) + len(row["reference_keys"]) for row in rows)
    for _, batch in groupby(zip(sizes, rows, strict=True), lambda pair: pair[0] // BATCH_BYTES):
        graph.write("sources/write_pages", rows=[row for _, row in batch])
    graph.write_batches("sources/write", (source for source, _ in sources))


def read_page_keys(graph: Graph, sources: Sequence[Row]) -> list[Row]:
    groups = batches((id_ for source in sources for id_ in page_ids(source)), PAGES_A_BATCH)
    return [row["page"] for ids in groups for row in graph.read("sources/page_keys", ids=ids)]


def read_page_records(graph: Graph, page: str) -> bytes:
    return graph.read("sources/page_records", id=page)[0]["records"]


def retire_sources(graph: Graph, ids: Sequence[str]) -> None:
    graph.write("sources/retire", ids=list(ids))


def finish_sources(graph: Graph) -> None:
    """Call when the graph reflects every source."""
    graph.write("sources/delete_retired")
    graph.write_until_done("sources/delete_loose_pages")
    graph.write("sources/mark_loaded")


def read_removals(graph: Graph) -> dict[str, list[int]]:
    """For each path, the hashed names of its records that a user took out."""
    removals: dict[str, list[int]] = {}
    for row in graph.read("sources/removals"):
        removals.setdefault(row["path"], []).extend(row["names"])
    return removals


def add_removals(graph: Graph, removals: Mapping[str, list[int]]) -> None:
    rows = [{"path": path, "names": names} for path, names in removals.items()]
    graph.write("sources/add_removals", rows=rows)


def clear_removals(graph: Graph, paths: Sequence[str]) -> None:
    graph.write("sources/clear_removals", paths=list(paths))
