"""`enrich`, against a stand-in for OpenAlex."""

import csv
import os
from contextlib import suppress

import pytest
from openalex import serving, work

from citeloom.jobs.openalex import enrich as enriching
from citeloom.jobs.openalex.enrich import enrich, keep_enriched
from citeloom.jobs.openalex.expand import expand
from citeloom.jobs.papers.fetch import fetch
from citeloom.jobs.papers.load import load, load_records
from citeloom.jobs.papers.remove import remove
from citeloom.loaders.records import Record, Reference
from citeloom.loaders.services.openalex_api import OpenAlex
from citeloom.loaders.services.openalex_lookups import id_batches, look_up

CLASSIC = 9000
AUTHORSHIPS = [{"author": {"display_name": "Ada Testauthor"}, "countries": ["NL"]}]


class Killed(BaseException):
    """Nothing catches it, as nothing catches a kill."""


def title(number):
    return f"A long study of honey bees, number {number}"


def bee_work(number, **more):
    """It cites the one before it, a classic, and a work that nobody else cites."""
    facts = {"doi": f"10.5555/{number}", "pmid": number, "abstract": "Theirs, and it is longer."}
    cites = [number - 1, CLASSIC, 5000 + number] if number > 1 else [CLASSIC]
    return work(number, title(number), cites=cites, authorships=AUTHORSHIPS, **facts | more)


@pytest.fixture
def api():
    outside = [work(n, f"A cited work that is called {n}") for n in range(5002, 5251)]
    classic = work(CLASSIC, "The classic on the language of bees", doi="10.5555/classic")
    with serving([*map(bee_work, range(1, 251)), *outside, classic]) as api:
        yield api
    assert [refusal for refusal in api.refused if "budget" not in str(refusal)] == []


def load_dois(graph, numbers, name="mine"):
    load_records(graph, [Record(doi=f"10.5555/{n}", title=title(n)) for n in numbers], name)


