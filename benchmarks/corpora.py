"""The labelled corpora in ../shared, read through the real loaders and Neo4j."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from citeloom.clustering.corpus import Corpus
from citeloom.graph.connection import Graph
from citeloom.graph.papers.corpus import PaperReader
from citeloom.graph.server.local import LocalServer
from citeloom.graph.workspace import connect
from citeloom.jobs.papers.load import load

SHARED = Path(__file__).resolve().parents[2] / "shared"
PATTERNS = {
    "cora": ["cora/cora.tgz"],
    "citeseer": ["citeseer/citeseer.tgz"],
    "cora-text": ["cora/cora.tgz", "cora/node_info.csv"],
    "cora-classify": ["cora/cora-classify-2708.tar.gz"],
    "cora-23k": ["cora-23k/*.csv.gz"],
    "vis": ["vis/*.csv"],
}
COLUMNS = {"vis": {"label": "Conference"}}

os.environ.pop("CITELOOM_NEO4J_URI", None)  # A benchmark never touches a configured server.


def files(name: str) -> list[Path]:
    found = [
        path for pattern in PATTERNS[name] for path in sorted(SHARED.glob(f"corpora/{pattern}"))
    ]
    if not found:
        raise SystemExit(f"{name} is not in {SHARED}: see docs/benchmarks.md for its source.")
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
    """A corpus and its labels."""
    with scratch_workspace() as (_, graph):
        load(graph, files(name), columns=COLUMNS.get(name))
        reader = PaperReader(graph)
        return reader.corpus(), reader.labels()
