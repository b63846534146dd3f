"""Steadiness: `python -m benchmarks.stability [seeds growth theme replay]`."""

import sys
from itertools import combinations

import numpy as np
from threadpoolctl import threadpool_limits

from citeloom.clustering.auto import find_clusters
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.describe.mapping import gather_evidence
from citeloom.clustering.scores import score_labels
from citeloom.jobs.papers.load import load

from .support.corpora import files, load_corpus, scratch_workspace


def default_labels(
    corpus: Corpus, k: int | None, seed: int = 0, previous: np.ndarray | None = None
) -> np.ndarray:
    """The default method's clusters, without the names and the map."""
    with threadpool_limits(1):
        evidence = gather_evidence(corpus, ())
        return evidence.restore(find_clusters(evidence, k, seed, previous)[1])


def load_classes(name: str) -> tuple[Corpus, np.ndarray]:
    corpus, labels = load_corpus(name)
    return corpus, np.unique(labels, return_inverse=True)[1]


def nmi(classes: np.ndarray, labels: np.ndarray) -> float:
    return 100 * score_labels(classes, labels)["nmi"]


def kept(before: np.ndarray, after: np.ndarray) -> float:
    """The percentage of papers that keep their cluster, when clusters are matched one to one."""
    return 100 * score_labels(before, after)["accuracy"]


def grow(corpus: Corpus, old: np.ndarray, before: np.ndarray, k: int | None) -> np.ndarray:
    """A warm start, when the papers at `old` were in the clusters `before`."""
    previous = np.full(len(corpus), -1)
    previous[old] = before
    return default_labels(corpus, k, previous=previous)


def seeds() -> None:
    print("Corpus | K | Mean ARI between 5 seeds | ARI after a shuffle")
    for name in ("cora", "cora-text", "citeseer", "vis"):
        corpus, classes = load_classes(name)
        for k in (int(classes.max()) + 1, None):
            runs = [default_labels(corpus, k, seed) for seed in range(5)]
            agreement = np.mean([score_labels(a, b)["ari"] for a, b in combinations(runs, 2)])
            order = np.random.default_rng(0).permutation(len(corpus))
            shuffled = score_labels(runs[0][order], default_labels(corpus.subset(order), k))["ari"]
            print(f"{name} | {k or 'auto'} | {agreement:.2f} | {shuffled:.2f}")


def growth() -> None:
    print("5% more papers | K | Kept, warm | Kept, fresh | NMI, warm | NMI, fresh | Rerun moves")
    for name, k in (("cora-text", 7), ("cora-text", None), ("cora-23k", 70)):
        corpus, classes = load_classes(name)
        old = np.flatnonzero(np.random.default_rng(0).random(len(corpus)) < 1 / 1.05)
        before = default_labels(corpus.subset(old), k)
        warm, fresh = grow(corpus, old, before, k), default_labels(corpus, k)
        moved = np.sum(default_labels(corpus, k, previous=warm) != warm)
        figures = [kept(before, warm[old]), kept(before, fresh[old])]
        figures += [nmi(classes, warm), nmi(classes, fresh)]
        print(name, k or "auto", *(f"{value:.1f}" for value in figures), moved, sep=" | ")


def theme() -> None:
    print("Class added to Cora | K | Clusters | Its share in new clusters | Other papers kept")
    corpus, labels = load_corpus("cora-text")
    for name in sorted(set(labels)):
        added = np.array(labels) == name
        old = np.flatnonzero(~added)
        for k in (None, 7):
            before = default_labels(corpus.subset(old), k)
            after = grow(corpus, old, before, k)
            is_new = np.bincount(after, added) > np.bincount(after) / 2
            counts = f"{before.max() + 1} to {after.max() + 1}"
            shares = f"{100 * is_new[after[added]].mean():.0f} | {kept(before, after[old]):.0f}"
            print(name, k or "auto", counts, shares, sep=" | ")


def replay() -> None:
    print("VIS up to | Papers | Clusters, warm | fresh | Kept | NMI, warm | fresh | ", end="")
    print("Modularity, warm | fresh")
    corpus, classes = load_classes("vis")
    with scratch_workspace() as (_, graph):
        load(graph, files("vis"))
        with graph.session() as session:
            year_of = dict(session.run("MATCH (p:Paper) RETURN p.id, p.year").values())
    years = np.array([year_of[paper] for paper in corpus.ids])
    labels = np.full(len(corpus), -1)
    for year in np.unique(years):
        rows = np.flatnonzero(years <= year)
        so_far, before = corpus.subset(rows), labels[rows]
        runs = default_labels(so_far, None, previous=before), default_labels(so_far, None)
        labels[rows] = runs[0]
        share = f"{kept(before, runs[0]):.0f}" if before.max() >= 0 else ""
        row = [year, len(rows), *(run.max() + 1 for run in runs), share]
        row += [f"{nmi(classes[rows], run):.1f}" for run in runs]
        print(*row, *(f"{modularity(so_far, run):.3f}" for run in runs), sep=" | ")


def modularity(corpus: Corpus, labels: np.ndarray) -> float:
    """Of the citations. The tracks of VIS say little about topics, so this stands beside them."""
    first, second = (labels[ends] for ends in corpus.adjacency.nonzero())
    if not len(first):
        return 0
    return np.mean(first == second) - np.sum((np.bincount(first) / len(first)) ** 2)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (seeds, growth, theme, replay)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
        print()
