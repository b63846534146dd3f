from dataclasses import replace

import numpy as np
import pytest
from planted import EVERYTHING, accuracy, planted, with_meanings
from scipy.cluster.hierarchy import is_valid_linkage
from scipy.sparse import csr_array, diags_array

from citeloom.clustering.assignment.learning import fit_model
from citeloom.clustering.auto import cluster_graph, cluster_papers
from citeloom.clustering.consensus import voting
from citeloom.clustering.consensus.partition import readable_number
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.corrections.examples import word_similarities
from citeloom.clustering.describe.mapping import map_partition
from citeloom.clustering.embedding import content, lookalikes
from citeloom.clustering.text.counting import count_terms
from citeloom.core.kept_arrays import keep_sparse


def check_contract(found, n):
    k = len(found.names)
    assert set(found.labels) - {-1} == set(range(k))
    assert found.positions.shape == (n, 2) and np.isfinite(found.positions).all()
    assert np.all((found.second_scores >= 0) & (found.second_scores <= 1))
    assert np.all(found.scores <= 1)
    assert not np.any((found.second_labels == found.labels) & (found.labels >= 0))
    assert found.cohesion.shape == (k,) and np.all((found.cohesion >= 0) & (found.cohesion <= 1))
    inside = found.sublabels >= 0
    assert np.array_equal(found.subcluster_parents[found.sublabels[inside]], found.labels[inside])
    assert set(found.sublabels[inside]) == set(range(len(found.subcluster_names)))
    assert found.tree.shape == (max(k - 1, 0), 4)
    assert k < 2 or is_valid_linkage(found.tree)
    names = [name.name for name in found.names + found.subcluster_names if name.name]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("evidence", [EVERYTHING, ("words",), *[(kind,) for kind in EVERYTHING]])
def test_any_one_kind_of_evidence_is_enough(evidence):
    corpus, classes = planted(evidence=evidence)
    found = cluster_papers(corpus, 3)
    check_contract(found, len(corpus))
    assert accuracy(classes, found.labels) > 0.9
    assert all(bool(name.terms) == ("text" in evidence) for name in found.names)


def test_papers_with_only_text_and_papers_with_only_links_are_placed():
    corpus, classes = planted(evidence=("text", "citations"))
    kind = np.arange(len(corpus)) % 4
    linked = diags_array((kind != 0).astype(np.float32))
    corpus = replace(
        corpus,
        citations=csr_array(linked @ corpus.citations @ linked),
        titles=list(np.where(kind == 1, "", corpus.titles)),
        abstracts=list(np.where(kind == 1, "", corpus.abstracts)),
    )
    assert accuracy(classes, cluster_papers(corpus, 3).labels) > 0.93


def test_very_unequal_subjects_are_found_and_the_smallest_is_not_divided():
    corpus, classes = planted((300, 40, 25, 15))
    found = cluster_papers(corpus, 4)
    assert accuracy(classes, found.labels) > 0.98
    assert set(found.subcluster_parents) == {0, 1, 2}


def test_it_finds_the_number_of_distinct_subjects():
    corpus, classes = planted((60, 50, 50, 40, 40))
    assert accuracy(classes, cluster_papers(corpus).labels) > 0.98


def test_the_readable_number_grows_to_forty():
    assert [readable_number(n) for n in (1, 100, 1000, 10_000, 10**6)] == [1, 6, 11, 19, 40]


@pytest.mark.parametrize("k", [1, 2, 17, 255, 260])
def test_there_are_exactly_k(k):
    found = cluster_papers(planted((130, 130))[0], k)
    check_contract(found, 260)
    assert len(found.names) == k


@pytest.mark.parametrize("title", ["", "the same words"])
@pytest.mark.parametrize("n", [0, 1, 2, 3, 12])
def test_tiny_empty_and_duplicate_papers(n, title):
    corpus = Corpus.of([str(row) for row in range(n)], titles=[title] * n)
    automatic = cluster_papers(corpus)
    check_contract(automatic, n)
    assert len(automatic.names) == min(n, 1)
    if n:
        assert sorted(cluster_papers(corpus, n).labels) == list(range(n))


@pytest.mark.parametrize(("k", "message"), [(0, "is 0"), (121, "120 papers cannot make 121")])
def test_an_impossible_number_is_refused(k, message):
    with pytest.raises(ValueError, match=message):
        cluster_papers(planted()[0], k)


@pytest.mark.parametrize("evidence", [EVERYTHING, ("citations",), ("references",)])
def test_order_and_threads_change_nothing(evidence, monkeypatch):
    corpus, _ = planted(noise=0.8, evidence=evidence)
    first = cluster_papers(corpus, 7)
    order = np.random.default_rng(1).permutation(len(corpus))
    shuffled = corpus.subset(order)
    monkeypatch.setattr("citeloom.core.workers.CORES", 5)
    second = cluster_papers(replace(shuffled, references=shuffled.references[:, ::-1]), 7)
    assert np.array_equal(first.labels[order], second.labels)
    assert np.array_equal(first.positions[order], second.positions)
    assert first.names == second.names


