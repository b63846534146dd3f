"""Assigning through the database."""

import math

import numpy as np
import pytest
from empty import empty
from small_field import write_field

from citeloom.clustering.assignment.model import Model
from citeloom.core.errors import CiteloomError
from citeloom.cypher import query_text
from citeloom.graph.runs.arrays import read_arrays
from citeloom.graph.runs.reading import require_run
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs import assign as job
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster

MEMBERSHIPS = """
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m)-[:IN_CLUSTER]->(c:Cluster:Current) WHERE m.via = $via
RETURN p.id AS id, c.name, properties(m) ORDER BY id, m.rank"""
WRONG_SIZES = """
MATCH (c:Cluster|Subcluster)
WHERE c.size <> COUNT { (c)<-[:IN_CLUSTER|IN_SUBCLUSTER]-({rank: 1}) } RETURN c.id"""


@pytest.fixture
def by_label(field):
    cluster(field, method="labels")
    return field


@pytest.fixture
def add(graph, tmp_path):
    """Loads papers as {id: title}, and citations as "citing cited"."""

    def load_tables(titles, citations=()):
        folder = tmp_path / f"tables{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        rows = "".join(f"{id_},{title},2020\n" for id_, title in titles.items())
        (folder / "papers.csv").write_text("id,title,year\n" + rows)
        if citations:
            rows = "".join(f"{pair.replace(' ', ',')}\n" for pair in citations)
            (folder / "citations.csv").write_text("citing,cited\n" + rows)
        load(graph, [folder])

    return load_tables


def stored_model(graph):
    return Model.from_arrays(read_arrays(graph, require_run(graph)["id"]))


def topics(report):
    return {found.paper: found.topics[0].name for found in report.placements}


@pytest.mark.parametrize("method", ["auto", "cs2cs"])
def test_new_papers_join_their_subject_and_nothing_else_changes(by_label, cypher, tmp_path, method):
    old = cypher(MEMBERSHIPS, via="clustering")
    load(by_label, write_field(tmp_path / "new", numbers=range(40, 45)))
    report = assign(by_label, method=method)
    assert (report.assigned, report.unassigned) == (15, 0)
    new = cypher(MEMBERSHIPS, via="assignment")
    assert len(new) == 15
    for paper, name, found in new:
        assert paper.startswith(name)
        assert (found["rank"], found["method"]) == (1, method)
        assert found["terms"]
        assert found["runner_up_score"] < found["score"] <= 1
        assert {id_.split("-")[0] for id_ in found["neighbours"]} == (
            {name} if method == "auto" else set()
        )
        assert (
            min(old, key=lambda o: math.dist(*[(m["x"], m["y"]) for m in (o[2], found)]))[1] == name
        )
    assert cypher(MEMBERSHIPS, via="clustering") == old
    assert cypher(WRONG_SIZES) == cypher("MATCH (p:Unassigned) RETURN p") == []

    added = stored_model(by_label).added.toarray()
    assert np.linalg.norm(added, axis=1) == pytest.approx(4, abs=1)
    assert assign(by_label, method=method).assigned == 0
    assert cypher(MEMBERSHIPS, via="assignment") == new
    assert (stored_model(by_label).added.toarray() == added).all()


@pytest.mark.parametrize("method", ["auto", "cs2cs"])
def test_a_paper_between_two_subjects_joins_both_but_counts_once(by_label, add, cypher, method):
    add({"both": "Honey bee pollen on sourdough starter wheat flour"})
    assign(by_label, method=method, top=2)
    first, second = cypher(MEMBERSHIPS, via="assignment")
    assert {first[1], second[1]} == {"bees", "bread"}
    assert (second[2]["rank"], second[2]["score"]) == (2, first[2]["runner_up_score"])
    assert cypher(WRONG_SIZES) == []
    assert np.count_nonzero(stored_model(by_label).added.sum(axis=1)) == 2


def test_links_alone_place_a_paper_even_through_others_of_its_batch(by_label, add, cypher):
    links = ["bees-5 d", "d c", "b c", "a b", "cites bread-7", "lost alone"]
    add(dict.fromkeys(["a", "b", "c", "d", "cites", "lost", "alone"], ""), links)
    report = assign(by_label)
    assert topics(report) == dict.fromkeys("abcd", "bees") | {"cites": "bread"}
    assert report.unassigned_ids == ["alone", "lost"]
    assert cypher("MATCH (p:Unassigned) RETURN count(p)") == [(2,)]
    again = assign(by_label)
    assert (again.assigned, again.unassigned) == (0, 2)


def test_a_shared_reference_places_a_paper(by_label, add, cypher):
    add({"new": ""})
    cypher(
        "CREATE (r:Reference {key: 'r'}) WITH r MATCH (p:Paper) "
        "WHERE p.id = 'new' OR p.label = 'bread' CREATE (p)-[:REFERS_TO]->(r)"
    )
    (found,) = assign(by_label).placements
    assert (found.topics[0].name, found.terms) == ("bread", [])
    assert found.neighbours == ["bread-0", "bread-1", "bread-10", "bread-11", "bread-12"]


