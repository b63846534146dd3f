"""A whole run, from reading to publishing, beside BERTopic: `python -m benchmarks.whole_run`.

Each side's first call includes its imports and compilation. Later calls do not.
"""

from citeloom.clustering.auto import find_clusters
from citeloom.clustering.describe.mapping import gather_evidence
from citeloom.graph.papers.corpus import PaperReader
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.cluster import cluster

from .corpora import files, scratch_workspace
from .peers import bertopic
from .timing import command, show, timed


def main() -> None:
    with scratch_workspace() as (folder, graph):
        load(graph, files("cora-text"))
        show("Cora with text: first `citeloom cluster`", command(folder, "cluster", "-k", 7))
        show("  later, from Python", timed(lambda: cluster(graph, clusters=7, fresh=True), 3))
        # A corpus remembers its counted terms, so each repeat gets its own.
        corpora = [PaperReader(graph).corpus() for _ in range(4)]

    def alone() -> object:
        return find_clusters(gather_evidence(corpora.pop(), ()), 7, 0, None)

    show("  clustering alone, from the text", timed(alone, 3))
    for name in ("first", "later"):
        show(f"  BERTopic, {name} call", timed(lambda: bertopic(corpora[0], 7, 0)))


if __name__ == "__main__":
    main()
