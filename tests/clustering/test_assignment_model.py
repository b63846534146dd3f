"""Learning from a run and placing a batch, with no database."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import softmax

from citeloom.clustering.arrays import regression
from citeloom.clustering.assignment import learning
from citeloom.clustering.assignment.cs2cs import cluster_vectors, dependent_clusters
from citeloom.clustering.assignment.learning import fit_arrays
from citeloom.clustering.assignment.model import Model
from citeloom.clustering.assignment.neighbourhood import BUDGET, HUB, Neighbourhood, without_hubs
from citeloom.clustering.assignment.options import Options
from citeloom.clustering.assignment.placement import Batch
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.describe.mapping import map_partition
from citeloom.clustering.text.paper_terms import paper_terms
from citeloom.core.errors import CiteloomError


def planted(n, *, field="abstracts", links=True):
    """Papers of four classes in turn. Half of a paper's words and all citations are its class's."""
    rng, classes = np.random.default_rng(0), np.arange(n) % 4
    words = [[f"c{c}w{i}" for i in rng.integers(40, size=10)] for c in classes]
    words = [own + [f"any{i}" for i in rng.integers(200, size=10)] for own in words]
    given = {field: words if field == "words" else [" ".join(w) for w in words]} if field else {}
    if links:
        citing = np.repeat(np.arange(4, n), 3)
        cited = rng.integers(citing // 4) * 4 + classes[citing]
        given["citations"] = csr_array((np.ones(len(cited)), (citing, cited)), (n, n)).sign()
    return Corpus.of([f"p{i:04d}" for i in range(n)], **given), classes


def learn(corpus, labels):
    arrays = fit_arrays(corpus, map_partition(corpus, np.asarray(labels)))
    assert all(name.startswith("assign.") and a.dtype.kind in "iuf" for name, a in arrays.items())
    return Model.from_arrays(arrays)


def place(corpus, labels, **options):
    """Learn from the labelled papers, and place the others."""
    old, new = np.flatnonzero(labels >= 0), np.flatnonzero(labels < 0)
    terms = paper_terms(corpus)
    terms = replace(terms, own=terms.own[new], cited=terms.cited[new])
    around = Neighbourhood.within(corpus, new, labels, cited_by=True)
    return Batch(learn(corpus.subset(old), labels[old]), terms, around, Options(**options))


def last_are_new(classes, count=20):
    return np.where(np.arange(len(classes)) < len(classes) - count, classes, -1)


@pytest.mark.parametrize(
    ("method", "field", "links"),
    [
        ("auto", "abstracts", True),
        ("auto", "abstracts", False),
        ("auto", "words", True),
        ("auto", None, True),
        ("cs2cs", "abstracts", False),
        ("cs2cs", "words", True),
    ],
)
def test_any_kind_of_evidence_places_new_papers(method, field, links):
    corpus, classes = planted(200, field=field, links=links)
    decisions = place(corpus, last_are_new(classes), method=method).decisions
    assert [decision.ranking[0][0] for decision in decisions] == classes[-20:].tolist()
    for decision, known in zip(decisions, classes[-20:], strict=True):
        assert bool(decision.terms) == (field == "abstracts")
        assert all(term.startswith(f"c{known}") for term in decision.terms[:1])
        assert bool(decision.neighbours) == links
        assert set(classes[decision.neighbours]) <= {known}


@pytest.mark.parametrize("method", ["auto", "cs2cs"])
def test_a_class_that_the_run_lacks_fits_poorly(method):
    corpus, classes = planted(400)
    labels = np.where(classes == 3, -1, last_are_new(classes, 80))
    poor = np.array([found.poor_fit for found in place(corpus, labels, method=method).decisions])
    strangers = classes[labels < 0] == 3
    assert poor[strangers].mean() > 0.95
    assert poor[~strangers].mean() < 0.2


@pytest.mark.parametrize(("update_length", "terms"), [("fixed", 4), ("found", 2)])
def test_the_vector_that_updates_has_the_chosen_length(update_length, terms):
    titles = ["hive wax comb queen", "rye loaf", "hive wax comb queen"]
    corpus, labels = Corpus.of(list("abc"), titles=titles), np.array([0, 1, -1])
    lengths = {"min_length": 2, "max_length": 3}
    batch = place(corpus, labels, method="cs2cs", update_length=update_length, **lengths)
    added = batch.updated_model().added.toarray()
    assert batch.decisions[0].length == 2
    assert np.count_nonzero(added, axis=1).tolist() == [terms, 0]
    assert np.linalg.norm(added) == pytest.approx(1)


def test_vectors_are_lengthened_until_the_clusters_differ(monkeypatch):
    monkeypatch.setattr(learning, "PAPER_LENGTH", 1)
    titles = ["social " * 9 + "network " * 9 + last for last in ("web", "wireless")]
    model = learn(Corpus.of(["a", "b"], titles=titles), [0, 1])
    assert model.paper_length > 1
    assert dependent_clusters(cluster_vectors(model.sums)) == []


@pytest.mark.parametrize("labels", [[0], [0, 1], [0, 0, -1], [0] * 12, list(range(12)), [0, 1] * 6])
@pytest.mark.parametrize("title", ["", "The same words"])
def test_no_run_is_too_awkward_to_learn_from(labels, title):
    corpus = Corpus.of([f"p{i:02d}" for i in range(len(labels))], titles=[title] * len(labels))
    model = learn(corpus, labels)
    assert model.clusters == max(labels) + 1
    assert all(np.isfinite(array).all() for array in model.to_arrays().values())
    batch = Batch(model, paper_terms(corpus), Neighbourhood.empty(len(corpus)), Options())
    assert {bool(decision) for decision in batch.decisions} == {bool(title)}


def test_a_large_run_is_sampled_without_losing_a_small_cluster(monkeypatch):
    monkeypatch.setattr(learning, "SAMPLE", 40)
    monkeypatch.setattr(learning, "SAMPLE_PER_CLUSTER", 2)
    monkeypatch.setattr(learning, "MOST_TERMS", 2)
    corpus = Corpus.of([str(i) for i in range(302)], titles=["hive"] * 300 + ["loaf"] * 2)
    sums = learn(corpus, [0] * 300 + [1] * 2).sums.toarray()
    assert sums == pytest.approx(np.diag([300, 2]))


@pytest.mark.parametrize("seed", range(5))
def test_ridge_converges_on_the_exact_solution(seed, monkeypatch):
    monkeypatch.setattr(regression, "STEPS", 15)
    rng = np.random.default_rng(seed)
    vectors = rng.random((60, 25)) * (rng.random((60, 25)) < 0.2)
    targets = np.eye(4)[rng.integers(3, size=60)]
    exact = np.linalg.solve(vectors.T @ vectors + np.eye(25), vectors.T @ targets)
    assert regression.fit_ridge(csr_array(vectors), targets) == pytest.approx(exact, abs=1e-3)


def test_logistic_regression_learns_the_chance_of_each_cluster():
    terms = np.arange(6000) % 3
    chances = np.array([0.9, 0.5, 0.2])
    first = np.random.default_rng(0).random(6000) < chances[terms]
    targets = np.column_stack([first, ~first]).astype(np.float32)
    weights = regression.fit_logistic(csr_array(np.eye(3, dtype=np.float32)[terms]), targets)
    assert softmax(weights, axis=1)[:, 0] == pytest.approx(chances, abs=0.1)


def test_only_a_paper_with_few_references_looks_past_a_much_cited_one():
    degrees = np.array([BUDGET + 1, HUB + 1, *[HUB] * 20])
    cites = np.array([[1, 1] + [0] * 20, [1] * 22])
    assert without_hubs(csr_array(cites), degrees).toarray()[:, :3].tolist() == [
        [0, 1, 0],
        [0, 0, 1],
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "--method is 'best'; choose from auto, cs2cs"),
        ({"top": 0}, "--top is 0"),
        ({"method": "cs2cs", "min_length": 0}, "--min-length is 0"),
        ({"method": "cs2cs", "max_length": 5}, "--max-length is 5"),
        ({"search": "brute"}, "add --method cs2cs"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(CiteloomError, match=message):
        Options(**options)


def test_a_text_of_mostly_unknown_words_fits_poorly_whatever_its_support():
    corpus, classes = planted(200, links=False)
    strange = " ".join([corpus.abstracts[0], *(f"strange{i}x" for i in range(12))])
    corpus = replace(corpus, abstracts=[*corpus.abstracts[:-2], corpus.abstracts[0], strange])
    labels = last_are_new(classes, 2)
    model = learn(corpus.subset(np.arange(198)), labels[:198])
    terms, new = paper_terms(corpus), np.array([198, 199])
    batch = Batch(
        replace(model, least_support=np.full((3, 2), -np.inf)),
        replace(terms, own=terms.own[new], cited=terms.cited[new]),
        Neighbourhood.empty(2),
        Options(),
    )
    assert [found.poor_fit for found in batch.decisions] == [False, True]
