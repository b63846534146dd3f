"""Full-text search over papers. The index is made on first use, so that loads need not wait."""

import time
from typing import LiteralString, cast

from ...core.errors import BusyError
from ...cypher import query_text
from ..connection import Graph

MAX_WORDS = 30
WAIT_SECONDS = 15


def search_papers(graph: Graph, text: str, skip: int = 0, limit: int = 20) -> list[str]:
    """The ids of the papers that have every word, best first. Case and accents do not matter."""
    words = _words(text)
    every_word = " ".join(f"+{_phrase(word)}" for word in words)
    return _search(graph, words, f"{every_word} title:{_phrase(' '.join(words))}^3", skip, limit)


def papers_by_author(graph: Graph, name: str, skip: int = 0, limit: int = 20) -> list[str]:
    words = _words(name)
    return _search(graph, words, f"authors:{_phrase(' '.join(words))}", skip, limit)


def _search(graph: Graph, words: list[str], query: str, skip: int, limit: int) -> list[str]:
    if not words:
        return []
    _require_index(graph)
    return [row["id"] for row in graph.read("search/papers", text=query, skip=skip, limit=limit)]


def _words(text: str) -> list[str]:
    return [word for word in text.split() if any(map(str.isalnum, word))][:MAX_WORDS]


def _phrase(text: str) -> str:
    """Between quotes, only the quote and the backslash mean anything to Lucene."""
    return '"{}"'.format(text.replace("\\", " ").replace('"', " "))


def _require_index(graph: Graph) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while (index := graph.one("search/index_state")) is None or index["state"] != "ONLINE":
        if index is None:
            _change_schema(graph, "search/create_index")
        elif index["state"] == "FAILED":
            _change_schema(graph, "search/drop_index")
        if time.monotonic() > deadline:
            raise BusyError(
                f"The search index is being built, once: {(index or {}).get('percent', 0):.0f}% "
                "is done. Search again in a minute. An id or a DOI works already."
            )
        time.sleep(0.1)


def _change_schema(graph: Graph, query: str) -> None:
    with graph.session() as session:
        statement = cast(LiteralString, query_text(query))
        session.execute_write(lambda tx: tx.run(statement).consume())
