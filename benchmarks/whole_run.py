"""A whole run, from reading to publishing, beside BERTopic: `python -m benchmarks.whole_run`.

Each side has been called once on other papers, so neither pays for imports or compilation.
"""

import time
from collections.abc import Callable

import numpy as np

from citeloom.clustering.scores import score_labels
from citeloom.graph.papers.corpus import PaperReader
from citeloom.graph.papers.text_vectors import delete_other_vectors
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.cluster import cluster, make_run
from citeloom.jobs.runs.settings import RunSettings

from .support.corpora import files, scratch_workspace
from .support.peers import bertopic

WARM_UP = 200  # Papers.


def measure(name: str, work: Callable[[], object]) -> object:
    started, used = time.perf_counter(), time.process_time()
    result = work()
    seconds, used = time.perf_counter() - started, time.process_time() - used
    print(f"{name:<48}{seconds:7.1f} s, {used:6.1f} CPU seconds of Python", flush=True)
    return result


def main() -> None:
    with scratch_workspace() as (_, graph):
        load(graph, files("cora-text"))
        reader = PaperReader(graph)
        corpus, classes = reader.corpus(), np.unique(reader.labels(), return_inverse=True)[1]
        make_run(graph, RunSettings(), papers=corpus.ids[:WARM_UP])
        delete_other_vectors(graph, ())
        measure("First run, encoding included", lambda: cluster(graph, clusters=7, fresh=True))
        for _ in range(3):
            measure("Rerun", lambda: cluster(graph))

    bertopic(corpus.subset(np.arange(WARM_UP)), 7, 0)
    scores = score_labels(classes, measure("BERTopic", lambda: bertopic(corpus, 7, 0)))
    print(f"BERTopic's accuracy/NMI: {100 * scores['accuracy']:.1f}/{100 * scores['nmi']:.1f}")


if __name__ == "__main__":
    main()
