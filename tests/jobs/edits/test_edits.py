"""The user's corrections: what each does, that it lasts, and that it can be taken back."""

import json
from collections import Counter

import pytest
from invariants import faults, places
from recount import assert_summaries_are_true, whole_state
from small_field import write_field

from citeloom.core.errors import CiteloomError
from citeloom.graph.edits import corrections
from citeloom.graph.edits.log import CORRECTIONS, read_entries
from citeloom.graph.runs import layers, shelf
from citeloom.graph.runs.reading import require_run
from citeloom.graph.status import counts
from citeloom.jobs.edits import creating, division
from citeloom.jobs.edits.creating import create_topic, preview_topic
from citeloom.jobs.edits.excluding import decline_offers, exclude, exclusion_offers, include
from citeloom.jobs.edits.log import edits, undo
from citeloom.jobs.edits.reshaping import (
    merge_topics,
    move_subtopic,
    rename_subtopic,
    split_topic,
    subtopics,
)
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove
from citeloom.jobs.query import query
from citeloom.jobs.runs.assign import assign, place_text
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.history import restore_run
from citeloom.jobs.runs.topics import pin_paper, rename_topic, topics, unpin_paper

SUBJECTS = ("stars", "bees", "bread", "ships")


@pytest.fixture
def four(graph, tmp_path):
    """A run of four topics, one for each subject, that have subtopics."""
    load(graph, write_field(tmp_path / "field", SUBJECTS, range(64)))
    cluster(graph, clusters=4)
    return graph


def topics_of(graph, subject):
    return {topic for paper, topic in places(graph).items() if paper.startswith(subject)}


def topic_of(graph, subject):
    [topic] = topics_of(graph, subject)
    return topic


def examples(subject):
    return [f"{subject}-{number}" for number in range(10, 15)]


def assert_sound(graph):
    assert faults(graph) == []
    assert_summaries_are_true(graph)


def test_every_edit_changes_something_and_is_undone_exactly(four):
    stars, bees, bread, ships = (topic_of(four, subject) for subject in SUBJECTS)

    def part(topic):
        return subtopics(four, topic)[0]["subtopic"]

    steps = [
        lambda: rename_topic(four, stars, "Sky"),
        lambda: pin_paper(four, "ships-3", bees),
        lambda: rename_subtopic(four, part(bees), "Hives"),
        lambda: merge_topics(four, stars, bees),
        lambda: split_topic(four, bread, 3),
        lambda: move_subtopic(four, part(stars), ships),
        lambda: move_subtopic(four, part(ships)),
        lambda: create_topic(four, "Mine", examples("bees")),
        lambda: exclude(four, topic=bread, reason="Food"),
        lambda: exclude(four, years="2000-2001", reason="Old"),
        lambda: include(four, reason="Old"),
        lambda: unpin_paper(four, "ships-3"),
    ]
    states = [whole_state(four)]
    for step in steps:
        step()
        assert_sound(four)
        states.append(whole_state(four))
        assert states[-1] != states[-2]
    assert [edit["number"] for edit in edits(four)] == list(range(1, len(steps) + 1))
    for state in reversed(states[:-1]):
        undo(four)
        for name, now in whole_state(four).items():
            assert now == state[name], name
    with pytest.raises(CiteloomError, match="no edit"):
        undo(four)


def test_the_short_cuts_for_large_runs_change_no_result(four, monkeypatch):
    stars, bees, bread, ships = (topic_of(four, subject) for subject in SUBJECTS)
    pin_paper(four, "bees-3", bread)
    exclude(four, "stars-3", reason="Odd")

    def edit_and_undo():
        rename_subtopic(four, subtopics(four, bees)[0]["subtopic"], "Hives")
        merge_topics(four, stars, bees)
        move_subtopic(four, subtopics(four, stars)[0]["subtopic"], ships)
        outcomes = [entry.outcome for entry in read_entries(four, CORRECTIONS)]
        state = whole_state(four)
        for _ in outcomes:
            undo(four)
        return state, [(o.papers.tolist(), o.groups.tolist()) for o in outcomes]

    # Names come from a sample of the other topics, which differs.
    monkeypatch.setattr(division, "RENAMED_AFTER", 10)
    with monkeypatch.context() as patch:
        patch.setattr(shelf, "_cover", lambda _tx, _run, moves, _edit: moves)
        plain = edit_and_undo()
    monkeypatch.setattr(division, "WHOLE_PAPERS", 0)
    monkeypatch.setattr(layers, "OTHER_PAPERS", 0)
    assert len(division.Division(four, require_run(four), [stars]).ids) < 100
    assert edit_and_undo() == plain


