"""Files that are corrected, moved, uploaded again, put back, cut short and overwritten."""

import shutil
from dataclasses import replace

import pytest
from made_up_exports import FIRST, SECOND, Work, ris, save, scopus, wos

from citeloom.core.errors import CiteloomError
from citeloom.graph.papers import writing as stored_papers
from citeloom.graph.papers.identifiers import find_paper
from citeloom.graph.status import counts
from citeloom.jobs.opening import open_workspace
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove, remove_papers, remove_sources
from citeloom.jobs.papers.sources import list_sources
from citeloom.jobs.runs.topics import pin_paper
from citeloom.jobs.writing import is_unfinished, writing
from citeloom.loaders.reading import read_inputs
from citeloom.loaders.versions import file_reading

THIRD = Work(3, "Nectar flow in a very late spring", "Thirdauthor", 2021, "2", "22")
FOURTH = Work(4, "Queen pheromone and the quiet colony", "Fourthauthor", 2004, "4", "44")
MISTYPED = replace(THIRD, title=THIRD.title.replace("spring", "sprnig"))


@pytest.fixture
def put(graph, tmp_path):
    return lambda name, text, **options: load(graph, save(tmp_path, name, text), **options)


@pytest.fixture
def watch(graph, tmp_path):
    """The load that an update makes."""
    return lambda folder: load(graph, tmp_path / folder, only_new=True)


@pytest.fixture
def shown(cypher):
    def values(*names):
        query = "MATCH (p:Paper) RETURN [name IN $names | p[name]]"
        return sorted((tuple(row) for (row,) in cypher(query, names=names)), key=str)

    return values


@pytest.mark.parametrize("again", ["uploads/1/a.ris", "uploads/2/a.ris"])
def test_a_corrected_record_stays_one_paper_with_its_id(graph, put, shown, again):
    put("uploads/1/a.ris", ris([MISTYPED, replace(FIRST, year=2021), FOURTH]))
    ids = shown("id")
    report = put(again, ris([replace(THIRD, year=2012), FIRST, FOURTH]))
    assert (report.added, report.changed, shown("id")) == (0, 2, ids)
    assert shown("title", "year") == sorted(
        [(THIRD.title, 2012), (FIRST.title, 2001), (FOURTH.title, 2004)]
    )
    assert [(s.name, s.records) for s in list_sources(graph)] == [("a.ris", 3)]


@pytest.mark.parametrize("ids", [("id,", "1,", "2,"), ("", "", "")])
def test_a_table_gains_a_column_and_is_put_back(put, watch, shown, tmp_path, ids):
    first = "{}title,year\n{}Bees,2001\n{}Ants,2002\n".format(*ids)
    put("in/a.csv", first)
    save(
        tmp_path, "in/a.csv", "{}title,year,authors\n{}Bees,1999,Al\n{}Ants,2002,Bo\n".format(*ids)
    )
    assert watch("in").changed == 2
    assert shown("title", "year", "authors") == [("Ants", 2002, ["Bo"]), ("Bees", 1999, ["Al"])]
    save(tmp_path, "in/a.csv", first)
    assert watch("in").changed == 2
    assert shown("title", "year", "authors") == [("Ants", 2002, None), ("Bees", 2001, None)]


def test_a_moved_folder_keeps_its_sources_options_and_removals(graph, watch, shown, tmp_path):
    save(tmp_path, "old/a.csv", "id,Titel,year\n1,Bees,2001\n2,Ants,2002\n3,Wasps,2003\n")
    save(tmp_path, "old/b.ris", ris([THIRD, FOURTH]))
    load(graph, tmp_path / "old", id_prefix="x:", columns={"title": "Titel"})
    remove(graph, "x:3")
    (tmp_path / "old").rename(tmp_path / "new")
    save(tmp_path, "new/a.csv", "id,Titel,year\n1,Bees,1999\n3,Wasps,2003\n4,Moths,2004\n")
    save(tmp_path, "new/more.csv", "id,Titel\n5,Flies\n")
    (tmp_path / "new/b.ris").rename(tmp_path / "new/renamed.ris")
    report = watch("new")
    assert (report.added, report.changed, len(report.moved)) == (2, 1, 2)
    assert [row for row in shown("id", "title", "year") if row[0].startswith("x:")] == [
        ("x:1", "Bees", 1999),
        ("x:2", "Ants", 2002),
        ("x:4", "Moths", 2004),
        ("x:5", "Flies", None),
    ]
    assert len(watch("new").unchanged) == 3
    assert remove(graph, tmp_path / "new/a.csv").papers == 3
    assert remove(graph, tmp_path / "new").papers == 0


def test_options_can_be_changed_and_taken_back(graph, put, shown):
    table = "id,title,Track\n1,Bees at large,A\n"
    put("a.csv", table, columns={"label": "Track"})
    put("a.csv", table, id_prefix="x:")
    assert (shown("id", "label"), find_paper(graph, "1")) == ([("x:1", "A")], "x:1")
    put("a.csv", table, id_prefix="", columns={"label": ""})
    assert shown("id", "label") == [("1", None)]