def test_papers_of_another_subject_are_placed_but_marked(by_label, cypher, tmp_path):
    load(by_label, write_field(tmp_path / "new", ["ships"], range(8)))
    report = assign(by_label)
    assert (report.assigned, report.poor_fits) == (8, 8)
    assert cypher("MATCH (m:PoorFit {poor_fit: true}) RETURN count(m)") == [(8,)]

    load(by_label, write_field(tmp_path / "next", ["ships"], [8]))
    assert assign(by_label).poor_fits == 1


def test_an_interrupted_job_leaves_everything_in_step(by_label, add, cypher, monkeypatch):
    add({"a": "Honey bee", "b": "Rye loaf", "c": "Dark matter"})
    real = job.write_arrays

    def fail_the_second_time(*arguments):
        monkeypatch.setattr(job, "write_arrays", lambda *_: 1 / 0)
        real(*arguments)

    monkeypatch.setattr(job, "BATCH_PAPERS", 1)
    monkeypatch.setattr(job, "write_arrays", fail_the_second_time)
    with pytest.raises(ZeroDivisionError):
        assign(by_label)
    assert [row[0] for row in cypher(MEMBERSHIPS, via="assignment")] == ["a"]
    assert cypher(WRONG_SIZES) == []
    assert (stored_model(by_label).added.data ** 2).sum() == pytest.approx(1)

    monkeypatch.undo()
    assert topics(assign(by_label)) == {"b": "bread", "c": "stars"}
    assert (stored_model(by_label).added.data ** 2).sum() == pytest.approx(3)


def test_load_order_changes_nothing(graph, cypher, tmp_path):
    results = []
    for step in (1, -1):
        empty(graph)
        subjects = ["stars", "bees", "bread"][::step]
        load(graph, write_field(tmp_path / f"old{step}", subjects, range(30)[::step]))
        cluster(graph, method="labels")
        for number in range(30, 33)[::step]:
            load(graph, write_field(tmp_path / f"{number}{step}", subjects, [number]))
        assign(graph, top=2)
        results.append(cypher(MEMBERSHIPS, via="assignment"))
    assert len(results[0]) == 18
    assert results[0] == results[1]


def test_a_stale_label_does_not_place_a_paper_twice(by_label, cypher):
    cypher("MATCH (p:Paper {id: 'bees-1'}) SET p:Unassigned")
    report = assign(by_label)
    assert (report.assigned, report.unassigned) == (0, 0)
    assert cypher("MATCH (p:Unassigned) RETURN p") == []


@pytest.mark.parametrize("method", ["auto", "combined"])
def test_it_follows_any_method_and_fills_subclusters(graph, add, cypher, tmp_path, method):
    load(graph, write_field(tmp_path / "old", ["stars", "bees"], range(90)))
    cluster(graph, method=method, clusters=2, stop_words=["queen"])
    add({"new": "Queen pheromone and pollen"}, ["new bees-3"])
    (found,) = assign(graph).placements
    assert "bees-3" in found.neighbours
    assert "pollen" in found.terms and "queen" not in found.terms
    assert cypher(
        "MATCH (:Paper {id: 'new'})-->(m)-[:IN_SUBCLUSTER]->()-[:PART_OF]->(c)<--(m) RETURN c.topic"
    ) == [(found.topics[0].topic,)]
    assert cypher(WRONG_SIZES) == []


def test_cs2cs_names_the_clusters_that_it_cannot_tell_apart(graph, add, cypher):
    add({"a": "Honey bee", "b": "Honey bee", "c": "Rye loaf", "new": "Honey"})
    cypher("MATCH (p:Paper) WHERE p.id <> 'new' SET p.label = 'class ' + p.id")
    cluster(graph, method="labels")
    with pytest.raises(CiteloomError, match=r"apart.*: \d \(class a\), \d \(class b\)\. Use"):
        assign(graph, method="cs2cs")
    assert assign(graph).assigned == 1


def test_no_query_scans_the_corpus(by_label):
    def operators(plan):
        yield plan["operatorType"], plan["args"].get("Details", "")
        for child in plan.get("children", ()):
            yield from operators(child)

    given = {"id": "", "ids": [""], "nodes": [0], "run": 1, "limit": 1}
    with by_label.session() as session:
        for name in ("waiting", "is_waiting", "links", "citers", "clusters_of", "spots"):
            plan = session.run("EXPLAIN " + query_text(f"assign/{name}"), given).consume().plan
            scans = [details for kind, details in operators(plan) if "Scan" in kind]
            assert all("Unassigned" in details for details in scans), name