def test_in_a_large_corpus_the_search_index_finds_a_sentences_examples(four, monkeypatch):
    monkeypatch.setattr(creating, "COMPARED_PAPERS", 0)
    title = query(four, "MATCH (p:Paper {id: 'bees-3'}) RETURN p.title AS title").rows[0]["title"]
    found = preview_topic(four, about=title).examples
    assert [paper.partition("-")[0] for paper in found] == ["bees"] * 10


def test_corrections_hold_through_new_papers_reruns_and_restores(four, tmp_path):
    stars, bees, bread, ships = (topic_of(four, subject) for subject in SUBJECTS)
    pin_paper(four, "bread-1", bees)
    merge_topics(four, stars, bees)
    parts = set(split_topic(four, bread).topics)
    exclude(four, topic=ships, reason="Off topic")
    rename_subtopic(four, subtopics(four, stars)[0]["subtopic"], "Mine")
    corrected = places(four)
    assert (set(corrected.values()), corrected["bread-1"]) == ({stars, *parts}, stars)

    load(four, write_field(tmp_path / "later", SUBJECTS, range(70)))
    new_ships = [f"ships-{number}" for number in range(64, 70)]
    assert [offer["paper"] for offer in exclusion_offers(four)] == new_ships
    assert decline_offers(four, "ships-69") == 1
    assert exclude(four, offered=True, reason="Off topic").papers == 5
    exclude(four, "ships-69", reason="After all")
    reruns = [
        lambda: assign(four),
        lambda: cluster(four, stop_words="survey"),
        lambda: cluster(four, clusters=3, fresh=True, seed=3),
        lambda: (restore_run(four, 2), cluster(four, method="combined", clusters=4)),
    ]
    for rerun in reruns:
        rerun()
        now = places(four)
        assert {paper: now[paper] for paper in corrected} == corrected
        assert (now["bees-66"], now["stars-66"], now["bread-66"] in parts) == (stars, stars, True)
        assert "Mine" in [subtopic["name"] for subtopic in subtopics(four, stars)]
        assert (counts(four)["papers"], topics_of(four, "ships")) == (210, set())
        assert_sound(four)

    while len(edits(four)) > 1:
        undo(four)
    assert (topic_of(four, "bees"), places(four)["bread-1"]) == (bees, bees)
    assert len(places(four)) == 280
    assert_sound(four)


def test_an_older_run_gets_the_corrections_when_it_is_restored(four):
    cluster(four, seed=1)
    merge_topics(four, 1, 2)
    split_topic(four, 3)
    corrected = places(four)
    assert restore_run(four, 1) == []
    assert places(four) == corrected
    assert_sound(four)


def test_a_split_that_needs_more_clusters_is_reported_and_holds_again_later(four, cli):
    split_topic(four, 1, 3)
    corrected = places(four)
    assert "Edit 1 does not hold in this run: Split topic 1" in cli("cluster", "-k", 2).stdout
    assert (len(topics(four)), edits(four)[0]["holds"]) == (2, False)
    cluster(four, clusters=4)
    assert (places(four), edits(four)[0]["holds"]) == (corrected, True)


def test_papers_follow_the_examples_as_the_preview_said(four, tmp_path):
    cluster(four, clusters=2)
    before, state = places(four), whole_state(four)
    preview = preview_topic(four, examples("bees"))
    assert whole_state(four) == state
    [topic] = create_topic(four, "Bees", examples("bees")).topics
    after = places(four)
    assert set(preview.papers) == {paper for paper in after if after[paper] == topic}
    assert Counter(paper.split("-")[0] for paper in preview.papers) == {"bees": 64}
    assert after == before | dict.fromkeys(preview.papers, topic)
    assert place_text(four, "The waggle dance of the honey bee").topics[0].name == "Bees"


def test_topics_can_be_created_before_the_first_run(graph, tmp_path, cli):
    load(graph, write_field(tmp_path, SUBJECTS))
    papers = [word for paper in examples("bees") for word in ("--paper", paper)]
    assert "first run" in cli("topics", "create", "Bees", *papers).stdout
    assert cli("topics", "create", "Bread", "--about", "sourdough and rye loaves").exit_code == 0
    report = cluster(graph, clusters=4)
    assert [c["name"] for c in report.clusters[:2]] == ["Bees", "Bread"]
    assert [(c["size"], c["change"]) for c in report.clusters] == [(40, "new")] * 4
    assert [topic_of(graph, subject) for subject in ("bees", "bread")] == [1, 2]


