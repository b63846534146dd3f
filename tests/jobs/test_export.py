import csv
import io
import json
from xml.etree import ElementTree

import networkx
import openpyxl
import pyarrow.parquet as pq
import pytest
from empty import empty
from small_field import write_field

from citeloom.exports import tables
from citeloom.exports.figures.canvas import figure_bytes
from citeloom.exports.figures.topics import draw_timeline
from citeloom.exports.tables import csv_bytes, xlsx_bytes
from citeloom.jobs.export import export, export_bytes
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.topics import pin_paper, rename_topic

TITLE = '=SUM(A1) <b>50% & "more"</b> of $x_1$ {é'
NAME = r"$\bees$ <i> & _wax_"


@pytest.fixture
def awkward(clustered, cypher):
    """The run with hostile text in paper bees-1 and its topic. Gives that topic's number."""
    cypher(
        "MATCH (p:Paper {id: 'bees-1'}) SET p.title = $title, p.abstract = $abstract,"
        " p.doi = '10.1000/a_b<1>', p.venue = 'Wax & Comb', p.pages = '5-9',"
        " p.authors = ['Bee and Hive Society', 'Drone, D.']",
        title=TITLE,
        abstract="One.\nER  - \nTY  - JOUR\n@misc{two,",
    )
    [(topic,)] = cypher("MATCH ({id: 'bees-1'})-->({rank: 1})-->(c:Current) RETURN c.topic")
    rename_topic(clustered, topic, NAME)
    return topic


def test_no_cell_is_a_formula():
    row = ["=1+1", " +x", "-x", "@x", "\t=x", "a;=x", "a-b", -1.5, None, ["a", "b"], {"k": 1}]
    text = csv_bytes(["=h", *"bcdefghijk"], [row]).decode("utf-8-sig")
    header, cells = csv.reader(io.StringIO(text))
    assert header[0] == "'=h"
    assert cells[:7] == ["'=1+1", "' +x", "'-x", "'@x", "\t'=x", "a;'=x", "a-b"]
    assert cells[7:] == ["-1.5", "", "a; b", '{"k": 1}']
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes("abc", [["{=1}", "=1", -2]]))).active
    assert [(c.value, c.data_type) for c in sheet[2]] == [("{=1}", "s"), ("=1", "s"), (-2, "n")]


def test_tables_hold_the_run(graph, awkward, cypher, tmp_path):
    for name in ("m.csv", "m.xlsx", "m.parquet", "Topics.CSV"):
        export(graph, tmp_path / name)
    stored = cypher("MATCH (p)-->(m:Membership)-->(c:Current) RETURN p.id, c.topic, m.rank")
    rows = pq.read_table(tmp_path / "m.parquet").to_pylist()
    assert sorted((r["paper"], r["topic"], r["rank"]) for r in rows) == sorted(stored)
    assert {(r["title"], r["topic_name"]) for r in rows} >= {(TITLE, NAME)}
    sheet = list(openpyxl.load_workbook(tmp_path / "m.xlsx").active.values)
    assert [row[:2] for row in sheet[1:]] == [(r["paper"], r["topic"]) for r in rows]
    assert "'=SUM(A1)" in (tmp_path / "m.csv").read_text("utf-8-sig")
    clusters = csv.DictReader((tmp_path / "Topics.CSV").read_text("utf-8-sig").splitlines())
    assert [(c["topic"], c["papers"], c["last_year"]) for c in clusters] == [
        (topic, "40", "2009") for topic in "123"
    ]


@pytest.mark.parametrize("ending", ["ris", "bib"])
def test_references_load_again(graph, awkward, cypher, tmp_path, ending):
    files = export(graph, tmp_path / f"refs.{ending}").files
    assert [file.name for file in files] == [f"refs-topic-{n}.{ending}" for n in (1, 2, 3)]
    facts = "RETURN p.title, p.year, p.doi, p.venue, p.pages, size(p.authors) ORDER BY p.title"
    cypher("MATCH (p:Paper {id: 'bees-1'}) SET p.title = '50% & #1 of {$x_1^2$} é'")  # No HTML.
    before = cypher(f"MATCH (p:Paper {{label: 'bees'}}) {facts}")
    export(graph, tmp_path / f"bees.{ending}", topic=awkward)
    empty(graph)
    load(graph, [tmp_path / f"bees.{ending}"])
    assert cypher(f"MATCH (p:Paper) {facts}") == before


