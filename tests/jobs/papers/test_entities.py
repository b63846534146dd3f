"""Author, Venue, Keyword, Institution and Country nodes, and the thesaurus, on a real database."""

import csv
import json
import os
import random
from contextlib import suppress

import pytest

from citeloom.core.errors import CiteloomError
from citeloom.graph.connection import Graph
from citeloom.graph.papers import entities
from citeloom.graph.papers.entities import mark_all_stale, write_thesaurus
from citeloom.jobs.papers.entities import refresh_entities
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove
from citeloom.jobs.papers.thesaurus import edit_thesaurus, likely_synonyms, thesaurus
from citeloom.jobs.query import pasteable, query

AUTHORS = ["Quill, A", "Quill, Ann", "Quill, Amy", "Wang, Y", "Wang, Yan", "Reed B.", "Moss, C"]
VENUES = ["J Bee Res", "Journal of Bee Research", "Journal of Bee Resistance", "HIVE", "Hive"]
KEYWORDS = ["bees", "Bee", "wax", "RJ", "royal jelly (RJ)", "royal jelly", "pollen"]
PLACES = ["Univ Lund, Lund, Sweden", "University of Lund, Lund, Sweden", "CNRS, Paris, France"]
ENTITIES = "Author|Venue|Keyword|Institution|Country|DroppedTerm"
# Names whose meaning depends on the rest of the corpus.
TRICKY = {
    "authors": [*AUTHORS, "Thorn, Ann", "Wang, Yi", "Smith, J", "Smith, Jo", "Plato", "Reed, Bo"],
    "venue": [*VENUES, "J. Bee Resist.", "Bee Res", "Bee Research", "Comb"],
    "keywords": [*KEYWORDS, "rj", "Rio Janeiro (RJ)", "Rio Janeiro", "bee wax (BW)", "BW", "?"],
    "institutions": ["Univ Lund", "University of Lund", "CNRS", "Hive"],
}
IDS = ["", "", "", "", "scopus:1", "scopus:2", 'a "b" OR c\\', "*"]


def write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        header = ("id", "title", "authors", "venue", "keywords", "affiliations")
        csv.writer(file).writerows([header, *rows])
    return path


def random_paper(rng, name):
    lists = (rng.sample(pool, rng.randint(1, 2)) for pool in (AUTHORS, KEYWORDS, PLACES))
    authors, keywords, places = map("; ".join, lists)
    return name, f"Paper {name}", authors, rng.choice(VENUES), keywords, places


@pytest.fixture
def picture(cypher):
    def take():
        nodes = cypher(f"MATCH (n:{ENTITIES}) RETURN labels(n), properties(n)")
        links = cypher(
            f"MATCH (p:Paper)-[r]-(n:{ENTITIES}) RETURN p.id, type(r), properties(r), n.match_key"
        )
        return sorted(json.dumps(row, sort_keys=True) for row in nodes + links)

    return take


@pytest.fixture
def from_nothing(graph, cypher, picture):
    def take():
        cypher(f"MATCH (n:{ENTITIES}) DETACH DELETE n")
        mark_all_stale(graph)
        refresh_entities(graph, thorough=False)
        return picture()

    return take


@pytest.fixture
def small(graph, tmp_path):
    rows = [
        ("a", "A", "Quill, Ann; Reed B.", "HIVE", "Bees; wax", PLACES[0]),
        ("b", "B", "Quill A.", "Hive", "bee; behaviour", "; ".join(PLACES)),
        ("c", "C", "Moss, C; Reed, Bo", "Hive", "Apis; Humans; behavior", PLACES[2]),
    ]
    load(graph, write(tmp_path / "papers.csv", rows))
    return graph


def ranking(cypher, label):
    return dict(cypher(f"MATCH (n:{label})--(:Paper) RETURN n.name, count(*)"))


def test_one_line_of_cypher_says_who_works_with_whom(small, cypher):
    together = "MATCH (a:Author)-[:WROTE {position: 1}]->()<-[:WROTE]-(b) RETURN a.name, b.name"
    assert sorted(cypher(together)) == [("Moss, C", "Reed, Bo"), ("Quill, Ann", "Reed, Bo")]
    assert ranking(cypher, "Venue") == {"Hive": 3}
    assert ranking(cypher, "Country") == {"Sweden": 2, "France": 2}
    assert ranking(cypher, "Institution") == {"Univ Lund": 2, "CNRS": 2}
    assert query(small, "top_authors").rows[0] == {
        "author": "Quill, Ann",
        "papers": 2,
        "citations": 0,
    }


