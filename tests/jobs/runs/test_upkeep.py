"""What a run shows stays true, and what the user decided stays, as papers come and go."""

import pytest
from invariants import faults, places
from recount import assert_summaries_are_true, whole_state
from small_field import write_field

from citeloom.clustering.assignment.model import PREFIX
from citeloom.core.errors import CiteloomError
from citeloom.graph.runs import publishing, summaries, tidying
from citeloom.graph.runs.arrays import read_arrays
from citeloom.graph.runs.reading import current_run, read_clusters
from citeloom.jobs.edits.excluding import exclude
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove
from citeloom.jobs.papers.thesaurus import thesaurus
from citeloom.jobs.runs.assign import assign, place_text
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.topics import pin_paper, topics, unpin_paper
from citeloom.jobs.runs.unplaced import count_unplaced, unplaced_papers

FIT = """MATCH (:Paper {id: $id})-->(m:Membership {rank: 1})-->(:Cluster:Current)
RETURN m.score, m.via"""


def test_pins_and_every_runs_memberships_outlast_the_papers_nodes(clustered, tmp_path):
    pin_paper(clustered, "bees-7", places(clustered)["stars-1"])
    cluster(clustered, clusters=3, seed=1)
    state = whole_state(clustered)
    files = write_field(tmp_path / "field")
    remove(clustered, files)
    assert (current_run(clustered), topics(clustered), faults(clustered)) == (None, [], [])
    with pytest.raises(CiteloomError, match="no run"):
        place_text(clustered, "honey bee")
    load(clustered, files)
    now = whole_state(clustered)
    for name in ("memberships", "clusters", "flows", "topics", "papers", "hidden"):
        assert now[name] == state[name], name


def test_an_emptied_topic_leaves_the_run_and_draws_no_papers(field, tmp_path):
    ships = write_field(tmp_path / "ships", ["ships"])
    load(field, ships)
    cluster(field, clusters=4)
    emptied = places(field)["ships-1"]
    remove(field, ships)
    assert emptied not in [topic["topic"] for topic in topics(field)]
    assert_summaries_are_true(field)
    found = place_text(field, "Hull drag, rudder angle and ballast water of a diesel engine: wax")
    assert found.topics[0].topic == places(field)["bees-1"]


def test_a_pinned_paper_shows_its_real_fit_and_unpinning_puts_it_back(clustered, tmp_path, cypher):
    load(clustered, write_field(tmp_path, ["bees"], [40]))
    assign(clustered)
    stars = places(clustered)["stars-1"]
    for paper in ("bees-7", "bees-40"):
        before = cypher(FIT, id=paper)
        pin_paper(clustered, paper, stars)
        [(fit, via)] = cypher(FIT, id=paper)
        assert (fit < 0.5, via) == (True, "user")
        assert_summaries_are_true(clustered)
        unpin_paper(clustered, paper)
        assert cypher(FIT, id=paper) == before


def test_a_corpus_too_large_to_recount_at_once_is_counted_when_shown(clustered, monkeypatch):
    monkeypatch.setattr(summaries.refresh, "__defaults__", (10,))
    pin_paper(clustered, "bees-0", places(clustered)["stars-1"])
    assert sum("stale" in c for c in read_clusters(clustered, 1)) == 2
    assert_summaries_are_true(clustered)


def test_only_more_than_a_few_papers_discard_the_assignment_model(clustered, monkeypatch):
    monkeypatch.setattr(tidying, "FEW_SHARE", 0.01)
    first, *others = sorted(places(clustered))[:3]
    exclude(clustered, first, reason="Odd")
    assert read_arrays(clustered, 1, PREFIX)
    exclude(clustered, others, reason="Odd")
    assert not read_arrays(clustered, 1, PREFIX)


def test_topics_without_text_are_described_by_their_known_classes(field, cypher):
    cypher("MATCH (p:Paper) REMOVE p.title, p.abstract SET p.label = 'On_' + p.label")
    cypher("MATCH (p:Paper) SET p.words = [p.label + '1', p.label + '2', p.label + '3']")
    cluster(field, clusters=3)
    pin_paper(field, "bees-7", places(field)["stars-1"])
    names = {topic["name"] for topic in topics(field)}
    assert names == {"Mostly On bees (100%)", "Mostly On bread (100%)", "Mostly On stars (98%)"}


def test_the_thesaurus_rewords_automatic_names(clustered, tmp_path):
    phrase = topics(clustered)[0]["name"].split(", ")[0]
    (file := tmp_path / "thesaurus.txt").write_text(f"label\treplace by\n{phrase}\tmy words\n")
    thesaurus(clustered, file)
    assert topics(clustered)[0]["name"].startswith("my words")


def test_papers_that_fit_nowhere_are_listed_with_what_they_lack(clustered, tmp_path):
    (file := tmp_path / "odd.csv").write_text("id,title,year\nodd,Zzyzx qwfp,2001\n")
    load(clustered, file)
    assert count_unplaced(clustered) == 0
    assign(clustered)
    [found] = unplaced_papers(clustered)
    assert (found.paper, found.title) == ("odd", "Zzyzx qwfp")
    assert "no abstract" in found.lacks and "no references" in found.lacks


def test_the_next_job_clears_away_a_half_written_run(clustered, cypher, monkeypatch):
    monkeypatch.setattr(publishing, "write_lists", None)
    with pytest.raises(TypeError):
        cluster(clustered)
    assert cypher("MATCH (r:DraftRun) RETURN count(r)") == [(1,)]
    assert remove(clustered, "bees-1").papers == 119
    assert cypher("MATCH (m:Membership {rank: 1}) RETURN count(m)") == [(119,)]
