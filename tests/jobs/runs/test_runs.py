"""Runs, and the topics that outlast them."""

import json

import numpy as np
import pytest
from invariants import faults, places
from small_field import write_field

from citeloom.core.errors import CiteloomError
from citeloom.graph.papers.corpus import PaperReader
from citeloom.graph.runs.reading import current_run, list_runs, read_members
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs import history as runs
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.evaluate import evaluate
from citeloom.jobs.runs.topics import pin_paper, rename_topic, topic_history, topics, unpin_paper


def test_the_corpus_is_read_whole_across_pages(field, cypher, monkeypatch):
    monkeypatch.setattr("citeloom.graph.papers.corpus.PAGE_PAPERS", 7)
    monkeypatch.setattr("citeloom.graph.papers.corpus.PAGE", 11)
    corpus = PaperReader(field).corpus()
    assert list(zip(corpus.ids, corpus.titles, strict=True)) == cypher(
        "MATCH (p:Paper) RETURN p.id, p.title ORDER BY p.id"
    )
    pairs = {(corpus.ids[a], corpus.ids[b]) for a, b in np.transpose(corpus.citations.nonzero())}
    assert pairs == set(cypher("MATCH (a)-[:CITES]->(b) RETURN a.id, b.id"))
    part = PaperReader(field, ["bees-1", "bees-0", "nothing"])
    assert (part.ids, part.citations().toarray().tolist()) == (
        ["bees-0", "bees-1"],
        [[0, 0], [1, 0]],
    )


@pytest.mark.parametrize("method", ["auto", "content", "contextual", "combined", "labels"])
def test_every_method_publishes_a_whole_run(field, cli, method):
    size = [] if method == "labels" else ["--clusters", 3]
    assert cli("cluster", "--method", method, *size).exit_code == 0
    scores = json.loads(cli("evaluate", "--json").stdout)
    assert set(scores) == {"f_score", "hierarchy_f_score", "accuracy", "nmi", "ari"}
    assert min(scores.values()) > 0.9
    assert scores == pytest.approx({name: current_run(field)[name] for name in scores})
    assert (len(places(field)), faults(field)) == (120, [])


@pytest.mark.parametrize("papers", [1, 2])
@pytest.mark.parametrize("method", ["auto", "combined"])
def test_tiny_corpora(graph, tmp_path, papers, method):
    load(graph, write_field(tmp_path, ["bees"], range(papers))[:1])
    cluster(graph, method=method)
    assert (len(places(graph)), faults(graph)) == (papers, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cluster", "--clusters", 121], "121 clusters of 120 papers"),
        (["cluster", "--clusters", 0], "--clusters is 0"),
        (["cluster", "--method", "combined", "--content-weight", 2], "give 0 to 1"),
        (["cluster", "--linkage", "ward"], "does not apply"),
        (["evaluate"], "no run yet"),
        (["runs", "restore", 9], "no run 9"),
        (["topics", "rename", 9, "x"], "no topic 9"),
        (["topics", "pin", "absent", 1], "'absent'"),
    ],
)
def test_refusals_name_the_value(field, cli, arguments, message):
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert current_run(field) is None


def test_an_empty_workspace_has_nothing_to_cluster(graph):
    with pytest.raises(CiteloomError, match="no papers"):
        cluster(graph)


def test_labels_never_reach_the_default_method(field, cypher):
    cluster(field, clusters=5)
    before = places(field)
    cypher("MATCH (p:Paper) REMOVE p.label")
    cluster(field, clusters=5, fresh=True)
    assert places(field) == before
    with pytest.raises(CiteloomError, match="has a label"):
        evaluate(field)


def test_a_run_from_labels_leaves_the_unlabelled_to_assign(clustered, cypher):
    cypher("MATCH (p:Paper {id: 'bees-3'}) REMOVE p.label")
    report = cluster(clustered, method="labels")
    assert {c["name"] for c in report.clusters} == {"stars", "bees", "bread"}
    assert ("bees-3" in places(clustered), faults(clustered)) == (False, [])
    assign(clustered)
    assert places(clustered)["bees-3"] == places(clustered)["bees-4"]


def test_a_rerun_is_warm_only_with_the_same_settings(clustered):
    before = places(clustered)
    assert cluster(clustered, clusters=3).run["warm"]
    assert places(clustered) == before
    assert not cluster(clustered, clusters=3, fresh=True).run["warm"]
    assert not cluster(clustered, clusters=3, seed=1).run["warm"]


def test_names_numbers_and_colours_survive_other_granularities_and_pruning(clustered):
    rename_topic(clustered, 2, "My `own` $name")
    before, members = topics(clustered), places(clustered)
    for k in (7, 30, 1):
        cluster(clustered, clusters=k)
        runs.prune_runs(clustered, keep=0)
    cluster(clustered, clusters=3)
    assert (topics(clustered), places(clustered), faults(clustered)) == (before, members, [])
    changes = [event["change"] for event in topic_history(clustered, 2) if event["topic"] == 2]
    assert (changes[0], changes[-2:]) == ("new", ["ended", "returned"])
    assert {"split", "merged"} <= {event["change"] for event in topic_history(clustered)}


