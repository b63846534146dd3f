import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from citeloom.clustering.corpus import Corpus
from citeloom.clustering.linkage import average_linkage as blockwise
from citeloom.clustering.linkage.similarity import Similarity, word_vectors
from citeloom.clustering.thesis import (
    build_dendrogram,
    check_size,
    cluster_by_similarity,
    cluster_matrices,
)


def plain_similarity(words, citations, weight):
    """Equations 5.1 to 5.3, term by term."""
    n = len(words)
    lengths = np.linalg.norm(words, axis=1)
    content = words @ words.T / np.maximum(np.outer(lengths, lengths), 1e-300)
    linked = (citations + citations.T > 0) & ~np.eye(n, dtype=bool)
    around = [np.flatnonzero(linked[v]) if linked[v].any() else [v] for v in range(n)]
    one_way = np.array([content[:, around[w]].mean(axis=1) for w in range(n)])
    return weight * content + (1 - weight) * (one_way + one_way.T) / 2


def awkward_matrices(seed):
    """Few words, so many ties; with duplicates, empty papers, loners and a hub."""
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 150)
    words = (rng.random((n, rng.integers(1, 30))) < 0.2).astype(float)
    words[rng.random(n) < 0.2] = 0
    words[rng.random(n) < 0.3] = words[1]
    words[0, 0] = 1
    citations = rng.random((n, n)) < rng.choice([0, 0.005, 0.03])
    citations[rng.random(n) < rng.choice([0, 0.4]), 0] = True
    return words, citations, rng.choice([0, 0.3, 0.5, 1])


def assert_greedy(dendrogram, similarity):
    """Every merge joins a closest pair at its true distance, however ties are broken."""
    assert hierarchy.is_valid_linkage(dendrogram)
    n = len(similarity)
    means = dict(enumerate(np.eye(n)))
    sizes = [1] * n
    for left, right, height, size in dendrogram.tolist():
        rows = np.array(list(means.values()))
        closest = (rows @ similarity @ rows.T)[np.triu_indices(len(rows), 1)].max()
        a, b = means.pop(left), means.pop(right)
        assert 1 - height == pytest.approx(a @ similarity @ b, abs=1e-10)
        assert 1 - height == pytest.approx(closest, abs=1e-10)
        assert size == sizes[int(left)] + sizes[int(right)]
        means[len(sizes)] = (sizes[int(left)] * a + sizes[int(right)] * b) / size
        sizes.append(size)


@pytest.fixture(params=[0, 0.3, 1], ids=["rounds", "both", "dense"])
def average_linkage(request, monkeypatch):
    monkeypatch.setattr(blockwise, "DENSE_SHARE", request.param)
    return blockwise.average_linkage


@pytest.mark.parametrize("seed", range(10))
def test_similarity_equals_the_equations(seed):
    words, citations, weight = awkward_matrices(seed)
    columns = Similarity.of(words, citations, weight).to_papers(np.arange(len(words)))
    assert columns == pytest.approx(plain_similarity(words, citations, weight))


@pytest.mark.parametrize("seed", range(6))
def test_linkage_equals_scipys(average_linkage, seed):
    rng = np.random.default_rng(seed)
    words, citations = rng.random((300, 12)) ** 4 - seed % 2 * 0.2, rng.random((300, 300)) < 0.005
    distances = squareform(1 - plain_similarity(words, citations, 0.5), checks=False)
    expected = hierarchy.linkage(distances, "average")
    similarity = Similarity.of(words, citations)
    np.testing.assert_allclose(average_linkage(similarity), expected, atol=1e-10)
    np.testing.assert_allclose(build_dendrogram(similarity), expected, atol=1e-10)


@pytest.mark.parametrize("seed", range(15))
def test_linkage_is_greedy_among_ties(average_linkage, seed):
    words, citations, weight = awkward_matrices(seed)
    dendrogram = average_linkage(Similarity.of(words, citations, weight))
    assert_greedy(dendrogram, plain_similarity(words, citations, weight))


