import pytest

from citeloom.core.errors import CiteloomError
from citeloom.core.filters import year_span
from citeloom.graph.papers import filtering
from citeloom.graph.papers.filtering import filtered_ids

PAPERS = """
CREATE (eco:Venue {match_key: 'eco', name: 'Ecology', spellings: ['ECOLOGY']}),
  (mol:Venue {match_key: 'mol', name: 'Molecular Ecology', spellings: ['MOL ECOL']}),
  (gb:Country {match_key: 'GB', code: 'GB', name: 'United Kingdom'}),
  (:Paper {id: 'a', year: 2009, type: 'review'})-[:PUBLISHED_IN]->(eco),
  (gb)<-[:FROM_COUNTRY]-(:Paper {id: 'b', year: 2014, type: 'article'})-[:PUBLISHED_IN]->(mol),
  (:Paper {id: 'c'}),
  (:Paper:Excluded {id: 'd', year: 2010, type: 'review'}),
  (:Paper {id: 'e', year: 2015, type: 'conference paper'})
"""


def test_each_filter_chooses_its_papers(graph, cypher, monkeypatch):
    monkeypatch.setattr(filtering, "BATCH_ROWS", 2)
    cypher(PAPERS)
    for filters, expected in [
        ({}, "abce"),
        ({"years": "2009-2014", "topic": None}, "ab"),
        ({"years": "2014-"}, "be"),
        ({"years": 2009}, "a"),
        ({"type": "Review"}, "a"),
        ({"type": "Proceedings Paper"}, "e"),
        ({"venue": "ecology"}, "a"),
        ({"venue": "ecol"}, "ab"),
        ({"venue": "mol ecol"}, "b"),
        ({"venue": "physics"}, ""),
        ({"country": "uk"}, "b"),
        ({"country": "United Kingdom", "years": "-2010"}, ""),
    ]:
        assert "".join(filtered_ids(graph, filters)) == expected, filters
    assert filtered_ids(graph, {"type": "review"}, excluded=True) == ["d"]
    for filters in ({"type": "revue"}, {"venue": " "}, {"topic": 1}):
        with pytest.raises(CiteloomError):
            filtered_ids(graph, filters)


def test_a_topic_chooses_the_papers_that_fit_it_best(clustered, cypher):
    [(size,)] = cypher("MATCH (c:Cluster:Current {topic: 2}) RETURN c.size")
    assert len(filtered_ids(clustered, {"topic": 2})) == size
    with pytest.raises(CiteloomError, match="no topic 9"):
        filtered_ids(clustered, {"topic": 9})


@pytest.mark.parametrize("years", ["-", "2014-2009", "09-14", "2009 2014", "recent"])
def test_unclear_years_are_refused(years):
    with pytest.raises(CiteloomError, match="--years"):
        year_span(years)
