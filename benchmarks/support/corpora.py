"""The corpora in ../shared, read through the real loaders, Neo4j and the sentence model."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from citeloom.clustering.corpus import Corpus
from citeloom.graph.connection import Graph
from citeloom.graph.papers.corpus import PaperReader
from citeloom.graph.server.local import LocalServer
from citeloom.graph.workspace import connect
from citeloom.jobs.meaning.choice import choose_model
from citeloom.jobs.meaning.vectors import load_encoder
from citeloom.jobs.papers.load import load
from citeloom.loaders.sentences.model_files import DEFAULT_DIGEST, DEFAULT_MODEL

SHARED = Path(__file__).resolve().parents[3] / "shared"
PATTERNS = {
    "cora": ["cora/cora.tgz"],
    "citeseer": ["citeseer/citeseer.tgz"],
    "cora-text": ["cora/cora.tgz", "cora/node_info.csv"],
    "cora-classify": ["cora/cora-classify-2708.tar.gz"],
    "cora-23k": ["cora-23k/*.csv.gz"],
    "vis": ["vis/*.csv"],
    "biomedical": ["biomedical/papers.csv.gz"],
    # Real exports, which have no classes.
    "capture": ["../exports/capture/savedrecs.zip"],
    "education": ["../exports/*/pair_datasci_edu_*"],
    "dermatology": ["../exports/*/pair_dermatology_*"],
    "magnetic": ["../exports/wos_plain/bit_patterned_media_500.txt"],
    "pubmed": ["../exports/medline/pybibx_pubmed.txt"],
}
COLUMNS = {"vis": {"label": "Conference"}}

os.environ.pop("CITELOOM_NEO4J_URI", None)  # A benchmark never touches a configured server.


def files(name: str) -> list[Path]:
    found = [
        path for pattern in PATTERNS[name] for path in sorted(SHARED.glob(f"corpora/{pattern}"))
    ]
    if not found:
        raise SystemExit(f"{name} is not in {SHARED}: see docs/quality.md for its source.")
    return found


@contextmanager
def scratch_workspace() -> Iterator[tuple[Path, Graph]]:
    """An empty workspace with a server of its own, both gone afterwards."""
    with tempfile.TemporaryDirectory(prefix="citeloom-") as name:
        try:
            with connect(name) as graph:
                yield Path(name), graph
        finally:
            LocalServer(Path(name)).stop()


@cache
def load_corpus(name: str) -> tuple[Corpus, list[str]]:
    """A corpus and its labels. `NAME/text` has no links, and `NAME/titles` only its titles."""
    name, _, part = name.partition("/")
    with scratch_workspace() as (_, graph):
        load(graph, files(name), columns=COLUMNS.get(name))
        reader = PaperReader(graph)
        corpus = reader.corpus()
        if part:
            abstracts = {"abstracts": corpus.abstracts} if part == "text" else {}
            corpus = Corpus.of(corpus.ids, titles=corpus.titles, **abstracts)
        corpus = choose_model(graph, None, DEFAULT_MODEL, fresh=True).meaning.add_to(corpus)
        return replace(corpus, meanings=replace(corpus.meanings, encode=encode)), reader.labels()


def encode(texts: Sequence[str]) -> np.ndarray:
    """The default model, with no database behind it."""
    encoder = load_encoder(DEFAULT_MODEL, DEFAULT_DIGEST)
    return np.array([encoder.encode(text) for text in texts], np.float32)
