"""Tong's cluster vectors, rank condition and length search."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from citeloom.clustering.assignment.cs2cs import (
    cluster_vectors,
    compare,
    cut,
    dependent_clusters,
    search_length,
)

# Columns: social, network, database, web, wireless.
EXCERPT = csr_array(np.array([[1, 1, 0, 0, 0], [0, 0, 1, 0.6, 0], [0, 1, 0, 0, 0.8]], np.float32))


def social_network(vectors):
    paper = np.array([0, 1]), np.array([0.5, 0.5])
    return compare(*paper, vectors.T.toarray(), (2, 2), "brute", 1).similarities


def test_one_term_a_cluster_has_full_rank_but_cannot_place_the_social_network_paper():
    vectors = cluster_vectors(cut(EXCERPT, 1))
    assert dependent_clusters(vectors) == []
    assert social_network(vectors) == pytest.approx([0.5**0.5, 0, 0.5**0.5])


def test_two_terms_a_cluster_send_the_social_network_paper_to_the_first():
    assert social_network(cut(EXCERPT, 2)) == pytest.approx([1, 0, (0.5 / 1.64) ** 0.5])
    first, second, third = social_network(cluster_vectors(cut(EXCERPT, 2)))
    assert first > third > second == 0


def test_a_term_that_few_clusters_have_weighs_more():
    vectors = cluster_vectors(EXCERPT).toarray()
    assert vectors[0, 0] > vectors[0, 1]
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    ("sums", "alike"),
    [
        ([[1, 2, 0], [0, 0, 1], [0.3, 0.6, 0]], [0, 2]),
        ([[1, 0, 0], [0, 0, 1], [0, 1, 0], [0.7, 0.1, 0]], [0, 2, 3]),
        ([[1, 0], [0, 0]], [1]),
        ([[1, 2], [1, 2.1]], []),
    ],
)
def test_the_rank_check_names_the_clusters_that_depend_on_others(sums, alike):
    assert dependent_clusters(cluster_vectors(csr_array(np.array(sums, np.float32)))) == alike


@pytest.mark.parametrize(
    ("search", "tried", "best"),
    [
        ("exponential", [1, 2, 4, 8, 9, 11, 15], 8),
        ("linear", [1, 2, 4, 7, 11, 16, 17, 19], 16),
        ("brute", list(range(1, 21)), 5),
    ],
)
def test_the_step_grows_until_an_improvement_returns_it_to_one(search, tried, best):
    ratios = {5: 0.9, 8: 0.7, 16: 0.8}
    length, curve = search_length(lambda j: ratios.get(j, 0.5), 1, 20, search)
    assert curve == [(j, ratios.get(j, 0.5)) for j in tried]
    assert length == best


@pytest.mark.parametrize("top", [1, 2])
@pytest.mark.parametrize("seed", range(10))
def test_brute_force_matches_the_equations(seed, top):
    rng = np.random.default_rng(seed)
    clusters = cluster_vectors(csr_array(rng.random((4, 30)) ** 4)).toarray()
    paper = rng.random(30)

    def cosines(length):
        kept = paper * (paper >= np.sort(paper)[-length])
        return clusters @ kept / np.linalg.norm(kept)

    ratios = {j: sum(sorted(cosines(j))[-top:]) / sum(cosines(j)) for j in range(5, 26)}
    found = compare(np.arange(30), paper, clusters.T, (5, 25), "brute", top)
    assert dict(found.curve) == pytest.approx(ratios)
    assert found.length == max(ratios, key=ratios.get)
    assert found.similarities == pytest.approx(cosines(found.length))


def test_a_paper_shorter_than_the_range_is_compared_whole():
    found = compare(np.array([2, 3]), np.ones(2), EXCERPT.T.toarray(), (40, 150), "linear", 1)
    assert found.curve == [(2, 1.0)]
