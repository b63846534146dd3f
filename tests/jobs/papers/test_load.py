"""Loading, merging, matching and removing, on a real database."""

import random
import shutil
from dataclasses import replace

import pytest
from empty import empty
from invariants import faults
from made_up_exports import FIRST, FORMATS, OUTSIDE, SECOND, Work, ris, save, scopus, wos

from benchmarks.support.real_shaped import write_exports
from citeloom.core.errors import CiteloomError
from citeloom.graph.connection import Graph
from citeloom.graph.papers.identifiers import find_paper
from citeloom.jobs.papers import reconcile
from citeloom.jobs.papers.load import load, load_records
from citeloom.jobs.papers.remove import remove
from citeloom.loaders.corpora.bundled_cora import read_bundled_cora

LINKS = "MATCH (a)-[:CITES]->(b) RETURN a.id, b.id ORDER BY a.id, b.id"
BY_TITLE = "MATCH (a)-[:CITES]->(b) RETURN a.title, b.title ORDER BY a.title, b.title"


@pytest.fixture
def picture(cypher):
    """The papers and links, apart from which of its names a paper has as its id."""

    def take():
        rows = cypher("""MATCH (p:Paper)
            RETURN p {.*, id: 0, aliases: 0, digest: 0, link_digest: 0},
            COLLECT { MATCH (p)-[:CITES]->(q) RETURN q.title + q.year AS t ORDER BY t },
            COLLECT { MATCH (p)-[:REFERS_TO]->(r) RETURN r.key + r.text AS t ORDER BY t }""")
        papers = sorted(str((sorted(paper.items()), *links)) for paper, *links in rows)
        return papers, cypher("MATCH (r:Reference) RETURN count(r)")

    return take


@pytest.fixture
def put(graph, tmp_path):
    return lambda name, text, **options: load(graph, save(tmp_path, name, text), **options)


def test_every_format_merges_into_the_same_two_papers(graph, cypher, tmp_path):
    for name, write in FORMATS.items():
        save(tmp_path, name, write([FIRST, SECOND]))
    report = load(graph, tmp_path)
    assert (report.added, report.papers, report.failed) == (2, 2, [])
    assert sum(file.merged for file in report.files) == 2 * len(FORMATS) - 2
    assert cypher(BY_TITLE) == [(SECOND.title, FIRST.title)]
    [(titles, sources, venue)] = cypher(
        "MATCH (p {doi: '10.5555/2'}) RETURN p.reference_titles, p.sources, p.venue"
    )
    assert (titles, sources, venue) == ([FIRST.title, OUTSIDE.title], sorted(FORMATS), SECOND.venue)


@pytest.mark.parametrize("name", sorted(set(FORMATS) - {"MEDLINE", "CSL-JSON"}))
def test_a_reference_becomes_a_citation_when_its_paper_arrives(put, cypher, name):
    assert put("late", FORMATS[name]([SECOND])).references == 2
    assert put("early", FORMATS[name]([FIRST])).references == 1
    assert cypher(BY_TITLE) == [(SECOND.title, FIRST.title)]


def test_one_reference_node_for_a_work_in_any_style(put):
    put("a", wos([SECOND]))
    other = replace(SECOND, number=3, title="Nectar flow in a very late spring", doi="", page="1")
    assert put("b", scopus([other])).references == 2


def test_a_later_paper_makes_a_reference_ambiguous(put, cypher):
    first = replace(FIRST, doi="")
    put("a", wos([first, replace(SECOND, cites=(first,))]))
    assert len(cypher(LINKS)) == 1
    report = put("b", wos([replace(first, number=3, title="Another note on the same page")]))
    assert (report.papers, report.citations, report.references) == (3, 0, 1)


@pytest.mark.parametrize(
    ("one", "other", "papers"),
    [
        ({}, {"title": FIRST.title.upper() + ".", "doi": ""}, 1),
        ({}, {"doi": "10.5555/second-doi"}, 1),
        ({}, {"title": "Schwänzeltänze, Wachs und Wetter"}, 1),
        ({"doi": "", "volume": "", "page": "", "year": 2000}, {}, 1),
        ({}, {"doi": "10.5555/talk", "venue": "Hive Days", "volume": "", "page": ""}, 2),
        ({}, {"doi": "", "venue": "Hive Days", "volume": "", "page": ""}, 2),
        ({}, {"doi": "", "author": "Otherperson", "page": "", "volume": ""}, 2),
        ({"title": "Review of book A"}, {"title": "Review of book B", "author": "Otherperson"}, 2),
        (
            {"title": "Editorial", "doi": "", "page": ""},
            {"title": "Editorial", "doi": "", "abstract": ""},
            2,
        ),
        ({"title": "Editorial", "doi": ""}, {"title": "Editorial", "doi": ""}, 1),
    ],
)
def test_what_merges(put, one, other, papers):
    put("a", wos([replace(FIRST, **one)]))
    assert put("b", scopus([replace(FIRST, **other)])).papers == papers