def test_scratch_files_and_small_blocks_change_only_the_rounding(monkeypatch):
    def run():
        corpus, classes = planted((150, 100, 50), noise=0.5)
        meanings = with_meanings(corpus, classes).meanings
        places = np.where(np.arange(300) % 3, meanings.places, -1)
        references = keep_sparse([corpus.references], corpus.references.shape[1])
        corpus = replace(corpus, references=references, meanings=replace(meanings, places=places))
        found = cluster_papers(corpus, 3, previous=np.where(places < 0, -1, classes))
        return found, fit_model(corpus, found), word_similarities(corpus, "s1w3 s1w4")

    first, first_model, first_similarities = run()
    for name, value in {
        "core.scratch.IN_MEMORY": 100,
        "clustering.corpus.PAGE": 70,
        "clustering.arrays.vectors.PASS": 110,
        "clustering.arrays.vectors.STRIP_VALUES": 1,
        "clustering.arrays.vectors.blocks.__defaults__": (64,),
    }.items():
        monkeypatch.setattr(f"citeloom.{name}", value)
    second, second_model, second_similarities = run()
    assert np.array_equal(first.labels, second.labels) and first.names == second.names
    assert np.allclose(first.scores, second.scores, atol=1e-3)
    assert np.allclose(first_model.weights, second_model.weights, atol=1e-3)
    assert np.allclose(first_similarities, second_similarities)


def test_a_corpus_larger_than_the_samples_is_clustered_as_well(monkeypatch):
    monkeypatch.setattr(content, "SAMPLE", 150)
    monkeypatch.setattr(voting, "SAMPLE", 100)
    monkeypatch.setattr(lookalikes, "CELL", 50)
    corpus, classes = planted((500, 250, 150))
    found = cluster_papers(corpus, 3)
    check_contract(found, 900)
    assert accuracy(classes, found.labels) > 0.98
    centres = np.array([found.positions[found.labels == c].mean(axis=0) for c in range(3)])
    distances = np.linalg.norm(found.positions[:, None] - centres, axis=2)
    assert np.mean(distances.argmin(axis=1) == found.labels) > 0.8


def test_a_paper_between_two_subjects_has_both():
    corpus, classes = planted((50, 50, 50), evidence=("text", "citations"), noise=0.05)
    citations = corpus.citations.toarray()
    citations[0], citations[:, 0] = 0, 0
    for subject in (0, 1):
        citations[0, 1 + np.flatnonzero(classes[1:] == subject)[:10]] = 1
    texts = {"titles": ["", *corpus.titles[1:]], "abstracts": ["", *corpus.abstracts[1:]]}
    found = cluster_papers(replace(corpus, citations=csr_array(citations), **texts), 3)
    wanted = {found.labels[1:][classes[1:] == subject][0] for subject in (0, 1)}
    assert {found.labels[0], found.second_labels[0]} == wanted
    assert np.mean(found.second_labels >= 0) < 0.05
    assert found.scores[0] < np.median(found.scores)


def test_given_labels_are_kept():
    corpus, classes = planted()
    classes[:5] = -1
    found = map_partition(corpus, classes)
    check_contract(found, len(corpus))
    assert np.array_equal(found.labels, classes)
    assert [name.name[:2] for name in found.names] == ["s0", "s1", "s2"]
    check_contract(map_partition(corpus, np.full(len(corpus), -1)), len(corpus))


def test_plain_matrices_dense_sparse_or_missing():
    corpus, classes = planted()
    words, citations = count_terms(corpus.abstracts)[0], corpus.citations
    labels = cluster_graph(words, citations, 3)
    assert np.array_equal(labels, cluster_graph(words.toarray(), citations.T.toarray(), 3))
    for found in (labels, cluster_graph(words, None, 3), cluster_graph(None, citations, 3)):
        assert accuracy(classes, found) > 0.9


@pytest.mark.parametrize(
    ("words", "citations", "message"),
    [(None, None, "nothing"), ([[1], [1]], [[0]], "2 × 2"), ([[-1], [1]], None, "negative")],
)
def test_bad_matrices_are_refused(words, citations, message):
    with pytest.raises(ValueError, match=message):
        cluster_graph(words, citations)


def test_a_paper_that_fits_a_second_cluster_better_than_its_own_shows_by_how_much():
    corpus, classes = planted(evidence=("text",), noise=0)
    labels = classes.copy()
    labels[0] = (classes[0] + 1) % 3
    found = map_partition(corpus, labels)
    assert found.second_labels[0] == classes[0]
    assert found.second_scores[0] > found.scores[0] + 0.5
    assert np.flatnonzero(found.poor_fits).tolist() == [0]


def test_a_subject_that_is_cut_in_two_is_less_steady_and_blurs_into_its_other_half():
    corpus, classes = planted((120, 40, 40), noise=0.05)
    found = cluster_papers(corpus, 4)
    first, second = set(found.labels[classes == 0])
    assert found.blurs_into[[first, second]].tolist() == [second, first]
    whole = sorted(set(range(4)) - {first, second})
    assert found.steadiness[whole].min() > 0.9 > found.steadiness[[first, second]].max()
    assert found.blurs_into[whole].tolist() == [-1, -1]
