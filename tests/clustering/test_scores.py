import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix

from citeloom.clustering.scores import score_labels


def plain_f_score(classes, groups):
    labelled = set(np.flatnonzero(classes >= 0))
    total = 0
    for class_ in set(classes) - {-1}:
        members = set(np.flatnonzero(classes == class_))
        f = [2 * len(members & g) / (len(members) + len(g & labelled)) for g in groups]
        total += len(members) * max(f)
    return total / len(labelled)


def groups_of(labels, count):
    return [set(np.flatnonzero(labels == label)) for label in range(count)]


def with_merges(groups, merges):
    groups = list(groups)
    for left, right in merges[:, :2].astype(int):
        groups.append(groups[left] | groups[right])
    return groups


@pytest.mark.parametrize("seed", range(15))
def test_scores_equal_their_definitions(seed):
    rng = np.random.default_rng(seed)
    classes, k = rng.integers(-1, rng.integers(2, 7), 60), rng.integers(2, 9)
    labels = np.where(rng.random(60) < 0.5, classes % k, rng.integers(k, size=60))
    sublabels = 2 * labels + rng.integers(2, size=60)
    tree = linkage(rng.random((k, 2)))
    dendrogram = linkage(rng.normal(classes[:50, None], 0.7), "average")

    scores = score_labels(classes, labels, dendrogram)
    assert scores["f_score"] == pytest.approx(plain_f_score(classes, groups_of(labels, k)))
    nodes = with_merges(groups_of(np.arange(50), 50), dendrogram)
    assert scores["hierarchy_f_score"] == pytest.approx(plain_f_score(classes[:50], nodes))
    known = classes[classes >= 0], labels[classes >= 0]
    assert scores["nmi"] == pytest.approx(normalized_mutual_info_score(*known))
    assert scores["ari"] == pytest.approx(max(0, adjusted_rand_score(*known)))
    table = contingency_matrix(*known)
    right = table[linear_sum_assignment(table, maximize=True)].sum()
    assert scores["accuracy"] == pytest.approx(right / table.sum())
    assert all(0 <= score <= 1 for score in scores.values())

    scores = score_labels(classes, labels, tree=tree, sublabels=sublabels)
    nodes = with_merges(groups_of(labels, k), tree) + groups_of(sublabels, 2 * k)
    assert scores["hierarchy_f_score"] == pytest.approx(plain_f_score(classes, nodes))


def test_renamed_classes_score_one():
    scores = score_labels(np.array([0, 0, 1, 2, -1]), np.array([2, 2, 0, 1, 1]))
    assert list(scores) == ["f_score", "hierarchy_f_score", "accuracy", "nmi", "ari"]
    assert list(scores.values()) == pytest.approx([1] * 5)


def test_worse_than_chance_scores_zero():
    assert score_labels(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))["ari"] == 0


def test_no_classes_is_an_error():
    with pytest.raises(ValueError, match="No paper has a class"):
        score_labels(np.array([-1, -1]), np.array([0, 1]))
