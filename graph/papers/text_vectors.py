"""Sentence vectors, each stored once under its model and the hash of its text."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
from xxhash import xxh3_128_hexdigest

from ..connection import BATCH_ROWS, Graph

STORED_AS = "<f2"


def vector_key(model_digest: str, text: str) -> str:
    return f"{model_digest[:16]}:{xxh3_128_hexdigest(text.encode())}"


def read_vectors(graph: Graph, keys: Iterable[str]) -> dict[str, np.ndarray]:
    """The vectors of those keys that have one."""
    return {
        key: np.frombuffer(data, STORED_AS)
        for page in graph.read_pages("vectors/read", "keys", keys)
        for key, data in zip(page["keys"], page["vectors"], strict=True)
    }


def write_vectors(graph: Graph, vectors: Mapping[str, np.ndarray]) -> None:
    rows = ({"key": key, "data": v.astype(STORED_AS).tobytes()} for key, v in vectors.items())
    graph.write_batches("vectors/write", rows)


def count_vectors(graph: Graph) -> int:
    return graph.read("vectors/count")[0]["vectors"]


def delete_other_vectors(graph: Graph, kept: Collection[str]) -> None:
    after = ""
    while keys := graph.read("vectors/keys", after=after, limit=BATCH_ROWS)[0]["keys"]:
        graph.write_batches("vectors/delete", [key for key in keys if key not in kept])
        after = keys[-1]
