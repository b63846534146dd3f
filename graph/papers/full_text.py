"""Full-text search over papers. The index is made on first use, so that loads need not wait."""

import time
from collections.abc import Mapping, Sequence

from ...core.errors import BusyError
from ...loaders.storage.keys import fold, words_of
from ..connection import Graph
from ..indexes import building
from ..status import counts
from .search_text import Reading, readings, search_words, without_umlauts

MAX_HITS = 10_000
SPELLING_PAPERS = 50
WAIT_SECONDS = 15
WAITING_PAPERS = 100_000  # The index of more is not built within the wait, so nobody waits.


def search_papers(
    graph: Graph, text: str, *, cluster: str | None = None, limit: int = MAX_HITS
) -> list[str]:
    """The ids of the papers that match, best first. Case and accents do not matter.

    The text holds words, authors as they are cited, and years. `cluster` is a cluster's id.
    """
    found: list[str] = []
    for reading in readings(text):
        found += _matches(graph, reading, cluster, limit)
        if found and reading.names:
            break  # As plain words, "Robert, A." is in every paper by anyone called Robert.
    return list(dict.fromkeys(found))[:limit]


def papers_with_any_word(graph: Graph, text: str, limit: int) -> list[str]:
    """The ids of the papers that share the most telling words with a text, best first."""
    if not (words := search_words(text)):
        return []
    _require_index(graph)
    query = " ".join(map(_phrase, words))
    return graph.read("search/best_papers", text=query, limit=limit)[0]["ids"]


def _matches(graph: Graph, reading: Reading, cluster: str | None, limit: int) -> list[str]:
    scope = {"years": list(reading.years), "cluster": cluster, "limit": limit}
    if not reading.words:
        return graph.read("search/by_year", **scope)[0]["ids"]
    _require_index(graph)
    query, names = _lucene_query(reading, _other_spellings(graph, reading.words)), reading.names
    hits = graph.read("search/papers", text=query, with_authors=bool(names), **scope)[0]
    return [
        paper
        for paper, authors in zip(hits["ids"], hits["authors"], strict=True)
        if all(any(map(name.matches, authors)) for name in names)
    ]


def _other_spellings(graph: Graph, words: Sequence[str]) -> dict[str, set[str]]:
    """For each word that is someone's name, how else their papers write its umlaut."""
    query = " ".join(f"authors:{_phrase(word)}" for word in words)
    people = graph.read("search/author_spellings", text=query, limit=SPELLING_PAPERS)[0]["people"]
    names = [set(words_of(" ".join(spellings))) for spellings in people]
    return {
        word: {
            other
            for name in names
            if plain in name
            for other in name - {plain}
            if without_umlauts(other) == without_umlauts(plain)
        }
        for word, plain in zip(words, map(fold, words), strict=True)
    }


def _lucene_query(reading: Reading, spellings: Mapping[str, set[str]]) -> str:
    """Every word is required. A title that has them in a row, or an author, ranks higher."""
    required = []
    for word in reading.words:
        others = (f"authors:{_phrase(other)}" for other in sorted(spellings[word]))
        required.append(f"+({' '.join([_phrase(word), *others])})")
    # Lucene cannot tell whose initial it is. This only narrows what `CitedName.matches` gets.
    initials = [f"+authors:{name.initials[0]}*" for name in reading.names]
    title = f"title:{_phrase(' '.join(reading.words))}^3"
    author = f"authors:{_phrase(reading.words[0])}^3"
    return " ".join([*required, *initials, title, author])


def _phrase(text: str) -> str:
    """Between quotes, only the quote and the backslash mean anything to Lucene."""
    return '"{}"'.format(text.replace("\\", " ").replace('"', " "))


def _require_index(graph: Graph) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    for percent in building(graph, "citeloom_paper_text", "search/create_index"):
        if time.monotonic() > deadline or counts(graph)["papers"] > WAITING_PAPERS:
            raise BusyError(
                f"The search index is being built, once: {percent:.0f}% is done. "
                "Search again in a minute. An id or a DOI works already."
            )
