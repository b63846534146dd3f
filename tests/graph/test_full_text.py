"""Full-text search takes every character literally."""

import string

from citeloom.graph.papers.full_text import papers_by_author, search_papers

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
    assert search_papers(graph, "means", skip=1) == search_papers(graph, "means")[1:]
    assert papers_by_author(graph, "Example, Ann") == ["a"]
