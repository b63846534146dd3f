"""Full-text search takes every character literally."""

import string

import pytest

from citeloom.graph.papers.full_text import papers_with_any_word, search_papers
from citeloom.graph.papers.search_text import containing
from citeloom.jobs.papers.load import load

PAPERS = [
    {"id": "a", "title": "C++ AND the I/O of naïve $k$-means", "authors": ["Exämple, Ann"]},
    {
        "id": "b",
        "title": "Other means",
        "abstract": "On Ann's example: 深度学习",
        "authors": ["Madeup, B"],
    },
]


def test_search(graph, cypher):
    cypher("UNWIND $papers AS paper CREATE (p:Paper) SET p = paper", papers=PAPERS)
    expected = {
        "NAIVE i/o": ["a"],
        "c++ AND $k$-means": ["a"],
        "means madeup": ["b"],
        "other means": ["b"],
        "学习": ["b"],
        "naive OR other": [],
        "mea*": [],
        "maens~": [],
        "title:other": [],
        "-other means": ["b"],
        '"other\\': ["b"],
        " ": [],
    }
    assert {text: search_papers(graph, text) for text in expected} == expected
    for mark in string.punctuation:
        assert search_papers(graph, f"{mark} {mark}other{mark}".replace("_other_", "other")) == [
            "b"
        ]
    assert sorted(search_papers(graph, "means " * 2000)) == ["a", "b"]
    assert search_papers(graph, "means", limit=1) == search_papers(graph, "means")[:1]
    assert papers_with_any_word(graph, "naive unheard-of", 5) == ["a"]


def test_authors_are_found_as_people_cite_them(graph, cypher):
    papers = {
        "full": ("Counting birds", 2004, ["Marlowe, J. Andrew", "Yáng, Li"]),
        "dotted": ("Counting bats", 2010, ["Marlowe J.A."]),
        "forename": ("Owls in 2010", 2012, ["Jones, Marlowe J.", "Marlowe, K."]),
        "particle": ("Vitamin D in owls", 2010, ["Karin van der Berg"]),
    }
    rows = [
        dict(zip(("id", "title", "year", "authors"), (k, *v), strict=True))
        for k, v in papers.items()
    ]
    cypher("UNWIND $papers AS paper CREATE (p:Paper) SET p = paper", papers=rows)
    expected = {
        "Marlowe JA": {"full", "dotted"},
        "marlowe ja": {"full", "dotted"},
        "J. A. Marlowe": {"full", "dotted"},
        "Marlowe,J.A. bats": {"dotted"},
        "Marlowe, J.": {"full", "dotted"},
        "Marlowe JB": set(),
        "Marlowe JA, Yang L": {"full"},
        "Yang, L": {"full"},
        "van der Berg K": {"particle"},
        "Marlowe et al. (2004a)": {"full"},
        "Marlowe and Yang 2004": {"full"},
        "Marlowe 2010": {"dotted", "forename"},
        "Marlowe 2000-2010": {"full", "dotted"},
        "2004": {"full"},
        "Vitamin D 2010": {"particle"},
    }
    assert {text: set(search_papers(graph, text)) for text in expected} == expected
    assert search_papers(graph, "Marlowe 2010")[0] == "dotted"


def test_a_person_is_found_however_a_paper_writes_the_umlaut(graph, tmp_path):
    names = ["Böhning, Dankmar", "Boehning, Dankmar", "Bohning, Dankmar", "Xu, Li", "Xue, Li"]
    rows = [f'p{n},Counting {n} flocks,"{name}; Madeup, Bo"' for n, name in enumerate(names)]
    (tmp_path / "papers.csv").write_text("\n".join(["id,title,authors", *rows]), "utf-8")
    load(graph, tmp_path / "papers.csv")
    for text in ("Bohning", "böhning", "Boehning D", "Bohning, D. flocks"):
        assert sorted(search_papers(graph, text)) == ["p0", "p1", "p2"], text
    assert search_papers(graph, "Xu") == ["p3"]


@pytest.mark.parametrize(
    ("word", "found"), [("yang", True), ("YÁNG", True), ("e(1", True), ("y.ng", False)]
)
def test_a_word_is_found_inside_another_whatever_its_accents(cypher, word, found):
    texts = ["Ouyang, Kite(1)", "The\nYàngtze(1)"]
    matches = "UNWIND $texts AS text RETURN normalize(text, NFD) =~ $pattern"
    assert cypher(matches, texts=texts, pattern=containing(word)) == [(found,)] * 2