def test_it_adds_what_is_lacking_and_can_be_removed(cli, api, cypher, tmp_path):
    rows = [
        ("doi", "pmid", "title", "abstract", "year"),
        ("10.5555/1", "", "My own title", "Mine.", "1999"),
        ("", "2", title(2), "", ""),
        ("10.5555/mistyped", "3", title(3), "", ""),
        ("10.5555/unknown", "", "A paper that OpenAlex does not have", "", ""),
        ("", "", "A paper that has no identifier at all", "", ""),
    ]
    with (tmp_path / "mine.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    cli("load", tmp_path / "mine.csv")
    ignored = "aliases: 0, digest: 0, link_digest: 0, entity_digest: 0"
    papers = f"MATCH (p:Paper) RETURN p {{.*, {ignored}}} ORDER BY p.id"
    before = cypher(papers)

    result = cli("enrich")
    assert "OpenAlex has 3 of 5 papers. The workspace has 2 citations (+2)" in result.stdout
    assert "Not in OpenAlex: 1. Without a DOI or PubMed id: 1." in result.stdout
    assert cypher(
        "MATCH (p:Paper) WHERE p.pmid IN ['1', '2'] "
        "RETURN p.title, p.abstract, p.year, p.doi, p.times_cited, p.countries ORDER BY p.pmid"
    ) == [
        ("My own title", "Mine.", 1999, "10.5555/1", 1, ["NL"]),
        (title(2), "Theirs, and it is longer.", 2001, "10.5555/2", 1, ["NL"]),
    ]
    calls = len(api.requests)
    assert "(+0)" in cli("enrich").stdout
    assert len(api.requests) == calls  # Hits and misses alike are remembered.

    assert cli("remove", "openalex-enrich").exit_code == 0
    assert cypher(papers) == before
    assert cypher("MATCH (n:OpenAlexReply|Reference) RETURN count(n)") == [(0,)]


def test_references_from_every_database_meet_in_one_node(graph, api, cypher):
    own = Reference(text="Frisch K, 1967, DOI 10.5555/classic", doi="10.5555/classic")
    load_records(graph, [Record(doi="10.5555/7", title=title(7), references=[own])], "wos")
    load_dois(graph, [3])
    api.add([work(300, "Wasps, fetched from OpenAlex", cites=[CLASSIC, 7])])
    fetch(graph, "wasps")
    assert enrich(graph).papers == 3
    assert cypher(
        "MATCH (r:Reference)<-[:REFERS_TO]-(p) WITH r, count(p) AS n WHERE n > 1 RETURN r.title, n"
    ) == [("The classic on the language of bees", 3)]
    assert cypher("MATCH (:Paper {doi: '10.5555/7'})-[l:REFERS_TO]->() RETURN count(l)") == [(1,)]
    assert cypher("MATCH (a)-[:CITES]->(b) RETURN a.id, b.doi") == [("W300", "10.5555/7")]


def test_cited_works_are_described_most_cited_first_and_leave_some_budget(graph, api, cypher):
    load_dois(graph, range(1, 251))
    api.spent = 896
    report = enrich(graph)
    assert (report.citations, report.failed, api.spent) == (249, [], 900)
    assert "the 150 least cited works have no title yet" in report.notes[-1]
    titled = "MATCH (r:Reference) RETURN count(r.title), count(r.doi)"
    assert cypher(titled) == [(100, 1)]
    api.spent = 0
    keep_enriched(graph)
    assert (cypher(titled), api.spent) == ([(250, 1)], 2)


@pytest.mark.parametrize("stop", ["budget", "kill"])
def test_a_stop_at_any_call_loses_nothing_and_repeats_one_call(graph, api, monkeypatch, stop):
    """Every call is stopped once."""
    load_dois(graph, range(1, 251))
    send = OpenAlex._send

    def killed_after_sending(*arguments):
        response = send(*arguments)
        if len(api.requests) % 2:
            raise Killed
        return response

    if stop == "kill":
        monkeypatch.setattr(OpenAlex, "_send", killed_after_sending)
    else:
        api.faults = dict.fromkeys(range(1, 12, 2), (429, {"message": "Insufficient budget"}))
    for _ in range(6):
        with suppress(Killed):
            report = enrich(graph)
            assert report.failed or report.notes
    report = enrich(graph)
    assert (report.found, report.citations, report.notes, len(api.requests)) == (250, 249, [], 12)


def test_updates_enrich_new_papers_and_see_retractions_once_asked(graph, api, cypher, monkeypatch):
    load_dois(graph, [1, 2])
    assert (keep_enriched(graph), api.requests) == (None, [])
    enrich(graph)
    load_dois(graph, [3], "more")
    api.add([bee_work(1, is_retracted=True)])
    report = keep_enriched(graph)
    assert (report.citations, report.retracted) == (2, 0)
    monkeypatch.setattr(enriching, "RECHECK_DAYS", 0)
    assert keep_enriched(graph).retracted == 1
    assert cypher("MATCH (p:Paper {retracted: true}) RETURN p.doi") == [("10.5555/1",)]
    assert cypher("MATCH (r:OpenAlexReply {kind: 'papers'}) RETURN count(r)") == [(1,)]


def test_a_removed_paper_stays_out(graph, api):
    load_dois(graph, [1, 2])
    enrich(graph)
    assert remove(graph, "10.5555/2").papers == 1
    assert enrich(graph).papers == 1
    assert remove(graph, "mine").papers == 0


def test_long_odd_and_shared_dois_are_all_found(api):
    long = [f"10.5555/{'x' * 80}{n}" for n in range(100)]
    odd = ["10.5555/a,b", '10.5555/(sici)1:2<3::aid|"4">;2-#', "10.5555/é"]
    dois = [*long, *odd]
    api.add(work(1000 + n, "Odd", doi=doi) for n, doi in enumerate(dois))
    api.add([work(2000, "A second work with one DOI", doi="10.5555/5")])
    asked = [*(f"10.5555/{n}" for n in range(1, 101)), *dois, "10.5555/absent,too"]
    with OpenAlex() as client:
        found = [work.id for batch in id_batches(asked) for work in look_up(client, batch)]
    assert sorted(found) == sorted([*asked[:-1], "10.5555/5"])


@pytest.mark.skipif(not os.environ.get("REAL_OPENALEX"), reason="REAL_OPENALEX=1 calls OpenAlex")
def test_the_real_service(graph, cypher, tmp_path):
    """Piwowar et al. (2018), "The state of OA", which OpenAlex's own manual uses as its example."""
    (tmp_path / "one.csv").write_text("doi,title\n10.7717/peerj.4375,The state of OA\n")
    load(graph, tmp_path / "one.csv")
    report = enrich(graph)
    assert (report.found, report.failed) == (1, [])
    assert cypher("MATCH (r:Reference) RETURN count(r.title) > 20") == [(True,)]
    assert len(expand(graph, limit=5)) == 5
    assert fetch(graph, "bibliometr* open access", limit=5).added > 0
