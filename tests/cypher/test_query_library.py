import pytest
from known_graph import create_known_graph

from citeloom.core.errors import CiteloomError
from citeloom.cypher.query_library import library
from citeloom.jobs.query import pasteable, query

# fmt: off
ANSWERS = [
    ("borderline_papers", {}, [("c", "C", 1, 2, 0.25)]),
    ("bridging_papers", {"limit": 3},
     [("a", "A", 1, 2, [2]), ("d", "D", 2, 2, [1]), ("c", "C", 1, 1, [2])]),
    ("central_papers", {"topic": 2, "limit": 2},
     [("d", "D", 2020, 1, 0.7), ("e", "E", 2021, 1, 0.6)]),
    ("citation_flow", {}, [(2, "stars", 1, "bees", 2), (1, "bees", 2, "stars", 1)]),
    ("citations_between", {"topic": 2, "cited_topic": 1},
     [("d", "D", "a", "A"), ("e", "E", "a", "A")]),
    ("cited_together", {"paper": "a"}, [("d", "D", 2), ("b", "B", 1)]),
    ("emerging_topics", {"years": 2}, [(2, "stars", 2, 2, 1.0), (1, "bees", 3, 1, 1 / 3)]),
    ("excluded_papers", {}, []),
    ("growth_by_year", {"topic": 2}, [(2, "stars", 2020, 1), (2, "stars", 2021, 1)]),
    ("lineage", {},
     [(2, "continued", 3, 1, 1, 2), (2, "continued", 3, 1, 2, 1), (1, "new", 2, None, None, None)]),
    ("members", {"topic": "2"},
     [("d", "D", 2020, 0.7, "clustering"), ("e", "E", 2021, 0.6, "clustering"),
      ("f", "F", None, 0.1, "assignment")]),
    ("missing_works", {}, [("Book X", 1990, None, 2), ("Book Y", None, None, 1)]),
    ("missing_works", {"topic": 2}, [("Book Y", None, None, 1)]),
    ("most_cited", {}, [("a", "A", 2018, 4), ("d", "D", 2020, 2), ("b", "B", 2019, 1)]),
    ("most_cited", {"topic": 2}, [("d", "D", 2020, 2)]),
    ("moved_papers", {}, [("c", "C", 2, 1)]),
    ("moved_papers", {"run": 2}, []),
    ("neighbourhood", {"paper": "d"},
     [("cites", "a", "A", 2018, 1), ("is cited by", "c", "C", 2021, 1),
      ("is cited by", "e", "E", 2021, 2)]),
    ("papers_by_year", {"topic": 1}, [(2018, 1, None, 4), (2019, 1, None, 1), (2021, 1, None, 0)]),
    ("poor_fits", {}, [("f", "F", 2, 0.1, 1)]),
    ("shared_references", {"paper": "b"}, [("c", "C", 2), ("d", "D", 1), ("e", "E", 1)]),
    ("subtopics", {}, [(1, "wax", 2)]),
    ("summary", {"topic": 1}, [(3, 2018, 2021, 4, 2, None, 5)]),
    ("top_references", {"limit": 3},
     [("A", 2018, None, 4), ("Book X", 1990, None, 2), ("D", 2020, None, 2)]),
    ("top_authors", {"limit": 2}, [("Ada", 3, 5), ("Bo", 2, 6)]),
    ("top_authors", {"topic": 2}, [("Bo", 1, 2), ("Ada", 1, 0), ("Di", 1, 0)]),
    ("top_venues", {"topic": 1}, [("Hive", 2), ("Comb", 1)]),
    ("topics", {}, [(1, "bees", 3, ["bee"]), (2, "stars", 3, ["star"])]),
    ("unassigned_papers", {}, [("g", "G", 2022)]),
]
# fmt: on


@pytest.fixture
def known(graph, cypher):
    create_known_graph(cypher)
    return graph


def test_every_query_has_a_checked_answer():
    beside_stats = {"h_index", "top_countries", "top_institutions", "top_keywords", "topic_impact"}
    assert {name for name, _, _ in ANSWERS} | beside_stats == set(library())  # See test_stats.py.


def test_answers(known, subtests):
    for name, parameters, expected in ANSWERS:
        with subtests.test(name, **parameters):
            assert [tuple(r.values()) for r in query(known, name, parameters).rows] == expected


def test_a_shown_query_runs_as_it_is_whatever_its_values(known, cypher):
    awkward = "\"'}) $limit \\u0022 // é"
    cypher("MATCH (p:Paper {id: 'a'}) SET p.id = $id", id=awkward)
    assert cypher(pasteable("cited_together", {"paper": awkward, "limit": 1})) == [("d", "D", 2)]
    assert cypher(pasteable("subtopics")) == [(1, "wax", 2)]


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("member", {}, "Did you mean members"),
        ("members", {"topics": 1}, "no parameter 'topics'. It takes topic"),
        ("members", {"topic": "bees"}, "topic is 'bees'. Give a whole number"),
        ("top-authors", {"topic": 9}, "no topic 9"),
        ("neighbourhood", {}, "--param paper="),
        ("neighbourhood", {"paper": "z"}, "No paper has the id or DOI 'z'"),
        ("moved_papers", {"run": 5}, "no run 5"),
    ],
)
def test_mistakes_are_named(known, name, parameters, message):
    with pytest.raises(CiteloomError, match=message):
        query(known, name, parameters)


def test_only_queries_about_topics_need_a_run(field):
    assert query(field, "most_cited").rows[0]["citations"] > 3
    with pytest.raises(CiteloomError, match="no run yet"):
        query(field, "citation_flow")


def test_the_library_reads_what_a_real_run_stores(clustered):
    assert [row["papers"] for row in query(clustered, "topics").rows] == [40, 40, 40]
    assert sum(row["citations"] for row in query(clustered, "citation_flow").rows) == 12
    assert sum(row["papers"] for row in query(clustered, "growth_by_year").rows) == 120