def test_a_namesake_does_not_take_another_files_options(put, shown):
    put("one/papers.csv", "id,title\n1,Bees\n", id_prefix="x:")
    put("two/papers.csv", "id,title\n1,Harbour cranes\n")
    assert shown("id", "title") == [("1", "Harbour cranes"), ("x:1", "Bees")]


@pytest.mark.parametrize("cut", [2, 14, 32])
def test_a_half_copied_file_leaves_nothing_behind(watch, shown, tmp_path, cypher, cut):
    papers = f"title,year,doi\n{FOURTH.title},2001,10.5555/11\n{THIRD.title},2003,10.5555/333\n"
    citations = "citing,cited\n10.5555/333,10.5555/11\n"
    save(tmp_path, "in/a.csv", papers[:-cut])
    save(tmp_path, "in/b.csv", citations[:-2])
    watch("in")
    save(tmp_path, "in/a.csv", papers)
    save(tmp_path, "in/b.csv", citations)
    report = watch("in")
    assert shown("title", "doi") == [(THIRD.title, "10.5555/333"), (FOURTH.title, "10.5555/11")]
    assert (report.citations, report.references) == (1, 0)


@pytest.mark.parametrize("write", [wos, ris])
def test_exports_that_share_a_name_lose_nothing(graph, put, tmp_path, write):
    put("a/savedrecs.txt", write([FIRST, SECOND]))
    assert put("b/savedrecs.txt", write([SECOND, THIRD])).papers == 3
    assert put("b/savedrecs.txt", write([FOURTH])).papers == 4
    assert [source.records for source in list_sources(graph)] == [3, 2]
    assert remove(graph, tmp_path / "b/savedrecs.txt").papers == 2


def test_a_wider_search_is_another_source(graph, put, tmp_path):
    put("a/savedrecs.txt", wos([FIRST]))
    put("b/savedrecs.txt", wos([FIRST, SECOND]))
    assert remove(graph, tmp_path / "b/savedrecs.txt").papers == 1


@pytest.mark.parametrize("name", ["b/savedrecs.txt", "b/other.txt"])
def test_a_poorer_export_of_the_same_papers_replaces_nothing(graph, put, tmp_path, name):
    put("a/savedrecs.txt", wos([SECOND]))
    shutil.rmtree(tmp_path / "a")
    assert put(name, wos([replace(SECOND, cites=())])).references == 2
    assert len(list_sources(graph)) == 2


def test_a_file_that_grows_while_it_is_read_waits(put, watch, tmp_path, monkeypatch):
    def read_late(inputs, advance):
        inputs[0].path.write_text("id,title\n1,Bees\n2,Ants\n34,Wa")
        return read_inputs(inputs, advance)

    with monkeypatch.context() as patch:
        patch.setattr(file_reading, "read_inputs", read_late)
        report = put("in/a.csv", "id,title\n1,Bees\n")
    assert (report.papers, "changed while" in report.failed[0]) == (0, True)
    assert watch("in").papers == 3


def test_an_export_is_renamed_to_make_room_for_the_next(graph, watch, tmp_path):
    save(tmp_path, "in/savedrecs.txt", wos([FIRST, SECOND]))
    watch("in")
    (tmp_path / "in/savedrecs.txt").rename(tmp_path / "in/january.txt")
    save(tmp_path, "in/savedrecs.txt", wos([THIRD]))
    watch("in")
    assert {s.name: s.records for s in list_sources(graph)} == {
        "january.txt": 2,
        "savedrecs.txt": 1,
    }


def test_a_copy_that_was_left_behind_undoes_no_correction(put, watch, shown, tmp_path):
    save(tmp_path, "in/a.ris", ris([MISTYPED]))
    watch("in")
    put("uploads/1/a.ris", ris([THIRD]))
    assert not watch("in").files
    assert shown("title") == [(THIRD.title,)]
    shutil.rmtree(tmp_path / "uploads")
    assert watch("in").changed == 1


def test_other_papers_under_the_same_ids_are_refused(put, shown):
    put("a.csv", "id,title\n1,Bees\n2,Ants\n3,Wasps\n")
    put("a.csv", "id,title\n1,Bees\n2,Ants\n3,Hornets\n")
    with pytest.raises(CiteloomError, match="already name other papers"):
        put("a.csv", "id,title\n1,Cranes\n2,Anchors\n")
    assert put("a.csv", "id,label\n1,x\n").papers == 3
    assert shown("title", "label") == [("Ants", None), ("Bees", "x"), ("Hornets", None)]