def test_networks_hold_the_citations(graph, awkward, cypher):
    cypher("MATCH (p {id: 'bees-0'}), (q {id: 'bees-1'}) CREATE (p)-[:CITES]->(q)")
    cypher("MATCH (p:Paper {id: 'bees-2'}) SET p.title = $bell REMOVE p.year", bell="a\x07b")
    citations = cypher("MATCH (p)-[:CITES]->(q) RETURN p.id, q.id")
    network = networkx.read_graphml(io.BytesIO(export_bytes(graph, "n.graphml")))
    assert set(network.edges) == set(citations)
    assert {"title": TITLE, "topic": awkward}.items() <= network.nodes["bees-1"].items()

    vos = json.loads(export_bytes(graph, "n.json"))["network"]
    paper = {item["id"]: item["description"].split("Id: ")[1] for item in vos["items"]}
    links = [frozenset((paper[a["source_id"]], paper[a["target_id"]])) for a in vos["links"]]
    assert set(links) == set(map(frozenset, citations)) and len(links) == len(citations) - 1
    assert not any("<b>" in item["description"] for item in vos["items"])
    assert {"cluster": awkward, "label": NAME} in vos["clusters"]
    assert len(json.loads(export_bytes(graph, "n.json", awkward))["network"]["items"]) == 40


def test_figures_show_names_literally_in_the_topics_colours(graph, awkward, cypher):
    for name in ("map.svg", "timeline.svg"):
        svg = export_bytes(graph, name).decode()
        assert f"{awkward}  {NAME}" in "".join(ElementTree.fromstring(svg).itertext())
        assert all(colour.lower() in svg for (colour,) in cypher("MATCH (t:Topic) RETURN t.colour"))
    assert b"/Type3" not in export_bytes(graph, "timeline.pdf")


def test_a_missing_character_gets_one_note(caplog):
    topic = {"topic": 1, "name": "\U0010f000", "size": 1, "colour": "#000000"}
    figure_bytes(lambda: draw_timeline([topic | {"years": [2020], "year_counts": [1]}]), "png")
    assert caplog.text.count("Export SVG instead") == 1


def test_the_methods_paragraph_tells_what_was_done(field, tmp_path):
    cluster(field, method="combined", clusters=3, content_weight=0.7, stop_words=["trial"])
    load(field, write_field(tmp_path / "more", ["bees"], range(40, 42)))
    assert "Left out: 2 " in export(field, tmp_path / "early.csv").notes[0]
    assign(field, method="cs2cs")
    pin_paper(field, "bees-3", 1)
    text = export_bytes(field, "methods.txt").decode()
    for fact in ("122 papers into 3", "by 0.7", "by 0.3", "average linkage", "were: trial"):
        assert fact in text
    for fact in ("2 papers were assigned", "CS2CS", "1 paper was placed by hand", "numpy 2."):
        assert fact in text
    assert "NaN" not in export_bytes(field, "network.json").decode()


def test_a_folder_gets_what_the_data_allows(cli, graph, cypher, tmp_path):
    assert "no run yet" in cli("export", tmp_path / "out").stderr
    cypher("CREATE (:Paper {id: 'a', title: 'bee wax'}), (:Paper {id: 'b', title: 'bee hive'})")
    cluster(graph, clusters=1)
    assert cli("export", tmp_path / "out").exit_code == 0
    assert {file.name for file in (tmp_path / "out").iterdir()} == {
        *("report.html", "report.docx", "tables", "figures"),
        *("memberships.csv", "clusters.csv", "methods.txt", "map.pdf", "map.png"),
        *("network.graphml", "papers-topic-1.ris"),
    }
    assert (tmp_path / "out/map.png").read_bytes().startswith(b"\x89PNG")

    mine = tmp_path / "mine.json"
    mine.write_text("mine")
    for arguments, message in [
        ([mine], "--force"),
        ([mine, "--force"], "VOSviewer takes 3 or more"),
        ([tmp_path / "timeline.png"], "have no years"),
        ([tmp_path / "a.doc"], ".csv, .xlsx"),
        ([tmp_path / "a.csv", "--what", "map"], "one of .pdf, .svg, .png"),
        ([tmp_path / "a.csv", "--topic", 9], "no papers in topic 9"),
        ([mine / "a.csv"], "Cannot write"),
    ]:
        result = cli("export", *arguments)
        assert result.exit_code == 1 and message in result.stderr
    assert {file.name for file in tmp_path.iterdir()} == {"out", "mine.json"}
    assert mine.read_text() == "mine"


def test_a_table_is_the_same_in_batches_of_any_size(monkeypatch):
    rows = [[None, [], "é"], [1, ["a"], None], [2.5, None, "=1"]]

    def files():
        parquet = pq.read_table(io.BytesIO(tables.parquet_bytes("abc", rows)))
        return csv_bytes("abc", rows), parquet.to_pylist()

    whole = files()
    monkeypatch.setattr(tables, "BATCH_ROWS", 1)
    assert files() == whole
    assert [list(row.values()) for row in whole[1]] == rows
