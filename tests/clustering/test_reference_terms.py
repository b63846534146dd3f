"""Level 1: reference groups and their top terms."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array

from citeloom.clustering.arrays.sparse_rows import top_entries
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.text import reference_terms as level_one
from citeloom.clustering.text.reference_terms import reference_terms, with_cited_titles

WORDS = [f"{first}{second}x" for first in "bcdfg" for second in "aeiou"]


def rows(corpus, **options):
    counts, terms = reference_terms(corpus, **options).stacked()
    return [{terms[i]: row[i] for i in np.flatnonzero(row)} for row in counts.toarray()]


def one_paper(titles, contexts=()):
    return rows(Corpus.of(["a"], reference_titles=[titles], reference_contexts=[contexts]))[0]


def test_unrelated_references_each_keep_their_terms():
    assert set(one_paper([" ".join(WORDS[:8]), " ".join(WORDS[8:16])])) == set(WORDS[:16])


def test_similar_titles_make_one_group_of_ten_terms_with_the_shared_ones_first():
    found = one_paper([" ".join(WORDS[:6] + WORDS[20:]), " ".join(WORDS[6:12] + WORDS[20:])])
    assert found == dict.fromkeys(WORDS[:5], 1) | dict.fromkeys(WORDS[20:], 2)


def test_references_cited_in_one_sentence_make_one_group():
    titles = [" ".join(WORDS[:8]), " ".join(WORDS[8:16])]
    together = one_paper(titles, ["As in [1, 2].\nOr [1].", "As in  [1, 2] ."])
    assert len(together) == 10
    assert len(one_paper(titles, ["As in [1].", "As in [2]."])) == 16


def test_citing_sentences_add_terms_that_count_less_than_a_title():
    found = one_paper(["Waggle dance", ""], ["Bees signal [1].", "Pollen [2]."])
    assert found["waggle"] > found["bees"] == found["pollen"] > 0


def test_without_reference_titles_the_cited_papers_serve_and_then_nothing():
    corpus = Corpus.of(
        ["a", "b", "c"],
        titles=["Hive heat", "Wax comb", "Rye loaf"],
        reference_titles=[[""], [], ["Oven steam"]],
        citations=csr_array(np.array([[0, 1, 0], [0, 0, 0], [1, 0, 0]], np.float32)),
    )
    expected = [{"wax": 1, "comb": 1}, {}, {"oven": 1, "steam": 1}]
    assert rows(corpus) == expected
    part = with_cited_titles(corpus.subset(np.array([0, 2])), [["Wax comb"], ["Hive heat"]])
    assert rows(part) == expected[::2]
    assert rows(corpus, stop_words=["wax"])[0] == {"comb": 1}


@pytest.mark.parametrize("papers", [0, 1, 2])
def test_a_corpus_without_references_has_no_terms(papers):
    counts, terms = reference_terms(Corpus.of(["a", "b"][:papers])).stacked()
    assert (counts.shape, terms) == ((papers, 0), [])


def plain_terms(titles):
    sets = [set(title.split()) for title in titles]
    groups = list(range(len(sets)))
    for i, mine in enumerate(sets):
        others = {j: other for j, other in enumerate(sets) if j != i}
        cosines = {j: len(mine & s) / (len(mine) * len(s)) ** 0.5 for j, s in others.items()}
        for j, cosine in cosines.items():
            if cosine >= max(level_one.SIMILAR, *cosines.values()) - 1e-6:
                groups = [groups[i] if group == groups[j] else group for group in groups]
    total = Counter()
    for group in set(groups):
        counts = Counter(w for s, g in zip(sets, groups, strict=True) if g == group for w in s)
        total.update(dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:10]))
    return dict(total)


@pytest.mark.parametrize("seed", range(8))
def test_blocks_of_papers_match_a_plain_version_in_any_order(seed, monkeypatch):
    monkeypatch.setattr("citeloom.clustering.corpus.PAGE", 4)
    rng = random.Random(seed)
    lists = [
        [" ".join(rng.sample(WORDS, rng.randint(1, 12))) for _ in range(rng.randint(0, 9))]
        for _ in range(15)
    ]
    shuffled = [rng.sample(titles, len(titles)) for titles in lists]
    corpus = Corpus.of([str(i) for i in range(15)], reference_titles=shuffled)
    assert rows(corpus) == [plain_terms(titles) for titles in lists]


def test_a_long_bibliography_is_grouped_in_windows():
    found = one_paper(["honey bee"] * (3 * level_one.WINDOW))
    assert found == {"honey": 3 * level_one.WINDOW, "bee": 3 * level_one.WINDOW}


@pytest.mark.parametrize("seed", range(5))
def test_top_entries_match_sorting_each_row(seed):
    rng = np.random.default_rng(seed)
    dense, limits = rng.integers(0, 4, (30, 12)).astype(np.float32), rng.integers(1, 12, 30)
    ranks = np.argsort(np.argsort(-dense, axis=1, kind="stable"), axis=1)
    found = top_entries(csr_array(dense), limits).toarray()
    np.testing.assert_array_equal(found, dense * (ranks < limits[:, None]))