def test_tables_add_to_each_other_in_any_order(put, cypher):
    put("p", f"id,title\na,Bees\nb,Ants\nc,{SECOND.title}\n")
    report = put("c", "citing,cited\nb,a\nb,a\nb,b\nb,late\nlate,c\n")
    assert cypher(LINKS) == [("b", "a")]
    assert (report.files[0].read, report.files[0].added, report.files[0].skipped) == (5, 1, 2)
    put("r", f"citing,title,year\na,{OUTSIDE.title},1990\n")
    assert put("more", "id,label\nlate,x\na,y\n").references == 1
    assert cypher(LINKS) == [("b", "a"), ("b", "late"), ("late", "c")]
    assert cypher("MATCH (p:Unassigned {id: 'a'}) RETURN p.title, p.label, p.reference_titles") == [
        ("Bees", "y", [OUTSIDE.title])
    ]


def test_linqs_and_clashing_ids(graph, cypher, tmp_path, picture):
    for name, words in (("one", "1\t0\t1\t0"), ("two", "0\t1\t0\t0")):
        save(tmp_path, f"{name}/x.content", f"7\t{words}\tBees\n8\t{words}\tAnts\n")
        save(tmp_path, f"{name}/x.cites", "7\t8\n" if name == "one" else "8\t7\n")
    load(graph, tmp_path / "one")
    assert cypher("MATCH (p {id: '7'}) RETURN p.words, p.label") == [(["w0", "w2"], "Bees")]
    before = picture()
    with pytest.raises(CiteloomError, match="--id-prefix"):
        load(graph, tmp_path / "two")
    assert picture() == before
    load(graph, tmp_path / "two", id_prefix="b:")
    assert cypher(LINKS) == [("8", "7"), ("b:7", "b:8")]


def test_loading_twice_changes_nothing(put, cypher):
    everything = (
        "MATCH (n) WHERE NOT n:Citeloom RETURN elementId(n), n{.*}, [(n)-[r]->() | elementId(r)]"
    )
    put("a", wos([FIRST, SECOND]))
    before = cypher(everything)
    assert put("a", wos([FIRST, SECOND])).added == 0
    assert len(put("a", wos([FIRST, SECOND]), only_new=True).unchanged) == 1
    assert cypher(everything) == before


def test_an_edited_file_corrects_its_papers_and_loses_none(put, cypher):
    put("a", "id,title,year\n1,Bees,2001\n2,Ants,2002\n")
    put("a", "id,title,year\n1,Bees,1999\n3,Wasps,\n")
    years = "MATCH (p:Paper) RETURN p.id, p.year ORDER BY p.id"
    assert cypher(years) == [("1", 1999), ("2", 2002), ("3", None)]
    put("a", "id,title,year\n1,Bees,2001\n2,Ants,2002\n")
    assert cypher(years) == [("1", 2001), ("2", 2002), ("3", None)]


def test_ids_pins_and_counts_survive_merges_and_removal(clustered, put, cypher, tmp_path):
    graph = clustered
    put("a", wos([FIRST]))
    given = find_paper(graph, "https://doi.org/10.5555/1")
    cypher("MATCH (p {id: $id}), (t:Topic {number: 1}) CREATE (p)-[:PINNED_TO]->(t)", id=given)
    put("b", "id,doi,year\nbees-3,10.5555/1,2020\n")
    assert find_paper(graph, given) == "bees-3"
    assert cypher("MATCH (p)-[:PINNED_TO]->() RETURN p.id, p.year") == [("bees-3", 2020)]
    assert not faults(graph)
    assert remove(graph, tmp_path / "b").removed == 0
    assert find_paper(graph, given) == given
    assert remove(graph, ["bees-3", "10.5555/1"]).papers == 119
    assert not faults(graph)


def test_a_removed_paper_stays_out_until_its_file_is_loaded_by_hand(graph, put, cypher):
    put("a", wos([FIRST, SECOND]))
    with pytest.raises(CiteloomError, match="Nothing was removed"):
        remove(graph, ["10.5555/1", "unknown"])
    assert remove(graph, "10.5555/1").removed == 1
    report = put("a", wos([SECOND, FIRST]), only_new=True)
    assert (report.papers, report.references) == (1, 2)
    assert put("a", wos([FIRST, SECOND])).citations == 1
    remove(graph, "a")
    assert cypher("MATCH (n) WHERE NOT n:Citeloom RETURN n") == []


