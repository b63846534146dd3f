import json
from dataclasses import astuple

import pytest
from small_field import write_field

from citeloom.jobs import similar as job
from citeloom.jobs.meaning import compared
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.evaluate import evaluate
from citeloom.jobs.similar import similar


def test_cora_gives_the_reference_values(graph, cli, shared):
    load(graph, [shared / "corpora/cora/cora.tgz"])
    for pair, expected in {
        ("35", "1033"): "0.091287 0.195274 0.143281",
        ("35", "40"): "0.105409 0.148857 0.127133",
        ("31336", "1061127"): "0.000000 0.064848 0.032424",
    }.items():
        assert expected in " ".join(cli("similar", *pair).stdout.split())
    for method, expected in {"contextual": 0.620, "combined": 0.596}.items():
        cluster(graph, method=method, clusters=7)
        scores = evaluate(graph)
        assert scores["hierarchy_f_score"] == pytest.approx(expected, abs=0.003)
        assert scores["accuracy"] > 0.5


def test_three_papers_by_hand(graph, cypher, cli):
    cypher(
        "CREATE (:Paper {id: 'a', title: 'bee wax'})-[:CITES]->"
        "(:Paper {id: 'b', title: 'bee hive'}),"
        " (:Paper {id: 'c', title: 'wax hive unique', year: 2020}), (:Paper {id: 'wordless'})"
    )
    nearest = [astuple(p) for p in similar(graph, "a", content_weight=0.2).papers]
    assert nearest == [
        pytest.approx(("b", "bee hive", None, 0.5, 1.0, 0.9, None, 0.9)),
        pytest.approx(("c", "wax hive unique", 2020, 0.5, 0.5, 0.5, None, 0.5)),
    ]
    assert json.loads(cli("similar", "a", "wordless", "--json").stdout)["combined"] == 0
    assert cli("similar", "wordless").stdout == "No similar paper was found.\n"
    assert "No paper has the id or DOI 'z'" in cli("similar", "a", "z").stderr
    assert "--content-weight is 2" in cli("similar", "a", "--content-weight", 2).stderr


def test_the_corpus_is_read_again_only_after_a_change(field, tmp_path, monkeypatch):
    before = similar(field, "bees-7", limit=200)
    with monkeypatch.context() as patch:
        patch.delattr(compared, "read_everything")
        assert similar(field, "bees-7", limit=200) == before
    load(field, write_field(tmp_path / "more", ["bees"], range(40, 45)))
    assert "bees-44" in [p.paper for p in similar(field, "bees-7", limit=200).papers]


def test_a_large_corpus_is_never_read_whole(clustered, cypher, monkeypatch):
    cypher("MATCH (:Paper {id: 'bread-30'})-[link:CITES]-() DELETE link")
    exact = {paper: similar(clustered, paper).papers for paper in ("bees-7", "bread-30")}
    monkeypatch.setattr(job, "EXACT_PAPERS", 100)
    monkeypatch.delattr(compared, "read_everything")
    for paper, expected in exact.items():
        report = similar(clustered, paper)
        assert "more than 100 papers" in report.note
        combined = [p.combined for p in report.papers]
        assert combined == pytest.approx([p.combined for p in expected])
        [pair] = similar(clustered, paper, expected[0].paper).papers
        assert astuple(pair) == pytest.approx(astuple(expected[0]))


def test_an_unlinked_paper_of_a_large_corpus_is_compared_with_those_that_share_its_words(
    field, cypher, monkeypatch
):
    cypher("CREATE (:Paper {id: 'new', abstract: 'The gluten network of a rye loaf'})")
    best = similar(field, "new", content_weight=1, limit=3).papers
    monkeypatch.setattr(job, "EXACT_PAPERS", 100)
    monkeypatch.setattr("citeloom.graph.papers.similar.CANDIDATES", 20)
    found = similar(field, "new", content_weight=1, limit=3).papers
    assert found[0].paper == best[0].paper
    assert [p.paper.partition("-")[0] for p in found] == ["bread"] * 3


@pytest.mark.parametrize("exact_papers", [100, 1000])
def test_excluded_papers_are_not_listed(field, cypher, monkeypatch, exact_papers):
    monkeypatch.setattr(job, "EXACT_PAPERS", exact_papers)
    cypher("MATCH (p:Paper) WHERE p.id STARTS WITH 'bees-1' SET p:Excluded")
    for paper in ("bees-7", "bees-17"):
        listed = [p.paper for p in similar(field, paper, limit=200).papers]
        assert "bees-8" in listed
        assert not any(other.startswith("bees-1") for other in listed)