def test_an_example_that_came_after_the_run_draws_its_like(clustered, tmp_path):
    load(clustered, write_field(tmp_path, ["ships"], range(20)))
    assign(clustered)
    [topic] = create_topic(clustered, "Ships", examples("ships")).topics
    assert Counter(places(clustered).values())[topic] == 20
    assert topic_of(clustered, "ships") == topic


def test_an_exclusion_outlasts_the_papers_nodes(clustered, tmp_path, cypher):
    before = places(clustered)
    exclude(clustered, "bees-3", reason="A duplicate")
    merge_topics(clustered, before["stars-3"], before["bees-3"])
    remove(clustered, tmp_path / "field" / "papers.csv")
    load(clustered, write_field(tmp_path / "again"))
    assert cypher("MATCH (p:Excluded) RETURN p.id, p.excluded_because") == [
        ("bees-3", "A duplicate")
    ]
    include(clustered, topic=before["stars-3"])
    assert topic_of(clustered, "bees") == before["stars-3"]
    assert len(places(clustered)) == 120
    assert_sound(clustered)


@pytest.mark.parametrize("undoing", [False, True])
def test_the_next_job_finishes_an_interrupted_edit(clustered, monkeypatch, undoing):
    before = places(clustered)
    merged = {paper: 1 if topic == 2 else topic for paper, topic in before.items()}
    if undoing:
        merge_topics(clustered, 1, 2)

    def first_half(write):
        def interrupted(graph, *arguments):
            write(graph, *(a[:45] if isinstance(a, list) else a for a in arguments))
            raise KeyboardInterrupt

        return interrupted

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        for name in ("add_layer", "drop_layer"):
            patch.setattr(corrections, name, first_half(getattr(shelf, name)))
        undo(clustered) if undoing else merge_topics(clustered, 1, 2)
    assert faults(clustered) == []
    assign(clustered)
    assert places(clustered) == (before if undoing else merged)
    assert len(edits(clustered)) == (0 if undoing else 1)
    assert_sound(clustered)


def test_refusals_change_nothing(clustered, cli):
    exclude(clustered, "bees-1", reason="Out")
    state = whole_state(clustered)
    refusals = {
        "two or more": ["topics", "merge", 1, 1],
        "no topic 9": ["topics", "merge", 1, 9],
        "--into is 1": ["topics", "split", 1, "--into", 1],
        "too few for 45": ["topics", "split", 1, "--into", 45],
        "no subtopic 99": ["topics", "move", 99, 1],
        "needs example papers": ["topics", "create", "Mine"],
        "No paper is about": ["topics", "create", "Mine", "--about", "zzyzx"],
        "'bees-1' is excluded": ["topics", "pin", "bees-1", 1],
        "not valid text": ["topics", "rename", 1, "caf\udce9"],
        "Say which papers": ["exclude", "--reason", "All"],
        "--reason is empty": ["exclude", "bees-2", "--reason", " "],
        "Nothing was excluded": ["exclude", "--retracted", "--reason", "Retracted"],
        "'absent'": ["exclude", "bees-2", "absent", "--reason", "Typo"],
        "Nothing was included": ["include", "bees-2"],
    }
    for message, arguments in refusals.items():
        result = cli(*arguments)
        assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
    assert whole_state(clustered) == state


def test_the_commands_list_and_take_back_edits(clustered, cli):
    assert "Merged topic 2 into topic 1." in cli("topics", "merge", 1, 2).stdout
    assert "Split topic 1 into topics 1 and 4." in cli("topics", "split", 1).stdout
    assert "would move" in cli("topics", "create", "X", "--paper", "bees-9", "--preview").stdout
    assert (
        "Excluded 12 papers (years 2000)"
        in cli("exclude", "--years", 2000, "--reason", "Old").stdout
    )
    assert "Included 12 papers" in cli("include", "--all").stdout
    assert "Took back edit 4" in cli("undo").stdout
    listed = json.loads(cli("edits", "--json").stdout)
    assert [(edit["kind"], edit["papers"]) for edit in listed] == [
        ("merge", 40),
        ("split", 40),
        ("exclude", 12),
    ]
