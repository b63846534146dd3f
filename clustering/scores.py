"""How well clusters match known classes: Larsen and Aone's F-score, accuracy, NMI and ARI."""

from collections import Counter

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from ..core.errors import BadValueError


def score_labels(
    classes: np.ndarray,
    labels: np.ndarray,
    dendrogram: np.ndarray | None = None,
    *,
    tree: np.ndarray | None = None,
    sublabels: np.ndarray | None = None,
) -> dict[str, float]:
    """Five scores from 0 to 1 for the clusters in `labels`. Papers of class -1 are left out.

    The hierarchy is `dendrogram`, a scipy linkage of the first `len(dendrogram) + 1` papers.
    Without one it is the clusters, their linkage `tree`, and the subclusters in `sublabels`.
    A label of -1 counts as one more cluster.
    """
    # Imported here because it is slow to import, and most runs have no classes to score.
    from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

    classes, labels = np.asarray(classes), np.asarray(labels)
    if len(classes) != len(labels):
        raise BadValueError(f"There are {len(classes)} classes for {len(labels)} papers.")
    if not (classes >= 0).any():
        raise BadValueError("No paper has a class to score against.")
    counts = _counts(classes, labels + 1)
    if dendrogram is None:
        hierarchy = _cluster_hierarchy_f_score(classes, labels, tree, sublabels)
    else:
        leaves = np.arange(len(dendrogram) + 1)
        leaf_counts = _counts(classes[leaves], leaves)
        hierarchy = _weighted(_best_in_tree(leaf_counts, dendrogram), leaf_counts)
    known = classes[classes >= 0], labels[classes >= 0]
    return {
        "f_score": _weighted(_best_f(counts), counts),
        "hierarchy_f_score": hierarchy,
        "accuracy": _accuracy(counts),
        "nmi": min(float(normalized_mutual_info_score(*known)), 1.0),
        "ari": max(float(adjusted_rand_score(*known)), 0.0),
    }


def _counts(classes: np.ndarray, groups: np.ndarray, at_least: int = 0) -> csr_array:
    """groups × classes: how many papers of each class each group has."""
    known = classes >= 0
    shape = (max(int(groups.max()) + 1, at_least), max(int(classes.max()) + 1, 1))
    return csr_array((np.ones(known.sum()), (groups[known], classes[known])), shape=shape)


def _best_f(counts: csr_array) -> np.ndarray:
    """Each class's best F over the groups."""
    cells = counts.tocoo()
    f = 2 * cells.data / (counts.sum(axis=1)[cells.row] + counts.sum(axis=0)[cells.col])
    best = np.zeros(counts.shape[1])
    np.maximum.at(best, cells.col, f)
    return best


def _best_in_tree(counts: csr_array, linkage: np.ndarray) -> np.ndarray:
    """Each class's best F over the nodes of a linkage whose leaves are the groups."""
    best = _best_f(counts).tolist()
    class_sizes, sizes = counts.sum(axis=0).tolist(), counts.sum(axis=1).tolist()
    nodes = {leaf: Counter[int]() for leaf in range(counts.shape[0])}
    cells = counts.tocoo()
    for leaf, class_, count in np.column_stack([*cells.coords, cells.data]).astype(int).tolist():
        nodes[leaf][class_] = count
    for left, right in linkage[:, :2].astype(int).tolist():
        smaller, merged = sorted((nodes.pop(left), nodes.pop(right)), key=len)
        merged.update(smaller)
        nodes[len(sizes)] = merged
        sizes.append(sizes[left] + sizes[right])
        for class_ in smaller:  # Only a class on both sides can gain from a merge.
            best[class_] = max(best[class_], 2 * merged[class_] / (sizes[-1] + class_sizes[class_]))
    return np.array(best)


def _cluster_hierarchy_f_score(
    classes: np.ndarray, labels: np.ndarray, tree: np.ndarray | None, sublabels: np.ndarray | None
) -> float:
    merges = np.empty((0, 4)) if tree is None else np.reshape(tree, (-1, 4)).copy()
    merges[:, :2] += 1  # Row 0 of the counts holds the papers with no cluster.
    counts = _counts(classes, labels + 1, at_least=len(merges) + 2)
    best = _best_in_tree(counts, merges)
    if sublabels is not None:
        # A paper with no subcluster stands alone, so that such papers form no group.
        alone = np.max(sublabels) + 1 + np.arange(len(labels))
        groups = np.where(np.asarray(sublabels) < 0, alone, sublabels)
        best = np.maximum(best, _best_f(_counts(classes, groups)))
    return _weighted(best, counts)


def _weighted(best: np.ndarray, counts: csr_array) -> float:
    return float(best @ counts.sum(axis=0) / max(counts.sum(), 1))


def _accuracy(counts: csr_array) -> float:
    """The share of papers that the best one-to-one matching of clusters to classes gets right."""
    # The solver must match every cluster, so each gets a spare class. Zero would mean no edge.
    weights = counts.copy()
    weights.data += 1
    options = csr_array(sparse.hstack([weights, sparse.eye_array(counts.shape[0])]))
    rows, columns = min_weight_full_bipartite_matching(options, maximize=True)
    return float((options[rows, columns] - 1).sum() / counts.sum())