def test_every_change_gives_what_starting_afresh_gives(graph, tmp_path, picture, from_nothing):
    rng, files = random.Random(0), []
    for step in range(8):
        if step % 4 == 3:
            remove(graph, files.pop(rng.randrange(len(files))))
        elif step % 4 == 2:
            label, text = rng.sample(rng.choice([AUTHORS, VENUES, KEYWORDS]), 2)
            old = dict.fromkeys(thesaurus(graph).entries)
            edit_thesaurus(graph, old | {label: text, rng.choice(AUTHORS + KEYWORDS): ""})
        else:
            rows = [random_paper(rng, f"{step}-{n}") for n in range(3)]
            files.append(write(tmp_path / f"{step}.csv", rows))
            load(graph, files[-1])
        assert picture() == from_nothing(), step


def tricky_paper(rng, name):
    paper = {field: rng.sample(pool, rng.randint(1, 2)) for field, pool in TRICKY.items()}
    return paper | {
        "id": name,
        "digest": rng.getrandbits(60),
        "venue": paper["venue"][0],
        "countries": rng.sample(["SE", "FR", "PE"], 1),
        "corresponding": [0],
        "author_ids": [rng.choice(IDS) for _ in paper["authors"]],
        "author_orcids": [rng.choice(["", "", "", "", "1", "2"]) for _ in paper["authors"]],
    }


def change_at_random(graph, rng, step, papers):
    """Add, alter or delete a paper, or replace the thesaurus."""
    choice = rng.random()
    if choice < 0.2:
        pools = rng.choices(list(TRICKY.values()), k=rng.randint(0, 5))
        entries = {rng.choice(pool): rng.choice([*pool, "", "", "", "Other"]) for pool in pools}
        graph.transaction(lambda tx: write_thesaurus(tx, entries, {}))
    elif choice < 0.4 or len(papers) < 6:
        papers += [f"{step}a", f"{step}b"]
        graph.write("load/create_papers", rows=[tricky_paper(rng, name) for name in papers[-2:]])
    elif choice < 0.7:
        graph.write("load/update_papers", rows=[tricky_paper(rng, rng.choice(papers))])
    else:
        graph.write("load/delete_papers", ids=[papers.pop(rng.randrange(len(papers)))])


def refresh_and_fail(graph, monkeypatch, survived):
    turns, transaction = iter(range(survived)), Graph.transaction

    def fails_in_the_end(*work):
        if next(turns, None) is None:
            raise InterruptedError
        return transaction(*work)

    with monkeypatch.context() as patch, suppress(InterruptedError):
        patch.setattr(Graph, "transaction", fails_in_the_end)
        refresh_entities(graph, thorough=False)


@pytest.mark.parametrize("seed", range(int(os.environ.get("MODEL_SEEDS", 1))))
def test_looking_up_only_what_changed_gives_what_starting_afresh_gives(
    graph, cypher, picture, from_nothing, monkeypatch, seed
):
    """Every third refresh is interrupted first."""
    monkeypatch.setattr("citeloom.graph.papers.entities.LARGE_TERM", 2)
    monkeypatch.setattr("citeloom.jobs.entities.authors.SHARD_MENTIONS", 6)
    rng, papers = random.Random(seed), []
    for step in range(24):
        change_at_random(graph, rng, step, papers)
        if step % 3 == 2:
            refresh_and_fail(graph, monkeypatch, rng.randint(1, 16))
        refresh_entities(graph, thorough=False)
        assert cypher("MATCH (n:StalePaper|StaleEntity) RETURN n") == []
        assert picture() == from_nothing(), step


def test_a_dropped_term_still_says_what_its_acronym_means(graph, cypher, tmp_path):
    edit_thesaurus(graph, {"royal jelly": ""})
    for name, keyword, left in [
        ("a", "royal jelly (RJ)", {}),
        ("b", "RJ", {}),
        ("c", "Rio Janeiro (RJ)", {"RJ": 1, "Rio Janeiro (RJ)": 1}),
    ]:
        load(graph, write(tmp_path / f"{name}.csv", [(name, name, "", "", keyword, "")]))
        assert ranking(cypher, "Keyword") == left


def test_a_label_that_no_paper_had_finds_the_node_of_its_replacement(small, cypher, tmp_path):
    edit_thesaurus(small, {"drone": "worker", "worker": "bee"})
    load(small, write(tmp_path / "d.csv", [("d", "D", "", "", "drones", "")]))
    assert ranking(cypher, "Keyword")["Bees"] == 3


def test_the_index_is_made_when_a_load_first_needs_it(small, cypher, tmp_path):
    cypher("DROP INDEX citeloom_entity_blocks IF EXISTS")
    load(small, write(tmp_path / "d.csv", [("d", "D", "Quill, Ann", "", "", "")]))
    assert ranking(cypher, "Author")["Quill, Ann"] == 3


