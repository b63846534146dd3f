"""Assigning 1% new papers to cora-23k against reclustering, in one warm process."""

from statistics import median

import numpy as np

from citeloom.graph.connection import Graph
from citeloom.graph.papers.corpus import PaperReader
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster, make_run
from citeloom.jobs.runs.settings import RunSettings

from .support.corpora import files, scratch_workspace
from .support.timing import timed

ROUNDS = 4  # Each with other papers. The first warms the process, and does not count.


def time_assigning(graph: Graph, papers: int) -> float:
    ids = np.random.default_rng(0).permutation(PaperReader(graph).ids).tolist()
    make_run(graph, RunSettings(), papers=ids[ROUNDS * papers :])
    with graph.session() as session:
        session.run("MATCH (p:Unassigned) REMOVE p:Unassigned").consume()
    times = []
    for start in range(0, ROUNDS * papers, papers):
        graph.write("runs/mark_unassigned", rows=ids[start : start + papers])
        times.append(timed(lambda: assign(graph)).seconds)
    return median(times[1:])


def main() -> None:
    with scratch_workspace() as (_, graph):
        load(graph, files("cora-23k"))
        papers = round(len(PaperReader(graph).ids) / 100)
        assigning = time_assigning(graph, papers)
        reclustering = timed(lambda: cluster(graph)).seconds
    print(f"Assigning {papers} papers: {assigning:.2f} s. Reclustering: {reclustering:.1f} s.")
    print(f"Assigning is {reclustering / assigning:.0f} times faster.")


if __name__ == "__main__":
    main()
