"""How often new papers land in their known class: `python -m benchmarks.assignment [CORPUS ...]`.

The classes are the clusters, and a random fifth of the papers is new. The model sees only the rest.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestCentroid

from citeloom.cli.common import print_table
from citeloom.clustering.assignment.learning import fit_arrays
from citeloom.clustering.assignment.model import Model
from citeloom.clustering.assignment.neighbourhood import Neighbourhood
from citeloom.clustering.assignment.options import Options, Search
from citeloom.clustering.assignment.placement import Batch, Decision
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.field_map import FieldMap, Name
from citeloom.clustering.text.paper_terms import paper_terms

from .support.corpora import load_corpus

SPLITS = 5
DEFAULT_CORPORA = ["cora-classify", "cora-23k", "biomedical"]


class Split:
    """A corpus with some papers new, and a model of the others."""

    def __init__(self, corpus: Corpus, classes: np.ndarray, new: np.ndarray) -> None:
        self.corpus, self.classes = corpus, classes
        self.new, self.old = np.flatnonzero(new), np.flatnonzero(~new)
        self.labels = np.full(len(corpus), -1)
        self.known, self.labels[self.old] = np.unique(classes[self.old], return_inverse=True)
        field_map = _bare_map(self.labels[self.old])
        self.model = Model.from_arrays(fit_arrays(corpus.subset(self.old), field_map))

    def decide(self, options: Options, cited_by: bool = True) -> list[Decision | None]:
        terms = paper_terms(self.corpus)
        terms = replace(terms, own=terms.own[self.new], cited=terms.cited[self.new])
        neighbourhood = Neighbourhood.within(self.corpus, self.new, self.labels, cited_by)
        meanings = self.corpus.meanings.subset(self.new)
        return Batch(self.model, terms, neighbourhood, options, meanings).decisions

    def accuracy(self, decisions: list[Decision | None]) -> float:
        """A paper left unassigned counts as wrong."""
        found = [self.known[decision.ranking[0][0]] if decision else -1 for decision in decisions]
        return 100 * np.mean(found == self.classes[self.new])

    def peer_accuracies(self) -> Iterator[tuple[str, float]]:
        """scikit-learn on the same words, reference terms included, and sentence vectors."""
        terms = paper_terms(self.corpus)
        words = self.model.vectors(terms.together(), terms.vocabulary)
        both = csr_array(hstack([words, self.corpus.meanings[:]], format="csr"))
        peers = {"nearest centroid, words": (NearestCentroid(), words)} | {
            f"logistic regression, words and vectors, C = {c}": (
                LogisticRegression(C=c, max_iter=300),
                both,
            )
            for c in (3, 10)  # The default C of 1 underfits rows of this length.
        }
        for name, (peer, vectors) in peers.items():
            peer.fit(vectors[self.old], self.classes[self.old])
            yield name, 100 * peer.score(vectors[self.new], self.classes[self.new])


def _bare_map(labels: np.ndarray) -> FieldMap:
    n, k = len(labels), labels.max() + 1
    none, zeros, names = np.full(n, -1), np.zeros(n), [Name("", [])] * k
    places, tree = np.zeros((n, 2)), np.zeros((k - 1, 4))
    return FieldMap(labels, zeros, none, zeros, none, none[:0], places, names, [], zeros[:k], tree)


def random_fifth(papers: int, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).permutation(papers) < papers // 5


def print_accuracy(corpus: Corpus, classes: np.ndarray) -> None:
    accuracies, lengths = defaultdict(list), defaultdict(list)
    for seed in range(SPLITS):
        split = Split(corpus, classes, random_fifth(len(corpus), seed))
        for name, cited_by in (("auto", True), ("auto, only the citations made", False)):
            accuracies[name].append(split.accuracy(split.decide(Options(), cited_by)))
        for search in get_args(Search):
            decisions, name = split.decide(Options("cs2cs", search=search)), f"cs2cs, {search}"
            accuracies[name].append(split.accuracy(decisions))
            lengths[name] += [len(decision.curve) for decision in decisions if decision]
        for name, accuracy in split.peer_accuracies():
            accuracies[name].append(accuracy)
    tried = {name: f"{np.mean(counts):.1f}" for name, counts in lengths.items()}
    rows = [
        (name, f"{np.mean(found):.2f}", f"{min(found):.1f} to {max(found):.1f}", tried.get(name))
        for name, found in accuracies.items()
    ]
    print_table(["Method", "Accuracy", "Splits", "Lengths tried"], rows)


def print_poor_fits(corpus: Corpus, classes: np.ndarray, names: np.ndarray) -> None:
    """Each class in turn is new altogether, beside a fifth of the others."""
    shares = []
    for held in range(len(names)):
        split = Split(corpus, classes, random_fifth(len(corpus), held) | (classes == held))
        strangers, row = classes[split.new] == held, []
        for options in (Options(), Options("cs2cs")):
            marked = np.array([bool(found and found.poor_fit) for found in split.decide(options)])
            row += [100 * marked[strangers].mean(), 100 * marked[~strangers].mean()]
        shares.append(row)
    rows = zip([*names, "Mean"], [*shares, np.mean(shares, axis=0)], strict=True)
    print_table(
        ["Class held out", "auto: % poor fits", "of the others", "cs2cs", "of the others"],
        [(name, *(f"{share:.0f}" for share in row)) for name, row in rows],
    )


def main(names: list[str]) -> None:
    for name in names:
        corpus, labels = load_corpus(name)
        labelled = np.flatnonzero(list(map(bool, labels)))
        corpus = corpus.subset(labelled)
        class_names, classes = np.unique(np.array(labels)[labelled], return_inverse=True)
        print(f"\n{name}: {len(corpus):,} papers, {len(class_names)} classes, {SPLITS} splits\n")
        print_accuracy(corpus, classes)
        if len(class_names) <= 10:
            print()
            print_poor_fits(corpus, classes, class_names)


if __name__ == "__main__":
    main(sys.argv[1:] or DEFAULT_CORPORA)
