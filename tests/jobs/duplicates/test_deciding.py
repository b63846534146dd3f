"""Listing, joining and separating, on a real database."""

import json
import shutil
from dataclasses import replace

import pytest
from invariants import faults
from made_up_exports import FIRST, SECOND, save, scopus, wos

from citeloom.core.errors import CiteloomError
from citeloom.graph.papers.identifiers import find_paper
from citeloom.jobs.duplicates.deciding import join_papers, separate_record
from citeloom.jobs.duplicates.listing import duplicates
from citeloom.jobs.papers import stored_records
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove
from citeloom.jobs.writing import finish

HEADER = "title,authors,year,venue,volume,pages,doi\n"
ARTICLE = "Waggle dances and the weather,Aone A.,2010,Apiary Research,7,173-182,10.5555/1\n"
COPY = "Waggle dances and the weather. [Review],Aone A.,2010,Apiary Res,7,,\n"
TALK = "Waggle dances and the weather,Aone A.,2009,Conference on Bees,,,\n"


@pytest.fixture
def loaded(graph, tmp_path):
    """An article with a second record, and the talk that came before it."""
    save(tmp_path, "in/articles.csv", HEADER + ARTICLE)
    save(tmp_path, "in/others.csv", HEADER + COPY + TALK)
    load(graph, tmp_path / "in")
    return graph


def id_in(findings, venue):
    return next(r.id for finding in findings for r in finding.records if r.venue == venue)


def test_the_lists_say_what_was_merged_and_why(loaded):
    found = duplicates(loaded)
    [merged], [near_miss] = found.merged, found.near_misses
    assert merged.reason == "the same title and authors"
    assert {(r.venue, *r.files) for r in merged.records} == {
        ("Apiary Research", "articles.csv"),
        ("Apiary Res", "others.csv"),
    }
    assert {r.paper for r in merged.records} == {find_paper(loaded, "10.5555/1")}
    assert near_miss.reason == "a conference paper and a journal article"
    assert duplicates(loaded, limit=0).totals == {"near_misses": 1, "merged": 1, "separated": 0}
    separate_record(loaded, *(record.paper for record in near_miss.records))
    assert duplicates(loaded).totals == {"near_misses": 0, "merged": 1, "separated": 1}
    remove(loaded, "10.5555/1")
    assert not any(duplicates(loaded).totals.values())


def test_decisions_last_through_edits_moves_and_removal(loaded, cypher, tmp_path):
    found = duplicates(loaded)
    separate_record(loaded, id_in(found.merged, "Apiary Res"))
    join_papers(loaded, "10.5555/1", id_in(found.near_misses, "Conference on Bees"))

    def decisions_hold():
        sources = cypher("MATCH (p:Paper) RETURN p.doi, p.sources ORDER BY p.doi")
        return sources == [("10.5555/1", ["articles.csv", "others.csv"]), (None, ["others.csv"])]

    assert decisions_hold()
    folder = shutil.move(tmp_path / "in", tmp_path / "moved")
    text = HEADER + COPY + TALK
    for old, new in [
        ("Waggle", "Wagle"),
        (",2009,", ",2008,"),
        ("on Bees", "of Wasps"),
        ("Aone", "Atwo"),
    ]:
        text = text.replace(old, new)
        save(folder, "others.csv", text)
        load(loaded, folder)
        assert decisions_hold(), new
    remove(loaded, folder)
    assert not cypher("MATCH (p:Paper) RETURN p")
    load(loaded, folder)
    assert decisions_hold()


def test_ids_citations_and_pins_follow_a_separation_and_a_join(clustered, cypher, tmp_path):
    graph, twin = clustered, replace(FIRST, doi="10.5555/twin")
    load(graph, [save(tmp_path, "a", wos([FIRST, SECOND])), save(tmp_path, "b", scopus([twin]))])
    merged = find_paper(graph, FIRST.doi)
    assert find_paper(graph, twin.doi) == merged
    cypher("MATCH (p {id: $id}), (t:Topic {number: 1}) CREATE (p)-[:PINNED_TO]->(t)", id=merged)

    parts = separate_record(graph, twin.doi).papers
    assert parts == [find_paper(graph, twin.doi), find_paper(graph, FIRST.doi)]
    assert cypher("MATCH ({doi: '10.5555/2'})-[:CITES]->(p) RETURN p.doi") == [(FIRST.doi,)]
    assert not faults(graph)

    [joined] = join_papers(graph, *parts).papers
    assert {find_paper(graph, name) for name in (*parts, FIRST.doi, twin.doi)} == {joined}
    assert cypher("MATCH (p)-[:PINNED_TO]->() RETURN p.id") == [(joined,)]
    assert not faults(graph)


def test_a_killed_join_is_finished_by_the_next_job(loaded, cypher, monkeypatch):
    talk = id_in(duplicates(loaded).near_misses, "Conference on Bees")
    with monkeypatch.context() as patch:
        patch.setattr(stored_records, "reconcile", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            join_papers(loaded, talk, "10.5555/1")
    assert finish(loaded)
    assert cypher("MATCH (p:Paper) RETURN count(p)") == [(1,)]
    with pytest.raises(CiteloomError, match="No paper has the id"):
        join_papers(loaded, talk, "unknown")


def test_a_table_with_ids_on_the_command_line(cli, graph, tmp_path):
    rows = (f"{n},{row}" for n, row in zip("abc", (ARTICLE, ARTICLE, COPY), strict=True))
    loading = cli("load", save(tmp_path, "t.csv", f"ID,{HEADER}{''.join(rows)}"))
    assert "Added 2 papers" in loading.stdout
    assert "`citeloom duplicates`" in loading.stdout + loading.stderr
    assert find_paper(graph, "b") == "a"
    assert "Different ids in a table" in cli("duplicates").stdout
    assert "no other record" in cli("duplicates", "separate", "c").stderr
    assert "one paper, a," in cli("duplicates", "join", "c", "b").stdout
    assert "has 3 records" in cli("duplicates", "separate", "10.5555/1").stderr
    assert "b and a are two papers" in cli("duplicates", "separate", "b").stdout
    found = json.loads(cli("duplicates", "--json").stdout)
    assert [record["id"] for record in found["merged"][0]["records"]] == ["a", "c"]
    assert found["totals"] == {"near_misses": 0, "merged": 1, "separated": 1}
