"""The workspace's papers, as far as a look-up in OpenAlex needs them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..connection import PAGE_PAPERS, Graph


@dataclass(frozen=True)
class KnownPaper:
    id: str
    aliases: list[str]
    title: str
    excluded: bool
    lookup_ids: list[str]
    """Its DOI, `pmid:123` and `W123`, where it has them, in that order."""


@dataclass(frozen=True)
class PaperText:
    id: str
    text: str
    topic: int | None


def known_papers(graph: Graph) -> Iterator[KnownPaper]:
    after = ""
    while rows := graph.read("openalex/papers", after=after, limit=PAGE_PAPERS):
        yield from (KnownPaper(**row) for row in rows)
        after = rows[-1]["id"]


def topic_members(graph: Graph, topic: int) -> set[str]:
    return set(graph.read("openalex/topic_members", topic=topic)[0]["ids"])


def read_texts(graph: Graph, ids: list[str]) -> list[PaperText]:
    return [PaperText(**row) for row in graph.read("openalex/texts", ids=ids)]
