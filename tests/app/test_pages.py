"""What each page says, without a browser."""

import csv
import time
from datetime import datetime
from urllib.parse import parse_qsl, urlsplit

import pytest
from lxml import html
from openalex import serving, work
from small_field import write_field
from streamlit.testing.v1 import AppTest

from citeloom.app.add import uploads
from citeloom.app.background import job_process
from citeloom.app.background.worker import Success
from citeloom.app.data.view import disconnect
from citeloom.graph.lease import writing
from citeloom.graph.papers.sources import mark_behind
from citeloom.graph.server.local import LocalServer
from citeloom.graph.status import record_update
from citeloom.jobs.edits.excluding import exclude
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove_papers
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.evaluate import evaluate
from citeloom.jobs.runs.settings import SCORES
from citeloom.jobs.runs.topics import rename_topic

ODD = '<img src=x> **b** $x_1$ [a](b) :red[c] &amp; "q" a/b\\'
VIEWS = [
    *("", "?colour=year", "?area=-9_-9_9_-9_9_9_-9_9", "topic", "topic?topic=1&link=2", "paper"),
    *("paper?id=bees-9", "paper?id=bees-9&list=cites", "paper?q=bees", "add", "add?tab=upload"),
    *(
        "add?tab=poor",
        "add?tab=sources",
        "?colour=cited",
        "runs",
        "runs?tab=scores",
        "runs?tab=confusion",
    ),
    *("runs?tab=dendrogram", "field", "edits", "cypher", "cypher?tab=console"),
]
TOPIC_OF = """MATCH (:Paper {id: $id})-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(c:Current)
RETURN c.topic"""


def one_page(folder, path):
    from citeloom.app.main import MENU, guarded

    guarded(MENU[path][2], folder)()


class View:
    def __init__(self, folder, address):
        parts = urlsplit(address)
        self.app = AppTest.from_function(one_page, args=(folder, parts.path), default_timeout=120)
        self.app.query_params.update(parse_qsl(parts.query))
        self.app.run()

    @property
    def tree(self):
        assert not self.app.exception
        return html.fromstring(f"<div>{''.join(e.proto.body for e in self.app.get('html'))}</div>")

    @property
    def text(self):
        return self.tree.text_content()

    @property
    def charts(self):
        return [chart.proto.alt for chart in self.app.get("plotly_chart")]

    def papers(self, within=""):
        links = self.tree.xpath(f"{within}//a[starts-with(@href, './paper?id=')]/@href")
        return [dict(parse_qsl(urlsplit(link).query))["id"] for link in links]

    def members(self):
        return self.papers("//table[contains(thead, 'Fit')]")

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click().run()
        return self


@pytest.fixture
def view(graph, workspace):
    yield lambda address: View(workspace, address)
    job_process.dismiss(workspace)
    disconnect(workspace)


def assert_every_view_draws(view, addresses=VIEWS):
    for address in addresses:
        page = view(address)
        assert page.text.strip(), address
        assert not page.tree.find_class("bad"), (address, page.text)
        assert not page.tree.xpath("//img[not(starts-with(@src, 'data:'))]"), address


def finish_job(workspace):
    while job_process.is_busy(workspace):
        time.sleep(0.1)
    outcome = job_process.latest(workspace).outcome
    assert isinstance(outcome, Success), outcome