@pytest.mark.parametrize("linkage", ["ward", "centroid"])
def test_other_linkages_of_content_are_those_of_the_unit_vectors(linkage):
    words = np.random.default_rng(0).random((40, 6))
    expected = hierarchy.linkage(pdist(words / np.linalg.norm(words, axis=1)[:, None]), linkage)
    _, dendrogram = cluster_matrices(words, None, 3, similarity="content", linkage=linkage)
    np.testing.assert_allclose(dendrogram, expected, atol=1e-7)


@pytest.mark.parametrize("linkage", ["average", "ward", "centroid"])
@pytest.mark.parametrize("seed", range(8))
def test_the_cut_gives_exactly_k_clusters_from_the_largest(seed, linkage):
    words, citations, weight = awkward_matrices(seed)
    for k in {1, 2, len(words) // 7 + 1, len(words) // 2, len(words)}:
        labels, _ = cluster_matrices(words, citations, k, content_weight=weight, linkage=linkage)
        sizes = np.bincount(labels).tolist()
        assert len(sizes) == k and sizes[-1] > 0 and sizes == sorted(sizes, reverse=True)


def test_the_cut_attaches_a_crumb_to_its_most_similar_cluster():
    words = np.array([[1, 0, 1, 0]] * 20 + [[0, 1, 1, 0]] * 10 + [[0, 0.1, 0, 1]])
    labels, dendrogram = cluster_matrices(words, None, 2)
    assert 30 in dendrogram[-1, :2]
    assert labels.tolist() == [0] * 20 + [1] * 11


def test_the_vocabulary_rule():
    corpus = Corpus.of(
        list("abcd"),
        titles=["graph title", "Title", "The graph kernel", ""],
        abstracts=["The graph, the GRAPH and a tree", "the tree kernel once", " ", ""],
        words=[["w1"], [], [], ["w1"]],
    )
    graph_kernel_tree_w1 = [[1, 0, 1, 0], [0, 1, 1, 0], [1, 1, 0, 0], [0, 0, 0, 1]]
    assert word_vectors(corpus).toarray().tolist() == graph_kernel_tree_w1
    assert word_vectors(corpus, ["Tree"]).shape == (4, 3)


def test_corpora_of_one_and_two_papers():
    labels, dendrogram = cluster_by_similarity(Corpus.of(["a"]), 1)
    assert labels.tolist() == [0] and dendrogram.shape == (0, 4)
    labels, dendrogram = cluster_by_similarity(Corpus.of(["a", "b"], titles=["graph"] * 2), 2)
    assert labels.tolist() == [0, 1] and dendrogram.tolist() == [[0, 1, 0, 2]]


@pytest.mark.parametrize(
    ("titles", "options", "message"),
    [
        ([], {}, "no papers"),
        (["graph", "tree"], {}, "No two papers share a word"),
        (["graph"] * 2, {"clusters": 3}, "2 papers cannot form 3 clusters"),
        (["graph"] * 2, {"clusters": 0}, "cannot form 0 clusters"),
        (["graph"] * 2, {"content_weight": 1.5}, "weight is 1.5"),
        (["graph"] * 2, {"content_weight": float("nan")}, "weight is nan"),
        (["graph"] * 2, {"similarity": "cosine"}, "no similarity 'cosine'"),
        (["graph"] * 2, {"linkage": "single"}, "no linkage 'single'"),
    ],
)
def test_bad_values_are_named(titles, options, message):
    corpus = Corpus.of([str(i) for i in range(len(titles))], titles=titles)
    with pytest.raises(ValueError, match=message):
        cluster_by_similarity(corpus, **{"clusters": 1} | options)


@pytest.mark.parametrize(("papers", "linkage"), [(120_001, "average"), (25_001, "ward")])
def test_large_corpora_are_pointed_to_auto(papers, linkage):
    with pytest.raises(ValueError, match=f"there are {papers:,}. Use the method auto"):
        check_size(papers, linkage)
