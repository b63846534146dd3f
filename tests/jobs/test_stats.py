import io
import json
from collections import Counter
from itertools import combinations
from statistics import mean

import networkx
import pytest
from empty import empty
from openalex import serving, work
from small_field import write_field
from surveyed_field import COUNTRIES, load_surveyed, made_papers, write_export

from citeloom.analysis.all_tables import TABLES
from citeloom.analysis.field import LackingError
from citeloom.jobs.edits.excluding import exclude
from citeloom.jobs.edits.reshaping import merge_topics
from citeloom.jobs.export import export, export_bytes
from citeloom.jobs.openalex.enrich import enrich
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove_papers
from citeloom.jobs.query import query
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.stats import stats


def column(graph, name, key="papers", **filters):
    return {row["name"]: row[key] for row in stats(graph, name, **filters).rows}


def test_the_tables_agree_with_plain_counts(graph, cli, tmp_path):
    papers = load_surveyed(graph, tmp_path)
    cited = Counter(doi for paper in papers for doi in paper.cites)
    for filters, chosen in [
        ({}, papers),
        (
            {"years": "2011-2013", "country": "ke"},
            [p for p in papers if 2011 <= p.year <= 2013 and "Kenya" in p.countries],
        ),
    ]:
        assert column(graph, "authors", **filters) == Counter(a for p in chosen for a in p.authors)
        assert column(graph, "venues", **filters) == Counter(p.venue for p in chosen)
        assert column(graph, "keywords", **filters) == Counter(
            k for p in chosen for k in p.keywords
        )
        assert column(graph, "corresponding", **filters) == Counter(p.countries[0] for p in chosen)
        abroad = Counter(c for p in chosen for c in set(p.countries) if len(set(p.countries)) > 1)
        assert column(graph, "countries", "international", **filters) == abroad
        first = stats(graph, "authors", limit=1, **filters).rows[0]
        own = [p for p in chosen if first["name"] in p.authors]
        assert first["fractional"] == round(sum(1 / len(p.authors) for p in own), 2)
        assert first["times_cited"] == sum(p.times_cited for p in own)
        assert first["cited_in_corpus"] == sum(cited[p.doi] for p in own)
        usual = sum(mean(q.times_cited for q in papers if q.year == p.year) for p in own)
        assert first["impact"] == round(first["times_cited"] / usual, 2)

    books = Counter(book for paper in papers for book in paper.books)
    references = stats(graph, "references").rows
    assert {row["doi"] or row["name"]: row["papers"] for row in references} == cited + books
    assert [row["year"] for row in stats(graph, "years").rows if row["part_year"]] == [2015]
    burst = stats(graph, "bursts", limit=1).rows[0]
    assert [burst[key] for key in ("name", "start", "trend")] == ["drone imaging", 2014, "rising"]
    assert {row["kind"] for row in stats(graph, "reading", topic=1).rows} >= {"classic", "review"}
    assert {row["share"] for row in stats(graph, "topic_years", topic=2).rows} == {0.3333}

    for name in TABLES:
        assert json.loads(cli("stats", name, "--json").stdout), name
    printed = cli("stats", "years")
    assert "2015*" in printed.stdout and "2015 is probably a part year" in printed.stderr
    assert cli("stats", "countries", "--csv").stdout.startswith("name,papers,")
    assert set(column(graph, "countries", "code").items()) == set(COUNTRIES.items())
    assert "No paper has years 1990" in cli("stats", "authors", "--years", "1990").stderr

    for name in ("countries", "keywords", "institutions"):
        found = {
            row["name"]: row["papers"] for row in query(graph, f"top_{name}", {"limit": 99}).rows
        }
        assert found == column(graph, name)
    indexes = {row["author"]: row["h_index"] for row in query(graph, "h_index").rows}
    assert indexes == column(graph, "authors", "h_index")
    impacts = {row["name"]: row["impact"] for row in query(graph, "topic_impact").rows}
    assert impacts == column(graph, "topics", "impact")


def test_a_manuals_editions_make_one_burst_and_retraction_shows(graph, cypher, tmp_path):
    papers = made_papers()
    for paper in papers:
        paper.books.append(f"Tool Team, {paper.year - paper.year % 2}, TOOL MANUAL")
    load(graph, [write_export(tmp_path / "savedrecs.txt", papers)])
    assert sum("TOOL" in row["name"] for row in stats(graph, "bursts").rows) == 1
    cypher("MATCH (p:Paper {doi: '10.1000/bees.0'}) SET p.retracted = true")
    for table in ("papers", "references"):
        marked = [r["doi"] for r in stats(graph, table).rows if r["name"].startswith("[Retracted]")]
        assert marked == ["10.1000/bees.0"]


def test_a_term_that_nearly_every_paper_has_does_not_fade(graph, tmp_path):
    papers = made_papers()
    for place, paper in enumerate(papers):
        paper.keywords += ["search query"] * (paper.year < 2013 or place % 4 > 0)
    load(graph, [write_export(tmp_path / "savedrecs.txt", papers)])
    names = column(graph, "bursts")
    assert "drone imaging" in names and "search query" not in names