def test_other_processes_give_the_same_nodes(small, picture, from_nothing, monkeypatch):
    alone = picture()
    monkeypatch.setattr("citeloom.jobs.papers.entities.MANY_PAPERS", 1)
    monkeypatch.setattr("citeloom.jobs.entities.authors.SHARD_MENTIONS", 1)
    monkeypatch.setattr("citeloom.core.workers.ALONE_SECONDS", 0)
    monkeypatch.setattr(entities, "PAGE_PAPERS", 1)
    assert from_nothing() == alone


def test_a_thorough_refresh_finds_changes_made_by_hand(small, cypher, picture, from_nothing):
    cypher("MATCH (p:Paper {id: 'b'}) SET p.digest = 7, p.authors = ['Reed, Bob'], p.venue = 'X'")
    cypher("MATCH (p:Paper {id: 'c'}) DETACH DELETE p")
    refresh_entities(small, thorough=True)
    assert ranking(cypher, "Venue") == {"HIVE": 1, "X": 1}
    assert picture() == from_nothing()


def test_a_small_load_reads_only_the_papers_that_it_bears_on(small, tmp_path, monkeypatch):
    read, read_papers = [], entities.read_papers

    def noting(*arguments):
        for page in read_papers(*arguments):
            read.extend(paper.id for paper in page)
            yield page

    monkeypatch.setattr(entities, "read_papers", noting)
    load(small, write(tmp_path / "d.csv", [("d", "D", "Moss, Cy", "Hive", "bees", PLACES[2])]))
    assert read == ["d", "c"]


def test_a_users_own_nodes_are_left_alone(small, cypher, tmp_path):
    cypher("MATCH (p:Paper {id: 'a'}) CREATE (:Author {name: 'Mine'})-[:WROTE]->(p), (:Keyword)")
    edit_thesaurus(small, {"quill, a": "", "mine": ""})
    remove(small, "c")
    assert ranking(cypher, "Author") == {"Mine": 1, "Reed B.": 1}
    assert cypher("MATCH (k:Keyword) WHERE k.name IS NULL RETURN count(k)") == [(1,)]


def test_a_thesaurus_file_applies_now_and_to_later_loads(small, cypher, tmp_path, cli):
    file = tmp_path / "terms.txt"
    file.write_text("label\treplace by\napis\tbees\nhumans\t\n")
    assert "Keywords went from 6 to 4" in cli("thesaurus", file).stdout
    load(small, write(tmp_path / "more.csv", [("d", "D", "", "", "APIS; human", "")]))
    assert ranking(cypher, "Keyword") == {"Bees": 4, "wax": 1, "behaviour": 1, "behavior": 1}
    assert cli("thesaurus").stdout == file.read_text()

    edit_thesaurus(small, {"behavior": "behaviour"})
    file.write_text("My terms\n\nLabel;Replace by\napis;bees\n", encoding="utf-16")
    assert thesaurus(small, file).entries == {"behavior": "behaviour", "apis": "bees"}
    assert ranking(cypher, "Keyword") == {"Bees": 4, "wax": 1, "behaviour": 2, "Humans": 2}
    assert thesaurus(small, clear=True).changes["Keyword"] == (4, 6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("apis\tbees\n", 'no header with the columns "label" and "replace by"'),
        ("label,replace by\nquill, a,reed, b\n", "row 2 has more cells"),
        ("label\treplace by\na\tb\na\tc\n", "row 3 gives 'a' a second replacement"),
    ],
)
def test_a_bad_thesaurus_is_refused_with_the_cause(graph, tmp_path, text, message):
    (tmp_path / "terms.txt").write_text(text)
    with pytest.raises(CiteloomError, match=message):
        thesaurus(graph, tmp_path / "terms.txt")


def test_likely_pairs_are_offered_until_they_are_joined(small):
    (pair,) = likely_synonyms(small)
    assert {pair.label, pair.replace_by} == {"behaviour", "behavior"}
    edit_thesaurus(small, {pair.label: pair.replace_by})
    assert likely_synonyms(small) == []


def test_a_query_takes_a_cited_work_or_a_doi(graph, tmp_path, cypher):
    table = "id,title,doi,references\na,A,10.1234/a,\nb,B,,10.1234/a; 10.1234/book\n"
    (tmp_path / "papers.csv").write_text(table)
    load(graph, tmp_path / "papers.csv")
    book = {"paper": "https://doi.org/10.1234/BOOK"}
    assert query(graph, "cited_together", book).rows == [
        {"paper": "a", "title": "A", "together": 1}
    ]
    assert [row["paper"] for row in query(graph, "neighbourhood", book).rows] == ["b"]
    with pytest.raises(CiteloomError, match="cited but not loaded"):
        query(graph, "shared_references", book)
    assert cypher(pasteable("neighbourhood", {"paper": "10.1234/a"}, graph))[0][1] == "b"
