"""What sentence vectors add to clustering and assignment. They are made up, so no model runs."""

from dataclasses import replace

import numpy as np
import pytest
from planted import accuracy, planted, with_meanings

from citeloom.clustering.assignment.learning import fit_arrays
from citeloom.clustering.assignment.model import Model
from citeloom.clustering.assignment.neighbourhood import Neighbourhood
from citeloom.clustering.assignment.options import Options
from citeloom.clustering.assignment.placement import Batch
from citeloom.clustering.auto import cluster_papers, find_clusters
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.describe.mapping import gather_evidence, map_partition
from citeloom.clustering.meanings import Meanings
from citeloom.clustering.text.paper_terms import paper_terms
from citeloom.core.errors import BadValueError


def labels_of(corpus, k=3):
    evidence = gather_evidence(corpus, ())
    return evidence.restore(find_clusters(evidence, k, 0)[1])


def test_meaning_finds_subjects_that_words_do_not():
    corpus, classes = planted(evidence=("text",), noise=1)
    assert accuracy(classes, labels_of(corpus)) < 0.6
    assert accuracy(classes, labels_of(with_meanings(corpus, classes))) > 0.97


def test_papers_that_were_not_encoded_get_their_meaning_from_their_words():
    corpus, classes = planted((100,) * 6, evidence=("text",), noise=0.3)
    # By meaning there are three subjects, which no reading of the words alone can pair up.
    known = np.arange(600) % 4 == 0
    labels = labels_of(with_meanings(corpus, classes // 2, known))
    assert accuracy(classes[~known] // 2, labels[~known]) > 0.95


def test_a_few_vectors_in_a_corpus_of_another_language_change_nothing():
    corpus, classes = planted(noise=0.7, evidence=("text",))
    few = with_meanings(corpus, classes, np.arange(len(corpus)) < 12)
    assert np.array_equal(labels_of(few), labels_of(corpus))


def test_the_order_of_papers_with_vectors_changes_nothing():
    corpus, classes = planted(noise=0.8)
    corpus = with_meanings(corpus, classes, np.arange(len(corpus)) % 3 > 0)
    order = np.random.default_rng(1).permutation(len(corpus))
    assert np.array_equal(labels_of(corpus, 7)[order], labels_of(corpus.subset(order), 7))


@pytest.mark.parametrize("n", [1, 2, 3, 12])
def test_tiny_corpora_of_one_vector(n):
    corpus = Corpus.of([str(row) for row in range(n)], meanings=Meanings.of(np.ones((n, 4))))
    found = cluster_papers(corpus)
    assert found.labels.tolist() == [0] * n and np.isfinite(found.positions).all()
    assert all(np.isfinite(array).all() for array in fit_arrays(corpus, found).values())


def test_bad_vectors_are_refused():
    with pytest.raises(BadValueError, match="finite"):
        Meanings.of([[np.nan]])
    with pytest.raises(BadValueError, match="1 vectors for 2 papers"):
        Corpus.of(["a", "b"], meanings=Meanings.of([[1]]))


def test_clustered_strays_and_empty_papers_are_poor_fits():
    corpus, classes = planted((100, 60, 40), evidence=("text",))
    classes[:3] = -1
    corpus = replace(
        corpus, titles=[*corpus.titles[:-1], ""], abstracts=[*corpus.abstracts[:-1], ""]
    )
    found = cluster_papers(with_meanings(corpus, classes, np.arange(200) < 199), 3)
    assert np.flatnonzero(found.poor_fits).tolist() == [0, 1, 2, 199]


def test_new_papers_are_placed_by_meaning_and_strangers_are_flagged():
    corpus, classes = planted((200, 150, 150), evidence=("text",), noise=1)
    classes[-20:] = -1
    corpus = with_meanings(corpus, classes)
    old, new = corpus.subset(np.arange(380)), corpus.subset(np.arange(380, 500))
    model = Model.from_arrays(fit_arrays(old, map_partition(old, classes[:380])))
    batch = Batch(model, paper_terms(new), Neighbourhood.empty(120), Options(), new.meanings)
    poor = np.array([found.poor_fit for found in batch.decisions])
    assert [found.ranking[0][0] for found in batch.decisions[:100]] == classes[380:480].tolist()
    assert poor[100:].all() and poor[:100].mean() <= 0.05


def test_a_paper_with_no_vector_is_placed_as_in_a_run_with_no_model():
    corpus, classes = planted(evidence=("text",), noise=0.5)

    def decisions(learnt_from):
        model = Model.from_arrays(fit_arrays(learnt_from, field_map))
        nobody = Neighbourhood.empty(len(corpus))
        return Batch(model, paper_terms(corpus), nobody, Options(), corpus.meanings).decisions

    field_map = map_partition(corpus, classes)
    assert decisions(with_meanings(corpus, classes)) == decisions(corpus)
