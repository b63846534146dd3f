"""The default method's fast steps, against plain versions."""

from itertools import combinations

import numpy as np
import pytest
from planted import accuracy, planted

from citeloom.clustering.arrays.kmeans import kmeans
from citeloom.clustering.arrays.vectors import nearest, unit
from citeloom.clustering.consensus.steadiness import in_words, measure_steadiness
from citeloom.clustering.consensus.voting import NATURAL, READABLE, Votes, merge
from citeloom.clustering.describe.mapping import gather_evidence
from citeloom.clustering.embedding import lookalikes
from citeloom.clustering.embedding.content import Content
from citeloom.clustering.embedding.subject_vectors import embed


@pytest.mark.parametrize(("seed", "lazy"), [(0, True), (1, True), (2, False)])
def test_smoothing_is_the_walk_on_the_formed_graph(seed, lazy, monkeypatch):
    monkeypatch.setattr("citeloom.clustering.embedding.links.FEWEST_WORKS", 1)
    links = embed(gather_evidence(planted((20, 15, 10), seed)[0], ())).links
    assert len(links.shared) > 1
    graph = (links.direct + sum(part.T @ part for part in links.shared)).toarray()
    assert np.allclose(graph, graph.T, atol=1e-6) and np.allclose(graph.diagonal(), 0, atol=1e-6)
    identity = np.eye(len(graph))
    scale = np.diag((graph.sum(axis=1) + 1) ** -0.5)
    walk = scale @ (graph + identity) @ scale + lazy * identity
    walk /= walk.sum(axis=1, keepdims=True)
    start = np.random.default_rng(seed).random((len(graph), 70), dtype=np.float32)
    expected = np.linalg.matrix_power(walk, 4) @ start
    assert np.allclose(np.vstack([*links.smooth(start, 4, lazy=lazy)]), expected, atol=1e-5)


@pytest.mark.parametrize("merging", [NATURAL, READABLE])
@pytest.mark.parametrize("seed", range(5))
def test_merging_matches_a_search_of_every_pair(seed, merging):
    rng = np.random.default_rng(seed)
    sums, sizes = rng.normal(size=(16, 5)), rng.random(16)

    def merit(pair):
        first, second = (sums[group].sum(axis=0) for group in pair)
        cosine = first @ second / np.linalg.norm(first) / np.linalg.norm(second)
        return cosine - merging.cost(*(sizes[group].sum() for group in pair))

    groups = [[piece] for piece in range(16)]
    while len(groups) > 4:
        first, second = max(combinations(groups, 2), key=merit)
        groups.remove(second)
        first += second
    found = merge(sums, sizes, 4, merging)
    assert {frozenset(np.flatnonzero(found == g)) for g in range(4)} == set(map(frozenset, groups))


def test_nearest_matches_a_full_sort():
    rng = np.random.default_rng(0)
    vectors, among = rng.normal(size=(600, 8)), rng.normal(size=(50, 8))
    expected = np.argsort(-vectors @ among.T, axis=1)[:, :3]
    assert np.array_equal(np.sort(nearest(vectors, among, 3)[0]), np.sort(expected))


@pytest.mark.parametrize("seed", range(5))
def test_kmeans_finds_separate_directions(seed):
    rng = np.random.default_rng(seed)
    classes = rng.integers(6, size=200)
    vectors = unit(np.eye(6)[classes] + rng.normal(0, 0.1, (200, 6)))
    assert accuracy(classes, kmeans(vectors, 6, rng, starts=4)) == 1


@pytest.mark.parametrize(("cell", "recall"), [(1000, 1), (40, 0.9)])
def test_lookalikes_are_the_nearest_others(cell, recall, monkeypatch):
    monkeypatch.setattr(lookalikes, "CELL", cell)
    rng = np.random.default_rng(0)
    content = unit(rng.normal(size=(600, 5))).astype(np.float32)
    content[0] = 0
    cosines = content @ content.T - 9 * np.eye(600)
    expected = np.argsort(-cosines, axis=1)[:, :5]
    places, values = lookalikes.lookalikes(Content(content, words=5), 5)
    assert not values[0].any()
    assert np.allclose(values[1:], np.take_along_axis(cosines, places, axis=1)[1:], atol=1e-5)
    assert np.mean([np.isin(places[row], expected[row]) for row in range(1, 600)]) >= recall


def test_steadiness_is_the_mean_best_jaccard_index():
    labels = np.array([0, 0, 1, 1, 2, 2, 3])
    ballots = np.array([[0, 0, 1, 1, 2, 2], [0, 0, 0, 1, 2, 2]])
    steadiness, blurs_into = measure_steadiness(Votes(3, np.arange(6), ballots), labels)
    assert steadiness == pytest.approx([(1 + 2 / 3) / 2, (1 + 1 / 2) / 2, 1, np.nan], nan_ok=True)
    assert blurs_into.tolist() == [1, 0, -1, -1]
    assert list(map(in_words, (0.9, 0.6, 0.3))) == ["firm", "fairly firm", "loose"]