def test_networks_hold_what_occurs_together(graph, tmp_path):
    papers = made_papers()
    papers[0].authors = [f"Member{n:04}x, Jo" for n in range(3000)]
    papers[0].countries = ["Chile"] * 3000
    load(graph, [write_export(tmp_path / "savedrecs.txt", papers)])
    for name, lists in {
        "coauthors": [paper.authors for paper in papers[1:]],
        "keywords": [paper.keywords for paper in papers],
        "countries": [set(paper.countries) for paper in papers],
    }.items():
        network = networkx.read_graphml(io.BytesIO(export_bytes(graph, f"{name}.graphml")))
        label = dict(network.nodes("label"))
        found = {frozenset((label[a], label[b])): n for a, b, n in network.edges.data("weight")}
        assert found == Counter(frozenset(pair) for each in lists for pair in combinations(each, 2))

    cited_by = {paper.doi: {*paper.cites, *paper.books} for paper in papers}
    network = networkx.read_graphml(io.BytesIO(export_bytes(graph, "coupling.graphml")))
    doi = dict(network.nodes("doi"))
    for a, b, shared in network.edges.data("weight"):
        assert shared == len(cited_by[doi[a]] & cited_by[doi[b]])
    vos = json.loads(export_bytes(graph, "cocitation.json"))["network"]
    work = {i["id"]: i.get("url", i["description"]).split(".org/")[-1] for i in vos["items"]}
    assert {item["cluster"] for item in vos["items"]} == {
        1
    } and "Beesman A, 1990, BOOK A" in work.values()
    for link in vos["links"]:
        pair = {work[link["source_id"]], work[link["target_id"]]}
        assert link["strength"] == sum(pair <= works for works in cited_by.values())


def test_web_of_science_text_loads_as_the_same_corpus(graph, tmp_path):
    load(graph, [write_export(tmp_path / "savedrecs.txt", made_papers())])
    names = "authors", "corresponding", "institutions", "keywords", "types", "references"
    before = [column(graph, name, venue="bees") for name in names]
    cited = column(graph, "papers", "times_cited", venue="bees")
    export(graph, tmp_path / "bees.txt", what="wos", venue="bees")
    empty(graph)
    load(graph, [tmp_path / "bees.txt"])
    assert [column(graph, name) for name in names] == before
    assert column(graph, "papers", "times_cited") == cited


def test_the_flow_and_the_methods_follow_what_was_done(graph, tmp_path):
    papers = load_surveyed(graph, tmp_path)
    load(graph, [write_export(tmp_path / "again.txt", papers[:10])])
    remove_papers(graph, [paper.id for paper in papers[-3:]])
    flow = {row["stage"]: row["papers"] for row in stats(graph, "flow").rows}
    assert [flow[s] for s in ("records", "removed", "duplicates", "included")] == [133, 3, 10, 120]
    text = export_bytes(graph, "methods.txt").decode()
    assert "grouped 120 papers" in text and "3 more papers" in text and "123 papers" not in text
    assert "shared references" in text

    reviews = sum(paper.type == "Review" for paper in papers[:-3])
    exclude(graph, type="review", reason="not original")
    merge_topics(graph, 1, 2)
    assert column(graph, "flow")["Excluded: not original"] == reviews
    assert column(graph, "types") == {"article": 120 - reviews}
    gone = {paper.doi for paper in papers if paper.type == "Review"}
    assert gone.isdisjoint(row["doi"] for row in stats(graph, "references").rows)
    assert export_bytes(graph, "wos.txt").count(b"\nUT ") == 120 - reviews
    text = export_bytes(graph, "methods.txt").decode()
    assert f"grouped {120 - reviews} papers into 2 topics" in text
    assert f"(not original: {reviews})" in text and "merged topic 2 into topic 1" in text


def test_enriching_adds_no_records_to_the_flow(graph, tmp_path):
    papers = made_papers()[:3]
    load(graph, [write_export(tmp_path / "savedrecs.txt", papers)])
    with serving(work(n, paper.title, doi=paper.doi) for n, paper in enumerate(papers, 1)):
        enrich(graph)
    remove_papers(graph, [papers[0].id])
    flow = {row["stage"]: row["papers"] for row in stats(graph, "flow").rows}
    assert [flow[s] for s in ("identified", "removed", "duplicates", "included")] == [3, 1, 0, 2]
    assert b"from OpenAlex" in export_bytes(graph, "methods.txt")


def test_what_a_corpus_lacks_is_said_and_never_claimed(graph, tmp_path):
    load(graph, write_field(tmp_path / "field")[:1])
    for name in ("countries", "references", "main_path", "papers", "topics"):
        with pytest.raises(LackingError):
            stats(graph, name)
    assert set(column(graph, "authors", "cited_in_corpus").values()) == {None}
    cluster(graph, clusters=3)
    text = export_bytes(graph, "methods.txt").decode()
    assert "reference" not in text and "citation" not in text
