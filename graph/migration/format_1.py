"""Reads the sources and removals as format 1 stored them, for the migration."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ..connection import Graph


@dataclass(frozen=True)
class Version:
    """Format 1 kept every version of a file that still had a record to give."""

    id: str
    path: str
    content: str
    id_prefix: str
    pages: int
    retired: bool


def read_versions(graph: Graph) -> list[Version]:
    """Oldest first."""
    return [Version(**row) for row in graph.read("migration/format_1_sources")]


def read_pages(graph: Graph, version: Version) -> Iterator[tuple[str, str, bytes]]:
    """Each page's file, layout and packed records."""
    for number in range(version.pages):
        page = graph.read("migration/format_1_page", id=f"{version.id}:{number}")[0]
        yield page["file"], page["layout"], page["records"]


def read_removals(graph: Graph) -> dict[str, list[int]]:
    """For each path, the hashed names of its records that the user took out."""
    removals = defaultdict(list)
    for row in graph.read("migration/format_1_removals"):
        removals[row["path"]] += row["names"]
    return removals


def delete_removals(graph: Graph) -> None:
    graph.write("migration/delete_format_1_removals")
