"""How well names stand for their topics: `python -m benchmarks.names [CORPUS ...]`.

A second sentence model, which citeloom never uses, gives each paper to its nearest name. The score
is how often that is its own topic's. BERTopic names the same clusters, with as many words for each.
It needs the packages in peers.txt.
"""

import sys
from dataclasses import replace

import numpy as np

from citeloom.cli.common import print_table
from citeloom.clustering.auto import cluster_papers
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.describe.names import name_clusters
from citeloom.clustering.meanings import Meanings

from .support.corpora import load_corpus
from .support.peers import bertopic_terms, texts

CORPORA = ["capture", "education", "dermatology", "magnetic", "pubmed"]
JUDGE = "sentence-transformers/all-mpnet-base-v2"
JUDGED = 250  # Papers of each corpus.


def all_names(corpus: Corpus) -> tuple[np.ndarray, dict[str, list[str]]]:
    """The papers' clusters, and the names that each method gives those."""
    found = cluster_papers(corpus)
    labels, ours = found.labels, [name.name for name in found.names]
    plain, none = replace(corpus, meanings=Meanings.none(len(corpus))), np.full(len(corpus), -1)
    by_words = name_clusters(plain, np.arange(len(corpus)), labels, none, none[:0], ())[0]
    names = {"citeloom": ours, "citeloom without a model": [name.name for name in by_words]}
    for method, terms in bertopic_terms(corpus, labels).items():
        names[method] = [", ".join(t[: len(n.split())]) for t, n in zip(terms, ours, strict=True)]
    return labels, names


def main(corpora: list[str]) -> None:
    from sentence_transformers import SentenceTransformer

    judge = SentenceTransformer(JUDGE)
    judge.max_seq_length = 128
    scores: dict[str, list[float]] = {}
    for corpus in (load_corpus(name)[0] for name in corpora):
        labels, names = all_names(corpus)
        rows = np.random.default_rng(0).permutation(len(corpus))[:JUDGED]
        papers = judge.encode(texts(corpus.subset(rows)))
        for method, written in names.items():
            nearest = (papers @ judge.encode(written).T).argmax(axis=1)
            scores.setdefault(method, []).append(100 * np.mean(nearest == labels[rows]))
    print_table(
        ["% nearest their topic's name", *corpora, "Mean"],
        [(method, *(f"{s:.1f}" for s in [*row, np.mean(row)])) for method, row in scores.items()],
    )


if __name__ == "__main__":
    main(sys.argv[1:] or CORPORA)
