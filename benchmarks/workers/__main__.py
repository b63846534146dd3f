"""A first `cluster` with one Dask worker and with two, each of one thread. Every text is encoded.

python -m benchmarks.workers [FILE ...]

The default is `capture`. The workers are already running, and the command starts afresh each time.
"""

import sys
import time
from pathlib import Path

from distributed import Client, LocalCluster

from citeloom.graph.connection import Graph
from citeloom.graph.papers.text_vectors import delete_other_vectors
from citeloom.jobs.meaning.vectors import load_encoder
from citeloom.jobs.papers.load import load
from citeloom.loaders.sentences.model_files import DEFAULT_DIGEST, DEFAULT_MODEL

from ..support.corpora import files, scratch_workspace
from ..support.timing import Cost, command, show


def first_run(folder: Path, graph: Graph, dask: Client, model: str) -> Cost:
    delete_other_vectors(graph, ())
    return command(folder, "cluster", "--fresh", "--model", model, "--dask", dask.scheduler.address)


def main() -> None:
    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        scratch_workspace() as (folder, graph),
        LocalCluster(n_workers=2, **settings) as cluster,
        Client(cluster, set_as_default=False) as dask,
    ):
        load(graph, list(map(Path, sys.argv[1:])) or files("capture"))
        first_run(folder, graph, dask, "none")  # Warms up Neo4j and the workers.
        dask.run(lambda: bool(load_encoder(DEFAULT_MODEL, DEFAULT_DIGEST)))
        two = first_run(folder, graph, dask, DEFAULT_MODEL)
        show("Two workers", two)
        cluster.scale(1)
        while len(dask.nthreads()) > 1:
            time.sleep(0.1)
        one = first_run(folder, graph, dask, DEFAULT_MODEL)
        show("One worker", one)
    print(f"Two are {one.seconds / two.seconds:.2f} times as fast.")


if __name__ == "__main__":
    main()