def test_a_large_new_theme_does_not_take_the_number_of_its_host(clustered, tmp_path, cypher):
    before = places(clustered)
    load(clustered, write_field(tmp_path, ["ships"], range(150)))
    assign(clustered)
    report = cluster(clustered, clusters=4)
    after = places(clustered)
    del before["stars-0"]  # More papers on ships cite it than papers on stars, so it may follow.
    assert {paper: after[paper] for paper in before} == before
    assert (after["ships-5"], report.clusters[-1]["change"]) == (4, "new")
    continued = "MATCH (c:Current)-[l:CONTINUES]->(old {topic: c.topic}) RETURN l.shared"
    assert sorted(cypher(continued)) in ([(40,)] * 3, [(39,), (40,), (40,)])


def test_the_map_keeps_its_orientation(clustered):
    def centres():
        members = read_members(clustered, current_run(clustered)["id"])
        return np.array([members.positions[members.topics == t].mean(axis=0) for t in (1, 2, 3)])

    before = centres()
    cluster(clustered, clusters=3, seed=5)
    distances = np.linalg.norm(before[:, None] - centres(), axis=2)
    assert distances.argmin(axis=1).tolist() == [0, 1, 2]


def test_a_pin_holds_through_reruns_and_restores_until_it_is_removed(clustered):
    start = places(clustered)
    pin_paper(clustered, "bees-7", start["stars-1"])
    pinned = start | {"bees-7": start["stars-1"]}
    assert (places(clustered), faults(clustered)) == (pinned, [])
    cluster(clustered, method="combined", clusters=3)
    assert (places(clustered)["bees-7"], faults(clustered)) == (start["stars-1"], [])
    runs.restore_run(clustered, 1)
    assert (places(clustered), faults(clustered)) == (pinned, [])
    assert unpin_paper(clustered, "bees-7")
    assert places(clustered) == start
    runs.restore_run(clustered, 2)
    assert places(clustered)["bees-7"] == places(clustered)["bees-8"]
    cluster(clustered, clusters=3)
    assert places(clustered) == start


def test_a_restored_run_leaves_later_papers_to_assign(clustered, tmp_path, cli):
    load(clustered, write_field(tmp_path, ["bees"], range(40, 45)))
    cluster(clustered, clusters=6)
    comparison = json.loads(cli("runs", "compare", "--json").stdout)
    assert comparison["papers"] == sum(flow["papers"] for flow in comparison["flows"]) == 120
    assert cli("runs", "restore", 1).exit_code == 0
    assert (len(places(clustered)), faults(clustered)) == (120, [])
    assert assign(clustered).assigned == 5
    assert cluster(clustered).run["id"] == 3


def test_pruning_spares_kept_and_current_runs_and_leaves_no_loose_nodes(clustered, cypher, cli):
    assert cli("runs", "keep", 1).exit_code == 0
    for _ in range(runs.KEPT_RUNS + 2):
        cluster(clustered, method="content", clusters=3)
    assert [run["id"] for run in list_runs(clustered)] == [*range(13, 3, -1), 1]
    assert cli("runs", "prune", "--keep", 0).exit_code == 0
    assert [run["id"] for run in json.loads(cli("runs", "--json").stdout)] == [13, 1]
    assert cypher("MATCH (m:Membership {rank: 1}) RETURN count(m)") == [(240,)]
    assert cypher("MATCH (n:Array|Cluster|Subcluster) WHERE NOT (n)--() RETURN n") == []
    assert faults(clustered) == []


def test_the_run_just_left_is_not_pruned(clustered, monkeypatch):
    monkeypatch.setattr(runs, "KEPT_RUNS", 2)
    cluster(clustered)
    runs.restore_run(clustered, 1)
    cluster(clustered)
    assert [run["id"] for run in list_runs(clustered)] == [3, 2, 1]


def test_an_option_left_out_keeps_its_value_until_it_is_reset(field, cli):
    cluster(field, clusters=4, stop_words="Survey")
    assert "Settings: method auto, clusters 4, seed 0, stop words survey" in cli("cluster").stdout
    assert "clusters auto, seed 0, model" in cli("cluster", "-k", "auto", "--stop-words", "").stdout


def test_a_name_is_one_clean_line_and_never_given_to_two_topics(clustered):
    rename_topic(clustered, 1, " Sky\x0b\x00and\nsea ")
    cluster(clustered, clusters=40)
    rename_topic(clustered, 2, "Sky and sea")  # Both have ended, so no name is in use.
    runs.restore_run(clustered, 1)
    assert [topic["name"] for topic in topics(clustered)[:2]] == [
        "Sky and sea",
        "Sky and sea (topic 2)",
    ]
