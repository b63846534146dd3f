"""The real sentence model through the jobs: its vectors, other languages, and what uses them."""

import csv
import random
from collections import Counter

import numpy as np
import pytest
from small_field import write_field

from citeloom.clustering.corpus import Corpus
from citeloom.graph.papers.corpus import PaperReader
from citeloom.graph.papers.text_vectors import count_vectors, read_vectors, vector_key
from citeloom.graph.runs.reading import read_members, require_run
from citeloom.jobs.meaning import search, vectors
from citeloom.jobs.meaning.english import is_english
from citeloom.jobs.meaning.search import search_by_meaning
from citeloom.jobs.meaning.vectors import Meaning, load_encoder, paper_text
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.assign import assign, place_text
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.evaluate import evaluate
from citeloom.jobs.similar import similar
from citeloom.loaders.sentences.model_files import DEFAULT_DIGEST, DEFAULT_MODEL

CHINESE = {
    "rice": "水稻产量 土壤肥力 灌溉技术 种子发芽 病虫防治 农田施肥",
    "trains": "高速铁路 列车调度 轨道磨损 信号系统 车站客流 桥梁振动",
    "poems": "唐代诗歌 古典文学 诗人生平 格律音韵 山水意象 宋词流派",
}
WAGES = (
    "Minimum wages and employment. We estimate the effect of a statutory wage floor on the hiring "
    "of teenagers, from a survey of restaurants, and compare the model with labour market theory."
)


def write_papers(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "title", "label"), *rows])
    return [path]


def chinese_papers():
    rng = random.Random(0)
    return [
        (f"{subject}-{n}", "{}与{}对{}的影响{}".format(*rng.sample(words.split(), 3), n), subject)
        for subject, words in CHINESE.items()
        for n in range(30)
    ]


def paper_texts(graph):
    corpus = PaperReader(graph).corpus()
    return [paper_text(corpus, row) for row in range(len(corpus))]


def subjects(papers):
    return {found.paper.partition("-")[0] for found in papers}


def test_each_text_is_encoded_once(field, encoded, tmp_path):
    cluster(field, clusters=3)
    texts = paper_texts(field)
    assert [Counter(encoded)[text] for text in texts] == [1] * 120
    assert len(read_vectors(field, [vector_key(DEFAULT_DIGEST, text) for text in texts])) == 120
    encoded.clear()
    cluster(field, fresh=True)
    similar(field, "bees-7")
    assert encoded == []

    load(field, write_field(tmp_path / "new", ["bees"], range(40, 43)))
    assign(field)
    assert sorted(encoded) == sorted(set(paper_texts(field)) - set(texts))
    encoded.clear()
    cluster(field)
    assert not set(encoded) & set(paper_texts(field))


def test_a_vector_does_not_depend_on_the_other_texts(graph, encoded):
    meaning = Meaning(graph, DEFAULT_MODEL, DEFAULT_DIGEST)
    alone, among = meaning.encode(["Honey bees"]), meaning.encode([WAGES, "Honey bees", "Rye"])
    assert encoded.count("Honey bees") == 2  # Only a writing job stores a vector.
    assert np.array_equal(alone[0], among[1])
    assert np.linalg.norm(among, axis=1) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (WAGES, True),
        ("Pharmacokinetics of intravenous methylprednisolone in the rabbit", True),
        ("Reinforcement learning", True),
        ("Die Wirkung des Mindestlohns auf die Beschäftigung von Jugendlichen", False),
        ("Les effets du salaire minimum sur l'emploi des jeunes", False),
        ("El efecto del salario mínimo en el empleo de los jóvenes", False),
        ("Влияние минимальной заработной платы на занятость", False),
        ("基于 BERT 的最低工资与就业研究", False),
        ("1984", False),
    ],
)
def test_english_is_told_from_other_languages(model_files, text, english):
    encoder = load_encoder(DEFAULT_MODEL, DEFAULT_DIGEST)
    assert is_english(text, encoder.count_tokens) == english


def test_the_model_changes_nothing_in_a_chinese_corpus(graph, encoded, tmp_path):
    load(graph, write_papers(tmp_path / "chinese.csv", chinese_papers()))
    with_model = cluster(graph, clusters=3).clusters
    assert count_vectors(graph) == 0 and evaluate(graph)["accuracy"] == 1
    without = cluster(graph, model="none").clusters
    assert [c["auto_name"] for c in with_model] == [c["auto_name"] for c in without]


