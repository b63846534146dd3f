"""Small corpora with planted subjects, for the default method's tests."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from citeloom.clustering.corpus import Corpus
from citeloom.clustering.meanings import Meanings
from citeloom.clustering.scores import score_labels

EVERYTHING = ("text", "reference_titles", "citations", "references")


def planted(sizes=(60, 40, 20), seed=0, evidence=EVERYTHING, noise=0.15):
    """A corpus and its classes. A paper takes a `noise` share of everything from any subject."""
    rng = np.random.default_rng(seed)
    classes = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    n = len(classes)

    def subjects(count):
        anywhere = rng.integers(len(sizes), size=(n, count))
        return np.where(rng.random((n, count)) < noise, anywhere, classes[:, None])

    def texts(count):
        return [" ".join(f"s{s}w{rng.integers(20)}" for s in row) for row in subjects(count)]

    def ones(columns, width):
        rows = np.repeat(np.arange(n), columns.shape[1])
        matrix = csr_array((rows != columns.ravel(), (rows, columns.ravel())), (n, width))
        return csr_array(matrix > 0, dtype=np.float32)

    papers = [np.flatnonzero(classes == subject) for subject in range(len(sizes))]
    cited = np.array([[rng.choice(papers[s]) for s in row] for row in subjects(5)])
    works = n + 20 * subjects(8) + rng.integers(20, size=(n, 8))
    kinds = {
        "text": {"titles": texts(4), "abstracts": texts(12)},
        "words": {"words": [text.split() for text in texts(12)]},
        "reference_titles": {"reference_titles": list(zip(texts(5), texts(5), strict=True))},
        "citations": {"citations": ones(cited, n)},
        "references": {"references": ones(works, n + 20 * len(sizes))},
    }
    fields = {name: value for kind in evidence for name, value in kinds[kind].items()}
    return Corpus.of([f"p{row:04d}" for row in range(n)], **fields), classes


def accuracy(classes, labels):
    return score_labels(classes, labels)["accuracy"]


def with_meanings(corpus, classes, known=None, seed=0):
    """Give the `known` papers a vector: partly their subject's, and partly the whole field's.

    A paper of class -1 is from another field, and has neither part.
    """
    rng = np.random.default_rng(seed)
    axes = np.eye(32)
    vectors = (
        axes[classes] + np.outer(classes >= 0, axes[-2]) + rng.normal(0, 0.1, (len(corpus), 32))
    )
    if known is not None:
        vectors[~known] = 0
    return replace(corpus, meanings=Meanings.of(vectors))
