import numpy as np
import pytest
from planted import accuracy, planted

from citeloom.clustering.auto import cluster_papers


def rerun(corpus, old, k):
    """The clusters of the `old` papers alone, and of all papers after a warm start."""
    before = cluster_papers(corpus.subset(np.flatnonzero(old)), k).labels
    previous = np.full(len(corpus), -1)
    previous[old] = before
    return before, cluster_papers(corpus, k, previous=previous).labels


@pytest.mark.parametrize("k", [None, 6])
@pytest.mark.parametrize("seed", range(2))
def test_with_no_new_papers_nothing_changes(seed, k):
    corpus, _ = planted(seed=seed, noise=0.7)
    fresh = cluster_papers(corpus, k).labels
    assert np.array_equal(cluster_papers(corpus, k, previous=fresh).labels, fresh)
    warm = rerun(corpus, np.arange(len(corpus)) < 80, k)[1]
    assert np.array_equal(cluster_papers(corpus, k, previous=warm).labels, warm)


def test_old_papers_stay_and_new_ones_join_them():
    corpus, classes = planted((90, 70, 60, 40), noise=0.45)
    old = np.arange(len(corpus)) % 20 > 0
    before, after = rerun(corpus, old, 4)
    assert np.mean(before == after[old]) > 0.97
    assert accuracy(classes, after) > 0.95


@pytest.mark.parametrize("k", [None, 4])
def test_a_new_subject_becomes_a_cluster(k):
    corpus, classes = planted((70, 60, 50, 40))
    assert accuracy(classes, rerun(corpus, classes != 3, k)[1]) > 0.97


@pytest.mark.parametrize("k", [None, 4])
def test_a_new_subject_that_was_assigned_to_old_clusters_is_taken_out(k):
    corpus, classes = planted((70, 60, 50, 40))
    previous = np.where(classes == 3, np.arange(len(corpus)) % 3, classes)
    labels = cluster_papers(corpus, k, previous=previous).labels
    assert np.mean(labels == classes) > 0.97


@pytest.mark.parametrize("count", [1, 9])
def test_a_fixed_number_holds_whatever_the_start(count):
    corpus, _ = planted()
    labels = cluster_papers(corpus, 3, previous=np.arange(len(corpus)) % count).labels
    assert set(labels) == {0, 1, 2}


def test_a_start_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="2 entries for 120 papers"):
        cluster_papers(planted()[0], previous=np.array([0, 1]))