def test_a_mixed_corpus_keeps_the_subjects_of_both_languages(field, encoded, tmp_path):
    load(field, write_papers(tmp_path / "chinese.csv", chinese_papers()))
    run = cluster(field, clusters=6).run
    assert evaluate(field)["accuracy"] == 1
    assert not read_members(field, run["id"]).poor_fits.any()
    assert "铁路" not in "".join(encoded)
    assert not place_text(field, "高速铁路与列车调度对轨道磨损的影响").poor_fit
    assert subjects(similar(field, "rice-1", limit=5).papers) == {"rice"}
    assert "90 of the papers were not searched" in search_by_meaning(field, "insects").note


def test_a_large_corpus_has_a_steady_sample_encoded(field, encoded, monkeypatch, tmp_path):
    monkeypatch.setattr(vectors, "ENCODED_PAPERS", 40)
    monkeypatch.setattr(search, "ENCODED_PAPERS", 40)
    cluster(field, clusters=3)
    assert len(set(encoded) & set(paper_texts(field))) == 40
    assert evaluate(field)["accuracy"] == 1
    encoded.clear()
    load(field, write_field(tmp_path / "new", ["bees"], range(40, 43)))
    cluster(field)
    assert len(set(encoded) & set(paper_texts(field))) <= 3
    report = search_by_meaning(field, "yeast in a baker's dough", 5)
    assert subjects(report.papers) == {"bread"} and "more than 40 papers" in report.note


def test_search_similar_and_assignment_need_no_shared_word(field, encoded, tmp_path):
    cluster(field, clusters=3)
    for text, subject in {"pollinating insects": "bees", "astronomy": "stars"}.items():
        found = search_by_meaning(field, text, 10).papers
        assert len(found) == 10 and subjects(found) == {subject}
        assert [p.meaning for p in found] == sorted((p.meaning for p in found), reverse=True)
    assert search_by_meaning(field, " ").papers == []

    title = "Honeybees, beehives and beekeeping"
    topic = place_text(field, "Honey bee pollen foraging").topics[0].topic
    assert place_text(field, f"{title}: a survey").topics[0].topic == topic
    load(field, write_papers(tmp_path / "new.csv", [("new", title, "")]))
    assert subjects(similar(field, "new").papers) == {"bees"}
    assert similar(field, "new", meaning_weight=0).papers == []


def test_papers_of_another_field_are_flagged(field, encoded, tmp_path, cli):
    cluster(field, clusters=3)
    assert place_text(field, WAGES).poor_fit
    assert "poor" in cli("assign", "--text", WAGES).stdout.lower()
    load(field, write_field(tmp_path / "new", ["bees", "ships"], range(40, 50)))
    poor = Counter(p.paper.partition("-")[0] for p in assign(field).placements if p.poor_fit)
    assert poor["ships"] == 10 and poor["bees"] <= 1


def test_a_clustered_paper_of_another_field_is_flagged(field, encoded, tmp_path):
    load(field, write_papers(tmp_path / "stray.csv", [("wages", WAGES, "")]))
    cluster(field, clusters=3)
    members = read_members(field, require_run(field)["id"])
    assert np.array(members.ids)[members.poor_fits].tolist() == ["wages"]


def test_vectors_that_no_paper_has_are_forgotten(field, encoded, cypher, monkeypatch):
    monkeypatch.setattr(vectors, "SPARE_VECTORS", 0)
    cluster(field, clusters=3)
    texts = paper_texts(field)
    cypher("MATCH (p:Paper) WHERE NOT p.id STARTS WITH 'bees-1' DETACH DELETE p")
    cluster(field, clusters=1, fresh=True)
    assert len(read_vectors(field, [vector_key(DEFAULT_DIGEST, text) for text in texts])) == 11


def test_a_text_that_is_no_unicode_is_still_encoded(graph, encoded):
    corpus = Corpus.of(["a", "b"], titles=["The dance of the honey bee \udcff", ""])
    found = Meaning(graph, DEFAULT_MODEL, DEFAULT_DIGEST).add_to(corpus).meanings
    assert found.known.tolist() == [True, False]