def test_a_citation_is_corrected_and_none_is_lost(put, cypher):
    put("p.csv", "id,title\na,Bees\nb,Ants\nc,Wasps\nd,Moths\n")
    put("c.csv", "citing,cited\nb,a\nc,a\nd,a\nd,b\n")
    put("c.csv", "citing,cited\nb,a\nc,b\nd,a\nd,b\n")
    put("c.csv", "citing,cited\nb,d\n")
    links = cypher("MATCH (a)-[:CITES]->(b) RETURN a.id + b.id AS link ORDER BY link")
    assert links == [("ba",), ("bd",), ("cb",), ("da",), ("db",)]


def test_a_removal_belongs_to_the_paper(graph, put, tmp_path, shown):
    put("in/a.ris", ris([THIRD, FOURTH]))
    remove_papers(graph, [id_ for id_, year in shown("id", "year") if year == 2021])
    assert put("in/a.ris", ris([replace(THIRD, year=2012), FOURTH])).papers == 1
    report = put("in/next-week.csv", scopus([THIRD, FIRST]))
    assert report.papers == 2
    assert "1 record left out" in " ".join(report.warnings())
    assert load(graph, tmp_path / "in").papers == 2
    assert remove(graph, tmp_path / "in").papers == 0
    assert load(graph, tmp_path / "in/next-week.csv").papers == 1
    assert load(graph, tmp_path / "in/next-week.csv", restore_removed=True).restored == 1


def test_a_pin_waits_for_its_paper_in_any_format(clustered, put, cypher):
    put("a.ris", ris([THIRD]))
    put("b.csv", "id,title\n7,Bees\n")
    for (paper,) in cypher("MATCH (p:Unassigned) RETURN p.id"):
        pin_paper(clustered, paper, 1)
    remove(clustered, ["a.ris", "b.csv"])
    put("c.txt", wos([THIRD]))
    put("d.csv", "id,title\n7,Harbour cranes\n")
    assert cypher("MATCH (p:Paper)-[:PINNED_TO]->() RETURN p.id") == [("WOS:000000000000003",)]


def test_a_removed_id_is_free_for_another_corpus(graph, put):
    put("a.csv", "id,title\n1,Bees\n")
    remove(graph, "1")
    remove(graph, "a.csv")
    assert put("b.csv", "id,title\n1,Harbour cranes\n").papers == 1


def test_only_a_loaded_folder_can_be_removed(graph, put, tmp_path, monkeypatch):
    file = str(save(tmp_path, "in/a.txt", wos([FIRST])))
    load(graph, file)
    monkeypatch.chdir(tmp_path / "in")
    for name in (".", "..", "/", "../in"):
        with pytest.raises(CiteloomError, match="not itself loaded"):
            remove(graph, name)
    load(graph, ".")
    for name in (".", "a.txt", file):
        with pytest.raises(CiteloomError, match="No paper has"):
            remove_papers(graph, name)
    with pytest.raises(CiteloomError, match="not a source"):
        remove_sources(graph, ".")
    assert counts(graph)["papers"] == 1
    assert remove(graph, ".").papers == 0


@pytest.mark.parametrize(
    "table", ["id,name,email,grade\n1,Al,a@x,7\n", "id,name,class\n71,Al,3b\n", "id\n1\n2\n"]
)
def test_a_table_that_says_nothing_about_papers_is_refused(put, table):
    put("a.csv", "id,title\n1,Bees\n")
    report = put("b.csv", table)
    assert report.papers == 1
    assert "no title, abstract or DOI" in report.failed[0]


def test_tables_without_titles_that_do_say_something(graph, put, tmp_path):
    assert put("labels.csv", "id,label\n1,x\n").papers == 1
    save(tmp_path, "graph/nodes.csv", "id,colour\n1,red\n2,blue\n")
    save(tmp_path, "graph/edges.csv", "source,target\n1,2\n")
    assert load(graph, tmp_path / "graph").citations == 1
    assert put("dois.csv", "id,colour\n10.5555/1,red\n").added == 1


@pytest.mark.parametrize("by_opening", [False, True])
def test_whatever_comes_next_finishes_a_stopped_load(
    graph, workspace, put, monkeypatch, by_opening
):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(stored_papers, "replace_links", stop)
        put("a.txt", wos([FIRST, SECOND]))
    assert (is_unfinished(graph), counts(graph)["citations"]) == (True, 0)
    with open_workspace(workspace) if by_opening else writing(graph, "any job"):
        assert counts(graph)["citations"] == 1
    assert not is_unfinished(graph)


def test_other_peoples_nodes_are_left_alone(graph, put, cypher):
    cypher("""CREATE (:Page:Theirs {id: 'home', source: 'web'}), (:Reference:Theirs {key: 'ISO 9'}),
        (:Reference:Theirs {key: [1]}), (:Source:Theirs {path: 3, loaded: false, retired: true})""")
    theirs = "MATCH (n:Theirs) RETURN properties(n) ORDER BY elementId(n)"
    before = cypher(theirs)
    put("a.txt", wos([FIRST, SECOND]))
    remove(graph, "a.txt")
    assert cypher(theirs) == before