def overlapping_exports(folder, seed):
    """Files that share papers, with missing DOIs, repeated titles and shared pages."""
    rng, works = random.Random(seed), []
    for n in range(1, 25):
        title = rng.choice(["Editorial", f"A study of the honey bee, number {rng.randrange(18)}"])
        place = rng.randint(2001, 2002), "7", str(rng.randrange(12))
        cites = tuple(rng.sample([*works, OUTSIDE], min(n, 4)))
        works.append(
            Work(n, title, rng.choice(["Aone", "Btwo"]), *place, f"10.5555/{n}", cites=cites)
        )
    return [
        save(
            folder,
            name,
            write([replace(w, doi=rng.choice([w.doi, ""])) for w in rng.sample(works, 14)]),
        )
        for name, write in (("a", wos), ("b", scopus), ("c", ris), ("d", FORMATS["OpenAlex JSON"]))
    ]


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_loads_and_removals_equals_one_load(graph, cypher, picture, tmp_path, seed):
    *files, extra = overlapping_exports(tmp_path, seed)
    load(graph, files)
    expected = picture()
    empty(graph)
    given = set()
    for file in random.Random(seed).sample([*files, extra], 4):
        load(graph, file)
        given |= {id_ for (id_,) in cypher("MATCH (p:Paper) RETURN p.id")}
    assert all(find_paper(graph, id_) for id_ in given)
    remove(graph, extra)
    assert picture() == expected


def test_a_load_killed_after_any_transaction_is_completed(
    graph, cypher, picture, tmp_path, monkeypatch
):
    first, *rest = overlapping_exports(tmp_path, 0)
    load(graph, [first, *rest])
    expected, transact = picture(), Graph.transaction
    for allowed in range(2, 30):
        empty(graph)
        load(graph, first)
        left = iter(range(allowed))

        def dying(self, work, left=left):
            if next(left, None) is None:
                raise CiteloomError("killed")
            return transact(self, work)

        with monkeypatch.context() as patch:
            patch.setattr(Graph, "transaction", dying)
            try:
                load(graph, rest)
                break
            except CiteloomError:
                pass
        load(graph, rest, only_new=True)
        assert picture() == expected
    assert 8 < allowed < 29


def test_the_bundled_cora(graph, cypher):
    report = load_records(graph, read_bundled_cora(), "Cora")
    assert (report.papers, report.citations) == (2708, 5429)
    degrees = "MATCH (p:Paper {id: '35'}) RETURN COUNT { (p)<--() }, COUNT { (p)-->() }, p.label"
    assert cypher(degrees) == [(166, 3, "Genetic_Algorithms")]


def test_the_commands(cli, tmp_path):
    save(tmp_path, "in/a.txt", wos([FIRST, SECOND]))
    notes = save(tmp_path, "in/notes.txt", "Remember the \x1b[31m bees")
    result = cli("load", tmp_path / "in")
    assert result.exit_code == 0
    assert "Added 2 papers" in result.stdout
    assert "notes.txt" in result.stderr
    assert "\x1b" not in result.stderr
    assert cli("load", notes).exit_code == 1
    assert "'Titel'" in cli("load", tmp_path / "in", "--column", "title=Titel").stderr
    save(tmp_path, "in/broken.json", '{"id": ')
    result = cli("load", tmp_path / "in")
    assert (result.exit_code, "broken.json: line 1" in result.stderr) == (1, True)
    assert "Papers removed: 2" in cli("remove", tmp_path / "in").stdout


def test_small_changes_read_no_other_papers_and_leave_what_one_load_would(
    graph, cypher, picture, tmp_path, monkeypatch
):
    write_exports(tmp_path / "exports", 60, later=5)
    load(graph, tmp_path / "exports")
    most_cited = "MATCH (p)<-[:CITES]-() RETURN p.id, count(*) AS n ORDER BY n DESC LIMIT 1"
    [(cited, _)] = cypher(most_cited)
    with monkeypatch.context() as patch:
        patch.delattr(reconcile, "match_references")
        assert load(graph, tmp_path / "later.txt").added == 5
        assert remove(graph, cited).removed == 1
        assert remove(graph, tmp_path / "later.txt").removed == 5
        assert load(graph, tmp_path / "exports", restore_removed=True).restored == 1
        load(graph, tmp_path / "later.txt")
    step_by_step = picture()
    empty(graph)
    load(graph, tmp_path)
    assert picture() == step_by_step


def test_a_small_load_mends_what_was_deleted_by_hand(graph, put, cypher):
    put("first.txt", wos([FIRST, SECOND]))
    cypher("MATCH (p:Paper {doi: $doi}) DETACH DELETE p", doi=FIRST.doi)
    shutil.rmtree(graph.cache_folder)
    assert put("other.txt", wos([OUTSIDE])).papers == 3
    assert (SECOND.title, FIRST.title) in cypher(BY_TITLE)