def load_rows(graph, folder, rows):
    with (folder / "rows.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    assert not load(graph, folder / "rows.csv").failed


def test_before_there_are_papers_and_before_there_is_a_run(view, graph, tmp_path):
    assert_every_view_draws(view, ["", "topic", "paper", "add", "runs"])
    assert {"Load the files", "Load the demo"} <= {button.label for button in view("").app.button}
    load(graph, write_field(tmp_path))
    assert_every_view_draws(view, VIEWS[:-2])
    assert "120 papers, not yet in topics" in view("topic").text
    assert "No topic yet" in view("paper?id=bees-9").text


def test_every_view_keeps_odd_text_literal(view, field, tmp_path):
    header = ("id", "title", "abstract", "authors", "label")
    load_rows(field, tmp_path, [header, ("odd&id=#1", f"Honey {ODD}", ODD, "Madeup, $A_1$", ODD)])
    cluster(field, clusters=3)
    cluster(field, clusters=4, method="combined")
    rename_topic(field, 1, ODD)
    assert_every_view_draws(view)
    assert view("topic?topic=1").tree.find(".//h1").text_content() == ODD
    assert view("paper?q=**b**+$x_1$+a/b\\").papers() == ["odd&id=#1"]
    assert "**b** $x_1$ [a](b) :red[c]" in view("paper?id=odd%26id%3D%231").text
    assert f"No paper has the id “{ODD[:11]}”" in view("paper?id=<img src%3Dx>").text
    assert not [
        view(address).app.markdown for address in ("", "topic") if view(address).app.markdown
    ]


def test_a_selection_that_makes_no_sense_falls_back(view, clustered):
    addresses = ["?area=nan_1_x&colour=x", "topic?topic=99&sub=x&sort=x&page=-1", "topic?page=999"]
    addresses += ["topic?link=1&topic=1", "runs?run=99&tab=x", "cypher?query=x", "paper?q=%2B%22("]
    assert_every_view_draws(view, addresses)
    assert "no topic 99" in view("topic?topic=99").text


def test_what_a_corpus_lacks_gets_no_chart(view, graph, tmp_path):
    words = ["honey bee pollen hive", "neutron star galaxy dust"]
    rows = [(f"bees-{n}", f"{words[n % 2]} {n}") for n in range(12)]
    load_rows(graph, tmp_path, [("id", "title"), *rows])
    cluster(graph, clusters=2)
    assert_every_view_draws(view)
    assert view("").charts == view("topic").charts == ["Map of the papers"]
    assert view("paper?id=bees-9").charts == view("runs").charts == []
    assert not any(word in view("runs").text for word in ("Scores", "Confusion"))


def test_papers_with_citations_and_no_text(view, graph, tmp_path):
    load_rows(graph, tmp_path, [("id", "year"), *((f"bees-{n}", 2000) for n in range(12))])
    load(graph, write_field(tmp_path / "field", ["bees"], range(12))[1])
    cluster(graph, clusters=2)
    assert_every_view_draws(view)
    assert "no readable text" in view("").text
    assert "Place an abstract" not in view("add").text


def test_the_members_are_searched_sorted_and_paged(view, clustered, cypher):
    [(topic,)] = cypher(TOPIC_OF, id="bees-9")
    rows = cypher(
        "MATCH (p:Paper {label: 'bees'}) RETURN p.id, p.year, toLower(p.title + p.abstract) "
        "ORDER BY p.year DESC, p.id"
    )
    pages = [view(f"topic?topic={topic}&sort=-year&page={n}").members() for n in (1, 2)]
    assert pages == [[row[0] for row in rows[:20]], [row[0] for row in rows[20:]]]
    found = view(f"topic?topic={topic}&sort=-year&find=WAGGLE+trial").members()
    assert found == [row[0] for row in rows if "waggle" in row[2] and "trial" in row[2]][:20]
    assert view(f"topic?topic={topic}&find=.*").members() == []


def test_a_link_between_topics_leads_to_its_citations(view, clustered, cypher):
    [(bread,)], [(stars,)] = (cypher(TOPIC_OF, id=paper) for paper in ("bread-0", "stars-0"))
    assert f"./topic?topic={bread}&link={stars}&way=out" in view(f"topic?topic={bread}").tree.xpath(
        "//@href"
    )
    papers = view(f"topic?topic={bread}&link={stars}&way=out").papers()
    pairs = set(zip(papers[::2], papers[1::2], strict=True))
    assert pairs == {(f"bread-{n}", "stars-0") for n in (9, 19, 29, 39)}


def test_a_paper_says_why_it_is_there_and_can_be_pinned(view, clustered, cypher):
    [(linked,)] = cypher("MATCH (:Paper {id: 'bees-9'})-[:CITES]-(p) RETURN count(DISTINCT p)")
    page = view("paper?id=bees-9")
    assert f"In this topic: {linked - 1} of {linked} papers" in page.text
    assert page.tree.xpath("//mark")
    assert all(p.startswith("bees") for p in page.papers("//table[contains(thead, 'Contextual')]"))

    [(stars,)] = cypher(TOPIC_OF, id="stars-0")
    assert "Choose the topic first" in page.press("Pin").text
    page.app.selectbox[0].set_value(stars)
    assert "It is pinned here" in page.press("Pin").text
    assert cypher(TOPIC_OF, id="bees-9") == [(stars,)]
    assert "pinned here" not in page.press("Unpin").text
    assert cypher(TOPIC_OF, id="bees-9") == cypher(TOPIC_OF, id="bees-0")
    assert cypher("MATCH ()-[pin:PINNED_TO]->() RETURN count(pin)") == [(0,)]


def test_an_abstract_is_placed_and_poor_fits_are_listed(view, clustered, cypher, tmp_path):
    [(bees,)] = cypher(TOPIC_OF, id="bees-0")
    page = view("add")
    [(text,)] = cypher("MATCH (p:Paper {id: 'bees-0'}) RETURN p.title + '. ' + p.abstract")
    page.app.text_area[0].set_value(text)
    page.app.radio[0].set_value("cs2cs")
    page.app.slider[0].set_range(2, 20)
    assert page.press("Place it").tree.xpath("//*[@class='big']//@href") == [
        f"./topic?topic={bees}"
    ]
    assert "The ratio at each length" in page.charts
    page.app.text_area[0].set_value("zzz")
    assert "has no word that the clusters use" in page.press("Place it").text

    load(clustered, write_field(tmp_path / "ships", ["ships"], range(8)))
    assert "8 more papers have no topic yet" in view("").text
    poor = {found.paper for found in assign(clustered).placements if found.poor_fit}
    assert poor and set(view("add?tab=poor").papers()) == poor
    assert "It fits poorly" in view(f"paper?id={min(poor)}").text


def test_reclustering_runs_outside_and_shows_what_changed(view, clustered, workspace, cypher):
    record_update(
        clustered, {"time": "2024-05-06T07:08:09+00:00", "ok": False, "summary": "No disk"}
    )
    page = view("runs")
    assert "failed: No disk" in page.text
    page.app.segmented_control[0].set_value("combined")
    page.app.segmented_control[1].set_value("Coarser").run()
    page.press("Recluster")
    finish_job(workspace)
    assert cypher("MATCH (r:Run:Current) RETURN r.method, r.clusters") == [("combined", 2)]
    page = view("runs")
    assert "Run 2 has 120 papers in 2 topics" in page.text
    assert "80 of 120 papers kept their topic" in page.text
    assert page.charts == ["Where the papers went"]

    view("runs?run=1").press("Keep run 1").press("Go back to run 1")
    finish_job(workspace)
    assert cypher("MATCH (r:Run:Current) RETURN r.id, r.kept") == [(1, True)]


def test_the_box_for_one_paper_takes_only_papers(view, field, workspace, cypher, tmp_path):
    page = view("add?tab=sources")
    page.app.text_input[0].set_value(str(tmp_path)).run()
    assert not page.app.button
    page.app.text_input[0].set_value("bees-3").run()
    assert page.papers() == ["bees-3"]
    page.press("Remove this paper")
    finish_job(workspace)
    assert "Papers removed: 1." in view("add?tab=sources").text
    assert cypher("MATCH (p:Paper {id: 'bees-3'}) RETURN p") == []


def test_uploads_of_one_name_differ_and_the_last_can_be_removed(view, graph, workspace, tmp_path):
    tables = [write_field(tmp_path / s, [s], range(n))[0] for s, n in [("bees", 9), ("stars", 7)]]
    load(graph, uploads.save(workspace, [("savedrecs.csv", t.read_bytes()) for t in tables]))
    cluster(graph, clusters=2)
    rows = view("add?tab=sources").tree.xpath("//tbody/tr")
    assert sorted(row[2].text for row in rows) == ["7", "9"]
    assert all(str(datetime.now().year) in row[1].text for row in rows)

    one = view("add" + rows[0].xpath(".//@href")[0])
    both = view("add" + one.tree.xpath("//a[text()='Remove…']/@href")[0])
    assert "Remove 2 sources?" in both.text
    both.press("Yes, remove")
    finish_job(workspace)
    assert str(workspace) not in view("add").text
    assert "no papers yet" in view("").text
    assert_every_view_draws(view, ["topic", "paper", "add", "runs", "field", "edits"])


def test_an_emptied_topic_is_shown_nowhere(view, clustered, cypher):
    [(bees,)] = cypher(TOPIC_OF, id="bees-0")
    remove_papers(clustered, [f"bees-{n}" for n in range(40)])
    assert_every_view_draws(view, ["", "topic", "runs?tab=dendrogram", "runs?tab=confusion"])
    assert "80 papers in 2 topics" in view("").text
    assert f"./topic?topic={bees}" not in view("").tree.xpath("//@href")


def test_scores_follow_labels_that_are_loaded_later(view, clustered, tmp_path):
    rows = [(f"new-{n}", f"Honey bee and wax comb {n}", "stars") for n in range(30)]
    load_rows(clustered, tmp_path, [("id", "title", "label"), *rows])
    assign(clustered)
    shown = [cell.text_content() for cell in view("runs?tab=scores").tree.find_class("score")]
    assert shown == [f"{evaluate(clustered)[name]:.2f}" for name in SCORES]
    assert "1.00" not in shown


def test_an_interrupted_load_is_announced_and_can_be_finished(view, field, workspace):
    with writing(field, "load"):
        field.transaction(mark_behind)
    assert "was interrupted" in view("paper").text
    view("paper").press("Finish it")
    finish_job(workspace)
    assert "was interrupted" not in view("paper").text


def test_keeping_a_run_during_another_job_leaves_the_page_whole(view, clustered):
    page = view("runs")
    with writing(clustered, "load"):
        page.press("Keep run 1")
    assert "Another job is writing" in page.text
    assert "What changed in run 1" in page.text


def test_search_counts_its_hits_and_authors_are_exact(view, clustered, cypher, tmp_path):
    header = ("id", "title", "authors", "times cited", "retracted")
    rows = [
        ("a", "Honey bee", "Yáng, Li", 350, "true"),
        ("b", "Honey bee hive", "Bo, Yang L.", "", ""),
    ]
    load_rows(clustered, tmp_path, [header, *rows])
    assign(clustered)
    last = view("paper?q=Beesauthor1+A&page=999")
    assert "8 papers match" in last.text
    assert len(last.papers()) == 8

    paper = view("paper?id=a")
    assert "Times cited: 350" in paper.text
    by_author = view(paper.tree.xpath("//a[text()='Yáng, Li']/@href")[0][2:])
    assert by_author.papers() == ["a"]
    lit = view(by_author.tree.xpath("//a[text()='Show them on the map']/@href")[0][2:])
    assert "1 paper by Yáng, Li" in lit.text
    [(topic,)] = cypher(TOPIC_OF, id="a")
    listed = view(f"topic?topic={topic}").tree.xpath("//a[contains(@href, 'author=')]")[0]
    assert f"papers by {listed.text}" in view(listed.get("href")[2:]).text
    members = view(f"topic?topic={topic}&find=Yang+L")
    assert members.members() == ["a"]
    assert all(page.tree.find_class("retracted") for page in (paper, by_author, lit, members))


def test_an_excluded_paper_is_no_citer_and_all_can_be_brought_back(view, clustered, cypher):
    citers = cypher("MATCH (p)-[:CITES]->(:Paper {id: 'bees-1'}) RETURN p.id")
    exclude(clustered, citers[0], reason="Off topic")
    assert f"Cited by {len(citers) - 1} papers here" in view("paper?id=bees-1").text
    exclude(clustered, years="1900-", reason="All")
    assert_every_view_draws(view, ["", "topic", "paper", "field", "edits", "add", "runs"])
    assert "Every paper is excluded" in view("").text
    view("edits").press("Undo edit 2")
    assert "119 papers in 3 topics" in view("").text


def test_papers_that_fit_nowhere_are_listed_and_wait_no_more(view, clustered, tmp_path):
    load_rows(clustered, tmp_path, [("id", "year"), ("blank", 2001)])
    assign(clustered)
    assert "no topic yet" not in view("").text
    assert "Assign" not in [button.label for button in view("add?tab=upload").app.button]
    assert "It has no title or abstract" in view("add?tab=poor").text


def test_the_fetch_button(view, workspace, cypher):
    def fetched(words):
        page = view("add?tab=upload")
        next(box for box in page.app.text_input if "OpenAlex" in box.label).set_value(words).run()
        page.press("Fetch")
        finish_job(workspace)
        return view("add?tab=upload")

    with serving([work(1, "Honey bees", cites=[2]), work(2, "Wild bees"), work(3, "Stars")]):
        nothing = fetched("ships")
        assert "No papers were found" in nothing.text
        assert not nothing.tree.xpath("//table")
        assert "Added 2 papers" in fetched("bees").text
    assert cypher("MATCH (a)-[:CITES]->(b) RETURN a.title, b.title") == [
        ("Honey bees", "Wild bees")
    ]


def test_the_library_takes_parameters_and_the_console_only_reads(view, clustered, cypher):
    [(bees,)] = cypher(TOPIC_OF, id="bees-0")
    papers = view(f"cypher?query=members&topic={bees}").app.dataframe[0].value["paper"]
    assert set(papers) == {f"bees-{n}" for n in range(40)}
    page = view("cypher?tab=console")
    page.app.text_area[0].set_value("UNWIND [1, 'a', [2, 3], {b: 4}] AS mixed RETURN mixed")
    shown = page.press("Run the query").app.dataframe[0].value["mixed"]
    assert list(shown) == ["1", "a", "2; 3", '{"b": 4}']
    page.app.text_area[0].set_value("MATCH (p:Paper) DETACH DELETE p")
    assert page.press("Run the query").tree.find_class("bad")
    assert cypher("MATCH (p:Paper) RETURN count(p)") == [(120,)]


def test_a_stopped_database_gets_a_sentence_and_a_button(view, workspace):
    page = view("")
    LocalServer(workspace).stop()
    try:
        page.app.run()
        assert "The database does not answer" in page.text
        assert "no papers yet" in page.press("Start it and try again").text
    finally:
        LocalServer(workspace).start(keep_running=True)
