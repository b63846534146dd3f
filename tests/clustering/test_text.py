import random
import re
from collections import Counter

import pytest

from citeloom.clustering.corpus import Corpus
from citeloom.clustering.text import counting as text
from citeloom.clustering.text.counting import count_terms, count_words
from citeloom.clustering.text.paper_terms import paper_terms
from citeloom.clustering.text.stop_words import STOP_WORDS


def as_dicts(counts, terms):
    return [{t: c for t, c in zip(terms, row, strict=True) if c} for row in counts.toarray()]


@pytest.mark.parametrize("seed", range(5))
def test_counts_match_a_plain_loop_across_blocks(seed, monkeypatch):
    monkeypatch.setattr(text, "PAGE", 3)
    rng = random.Random(seed)
    pieces = ["Graph", "graph", "the", "x", "3D", "1999", "naïve", "сеть", *" " * 6, *"-.,(\n"]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(30))) for _ in range(40)]
    expected = [
        Counter(
            word
            for word in re.findall(r"\w+", one.lower())
            if len(word) > 1 and not word.isdigit() and word not in STOP_WORDS
        )
        for one in texts
    ]
    counts, terms = count_terms(texts)
    assert terms == sorted(terms)
    assert as_dicts(counts, terms) == expected


@pytest.mark.parametrize(
    ("written", "terms"),
    [
        ("Нейронные сети и графы", {"нейронные", "сети", "графы"}),
        ("हिन्दी भाषा", {"हिन्दी", "भाषा"}),
        ("الشبكات العصبية", {"الشبكات", "العصبية"}),
        ("深度学习，GPU加速", {"深度", "度学", "学习", "gpu", "加速"}),
        ("한국어 형태소", {"한국어", "형태소"}),
        ("ﬁeld cafe\u0301 user’s co\u00adauthor", {"field", "café", "user", "coauthor"}),
    ],
)
def test_any_script_survives(written, terms):
    assert set(count_terms([written])[1]) == terms


def test_stop_words_ignore_case():
    assert count_terms(["Deep Survey of fish"], ["SURVEY", "deep"])[1] == ["fish"]


@pytest.mark.parametrize("texts", [[], [""], [" ", "?!"]])
def test_no_text_gives_no_columns(texts):
    assert count_terms(texts)[0].shape == (len(texts), 0)


def test_ready_made_words_are_counted_as_they_are():
    assert as_dicts(*count_words([["w2", "the", "w2"], []])) == [{"w2": 2, "the": 1}, {}]


def test_paper_terms_share_stems_and_keep_unnamed_words_apart():
    corpus = Corpus.of(
        ["a"], titles=["Networks, networks, network"], words=[["w1"]], keywords=[["w1"]],
        reference_titles=[["Networking"]],
    )  # fmt: skip
    terms = paper_terms(corpus)
    assert as_dicts(terms.own, terms.vocabulary) == [{"#w1": 1, "network": 3, "w1": 1}]
    assert as_dicts(terms.cited, terms.vocabulary) == [{"network": 1}]
    assert terms.surface == ["", "networks", "w1"]
    assert paper_terms(corpus) is terms
