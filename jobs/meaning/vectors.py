"""A run's sentence model at work: it encodes each text once, and recalls the vector after that."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, Self

import numpy as np

from ...clustering.corpus import Corpus
from ...clustering.meanings import Meanings
from ...core.progress import log, stage
from ...core.workers import in_threads
from ...graph.connection import Graph, batches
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
BATCH = 500  # Texts that are stored together. An interrupted job keeps the batches that it ended.
TASK = 20  # Texts that one thread or worker encodes at a time.
SPARE_VECTORS = 20_000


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
        keys = [self._key(paper_text(corpus, row)) for row in range(len(corpus))]
        row_of = {key: row for row, key in enumerate(keys) if key}
        # The lowest hashes are a fair sample, and nearly the same one after the corpus has grown.
        sample = sorted(row_of)[:ENCODED_PAPERS]
        found = self._recall(sample)
        new = {key: paper_text(corpus, row_of[key]) for key in sample if key not in found}
        found |= self._encode(dict(list(self._readable(new).items())[:most_new]))
        place_of = {key: place for place, key in enumerate(sorted(found))}
        places = np.array([place_of.get(key, -1) for key in keys], np.int64)
        vectors = np.stack([found[key] for key in place_of]) if found else np.empty((0, 0))
        return replace(corpus, meanings=Meanings(places, vectors, self.encode))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text, in any language. The rows are empty if the model cannot be had."""
        texts = [_tidy(text) for text in texts]
        keys = [vector_key(self.digest, text) for text in texts]
        found = self._recall(keys) if self.name else {}
        found |= self._encode({k: t for k, t in zip(keys, texts, strict=True) if k not in found})
        if not keys or any(key not in found for key in keys):
            return np.empty((len(keys), 0), np.float32)
        return np.array([found[key] for key in keys], np.float32)

    def forget_unused(self) -> None:
        """After a whole run: delete the vectors that it did not use, once they are the most."""
        if self._used and count_vectors(self._graph) > 2 * len(self._used) + SPARE_VECTORS:
            delete_other_vectors(self._graph, self._used)

    def _key(self, text: str) -> str:
        return text and vector_key(self.digest, text)

    def _recall(self, keys: Sequence[str]) -> dict[str, np.ndarray]:
        self._used.update(keys)
        return read_vectors(self._graph, keys)

    def _readable(self, texts: dict[str, str]) -> dict[str, str]:
        """The default model reads only English. Any other is trusted with every text."""
        if not texts or self.digest != DEFAULT_DIGEST or not (encoder := self._encoder):
            return texts
        return {key: text for key, text in texts.items() if is_english(text, encoder.count_tokens)}

    def _encode(self, texts: dict[str, str]) -> dict[str, np.ndarray]:
        """Their vectors by key, which are also stored if this is a writing job."""
        if not texts or not self._encoder:
            return {}
        found: dict[str, np.ndarray] = {}
        progress = stage(f"Reading {len(texts):,} texts for their meaning", len(texts))
        with progress if len(texts) > BATCH else nullcontext(lambda _: None) as advance:
            tasks = in_threads(_encode_all, batches(texts.values(), TASK), self.name, self.digest)
            for pairs in batches(zip(texts, chain.from_iterable(tasks), strict=True), BATCH):
                batch = dict(pairs)
                if holds_lease(self._graph):
                    write_vectors(self._graph, batch)
                found |= batch
                advance(len(batch))
        return found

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


def _encode_all(texts: list[str], name: str, digest: str) -> list[np.ndarray]:
    return list(map(load_encoder(name, digest).encode, texts))


def paper_text(corpus: Corpus, row: int) -> str:
    """What the model is given. It reaches the keywords only after a short abstract."""
    parts = corpus.titles[row].rstrip(". "), corpus.abstracts[row], ", ".join(corpus.keywords[row])
    return _tidy(". ".join(filter(None, parts)))


def _tidy(text: str) -> str:
    return text[:CHARACTERS].encode(errors="replace").decode().strip()
