"""A run's sentence model at work: it encodes each text once, and recalls the vector after that."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Any, Self

import numpy as np

from ...clustering.arrays.vectors import blocks
from ...clustering.corpus import Corpus, Page
from ...clustering.meanings import Meanings
from ...core.progress import log, stage
from ...core.workers import in_threads
from ...graph.connection import Graph, batches
from ...graph.handle import GraphHandle
from ...graph.lease import holds_lease
from ...graph.papers.text_vectors import (
    count_vectors,
    delete_other_vectors,
    read_vectors,
    vector_key,
    write_vectors,
)
from ...loaders.sentences.encoder import Encoder
from ...loaders.sentences.model_files import DEFAULT_DIGEST, ModelUnavailableError, find_model
from .english import is_english

ENCODED_PAPERS = 50_000  # A larger corpus has a sample encoded, and the rest predicted from words.
CHARACTERS = 1_200  # More than the model reads of a text.
# A task's vectors are stored together, so an interrupted job keeps those of the tasks that ended.
PAPERS_A_TASK, PHRASES_A_TASK = 40, 100
ANNOUNCED = 500  # Fewer texts than this are encoded with no progress shown.
SPARE_VECTORS = 20_000

Texts = Callable[[], list[str]]
"""Gives some texts. It can be sent to a worker."""


class Meaning:
    """A model, known by its name and digest, or no model. It is loaded only for a new text."""

    def __init__(self, graph: Graph, name: str | None = None, digest: str = "") -> None:
        self._graph, self.name, self.digest = graph, name, digest
        self._used: set[str] = set()

    @classmethod
    def of_run(cls, graph: Graph, run: Mapping[str, Any] | None) -> Self:
        if not run or not run.get("model"):
            return cls(graph)
        return cls(graph, run["model"], run["model_digest"])

    def add_to(self, corpus: Corpus, most_new: int | None = None) -> Corpus:
        """The corpus with its `meanings`. At most `most_new` papers are encoded for it."""
        if not self.name:
            return corpus
        pages = (_paper_texts(corpus, rows) for rows in corpus.page_rows())
        keys = np.concatenate([np.empty(0, bytes), *in_threads(_keys, pages, self.digest)])
        row_of = _sample(keys)
        found = self._recall(list(row_of))
        new = np.array([row for key, row in row_of.items() if key not in found], np.int64)
        tasks = (_paper_texts(corpus, new[part]) for part in blocks(len(new), PAPERS_A_TASK))
        # The default model reads only English. Any other is trusted with every text.
        encoded = self._encode(tasks, len(new), only_english=self.digest == DEFAULT_DIGEST)
        with closing(encoded):
            found |= islice(encoded, most_new)
        known = sorted(found)
        vectors = np.stack([found[key] for key in known]) if found else np.empty((0, 0))
        places = _places(keys, np.array(known, bytes))
        return replace(corpus, meanings=Meanings(places, vectors, self.encode))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text, in any language. The rows are empty if the model cannot be had."""
        texts = [_tidy(text) for text in texts]
        keys = [vector_key(self.digest, text) for text in texts]
        found = self._recall(keys) if self.name else {}
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in found}
        tasks = (partial(list, some) for some in batches(new.values(), PHRASES_A_TASK))
        found |= self._encode(tasks, len(new), only_english=False)
        if not keys or any(key not in found for key in keys):
            return np.empty((len(keys), 0), np.float32)
        return np.array([found[key] for key in keys], np.float32)

    def forget_unused(self) -> None:
        """After a whole run: delete the vectors that it did not use, once they are the most."""
        if self._used and count_vectors(self._graph) > 2 * len(self._used) + SPARE_VECTORS:
            delete_other_vectors(self._graph, self._used)

    def _recall(self, keys: Sequence[str]) -> dict[str, np.ndarray]:
        self._used.update(keys)
        return read_vectors(self._graph, keys)

    def _encode(
        self, tasks: Iterable[Texts], count: int, *, only_english: bool
    ) -> Generator[tuple[str, np.ndarray]]:
        """The keys and vectors of `count` texts, which are also stored if this is a writing job."""
        if not count or not self._encoder:
            return
        database = GraphHandle(self._graph) if holds_lease(self._graph) else None
        shared = self.name, self.digest, only_english, database
        progress = stage(f"Reading {count:,} texts for their meaning", count)
        with progress if count > ANNOUNCED else nullcontext(lambda _: None) as advance:
            for done, vectors in in_threads(_encode_texts, tasks, *shared):
                advance(done)
                yield from vectors.items()

    @cached_property
    def _encoder(self) -> Encoder | None:
        if not self.name:
            return None
        try:
            return load_encoder(self.name, self.digest)
        except ModelUnavailableError as error:
            log.warning("%s New texts are judged by their words and links alone.", error)
            return None


@lru_cache(maxsize=1)
def load_encoder(name: str, digest: str) -> Encoder:
    files = find_model(name)
    if files.digest != digest:
        raise ModelUnavailableError(
            f"The sentence model {name} has changed since the run was made."
        )
    return Encoder(files)


def _encode_texts(
    read: Texts, name: str, digest: str, only_english: bool, database: GraphHandle | None
) -> tuple[int, dict[str, np.ndarray]]:
    """How many texts there were, and the vectors by key."""
    texts, encoder = read(), load_encoder(name, digest)
    readable = (t for t in texts if not only_english or is_english(t, encoder.count_tokens))
    vectors = {vector_key(digest, text): encoder.encode(text) for text in readable}
    if database and vectors:
        with database.open() as graph:
            write_vectors(graph, vectors)
    return len(texts), vectors


def _keys(read: Texts, digest: str) -> np.ndarray:
    """As bytes, which are empty for a paper with no text."""
    return np.array([text and vector_key(digest, text) for text in read()], bytes)


def _sample(keys: np.ndarray) -> dict[str, int]:
    """The keys to encode, with a row that has each.

    The lowest hashes are a fair sample, and nearly the same one after the corpus has grown.
    """
    distinct, rows = np.unique(keys, return_index=True)
    return {keys.item(row).decode(): row for row in rows[distinct != b""][:ENCODED_PAPERS].tolist()}


def _places(keys: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each key's place among the sorted `known` ones, or -1."""
    places = known.searchsorted(keys)
    return np.where(known.searchsorted(keys, "right") > places, places, -1)


def _paper_texts(corpus: Corpus, rows: np.ndarray) -> Texts:
    return partial(_read_papers, corpus.page(rows, "titles", "abstracts", "keywords"))


def _read_papers(page: Page) -> list[str]:
    read = page()
    return list(map(_text, read["titles"], read["abstracts"], read["keywords"]))


def paper_text(corpus: Corpus, row: int) -> str:
    return _text(corpus.titles[row], corpus.abstracts[row], corpus.keywords[row])


def _text(title: str, abstract: str, keywords: Sequence[str]) -> str:
    """What the model is given. It reaches the keywords only after a short abstract."""
    return _tidy(". ".join(filter(None, [title.rstrip(". "), abstract, ", ".join(keywords)])))


def _tidy(text: str) -> str:
    return text[:CHARACTERS].encode(errors="replace").decode().strip()
