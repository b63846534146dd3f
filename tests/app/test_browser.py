"""The dashboard in real Chromium, as people use it."""

import csv
import re
from itertools import combinations
from urllib.parse import parse_qs, urlsplit

import pytest
from browser import dashboard, find_chromium, sign_in, wait_until_drawn
from gestures import ON_MAP, ON_SCREEN, drag, heading, open_page, press, switch_on_lasso
from playwright.sync_api import expect
from small_field import write_field

from citeloom.graph.server.local import LocalServer
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.topics import rename_topic

pytestmark = pytest.mark.skipif(not find_chromium(), reason="needs Chromium on the PATH")

ODD_NAME = "*$x_1$* <b>b</b> :red[c] ![](picture.png) &amp;"

X_RANGE = "document.querySelector('.js-plotly-plot').layout.xaxis.range"
NAME_BOXES = """[...document.querySelectorAll('.st-key-card-map .annotation text')]
  .filter((name) => name.checkVisibility({visibilityProperty: true}))
  .map((name) => name.getBoundingClientRect().toJSON())"""


def selected(page, name):
    return parse_qs(urlsplit(page.url).query)[name][0]


def downloaded_rows(page):
    with page.expect_download() as download:
        press(page, "CSV")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def click_dot(page, x, y):
    """Opens the paper at a position of the map, and gives the text that hovered over it."""
    wait_until_drawn(page)
    page.mouse.move(*page.evaluate(ON_SCREEN, [x, y]), steps=3)
    hovered = page.locator(".hovertext").text_content()
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url(re.compile(r"/paper\?id="))
    expect(page.locator(".st-key-card-why")).to_be_visible()
    return hovered


def test_from_an_upload_to_a_download(graph, cypher, url, page, tmp_path):
    page.goto(url)
    expect(page.get_by_role("button", name="Load the demo")).to_be_visible()
    page.locator("input[type=file]").set_input_files(write_field(tmp_path))
    expect(page.get_by_text("citations.csv")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Columns to use").fill("title=title")
    press(page, "Load the files")
    expect(page.get_by_text("Added 120 papers")).to_be_visible()
    open_page(page, "Add papers")
    expect(heading(page)).to_have_text("Add papers")
    expect(page.get_by_label("Columns to use")).to_have_value("")
    open_page(page, "Overview")
    expect(heading(page)).to_have_text("120 papers, not yet in topics")
    press(page, "Find topics")
    expect(heading(page)).to_have_text(re.compile(r"120 papers in \d+ topics"))

    wait_until_drawn(page)
    places = cypher(ON_MAP)
    _, x, y, topic = places[0]
    hovered = click_dot(page, x, y)
    [(title,)] = cypher("MATCH (p:Paper {id: $id}) RETURN p.title", id=selected(page, "id"))
    assert hovered.startswith(title)
    expect(heading(page)).to_have_text(title)

    page.locator(".st-key-card-why a.topic").first.click()
    page.wait_for_url(f"**/topic?topic={topic}")
    press(page, "Rename")
    page.get_by_role("textbox", name="Name").fill(ODD_NAME)
    press(page, "Save the name")
    expect(heading(page)).to_have_text(ODD_NAME)
    members = {paper for paper, _, _, its_topic in places if its_topic == topic}
    assert {row["id"] for row in downloaded_rows(page)} == members

    page.go_back()
    expect(heading(page)).to_have_text(title)

    open_page(page, "Add papers")
    [(abstract,)] = cypher("MATCH (p:Paper {title: $title}) RETURN p.abstract", title=title)
    page.get_by_role("textbox", name="Abstract").fill(f"{title}. {abstract}")
    press(page, "Place it")
    expect(page.locator(".st-key-card-verdict .big")).to_have_text(ODD_NAME)
    expect(page.locator(".annotation", has_text="*$x_1$* <b>b</b>").last).to_be_visible()

    open_page(page, "Cypher")
    page.get_by_role("link", name="Console").click()
    page.get_by_role("textbox", name="Cypher").fill(
        "UNWIND range(1, 1200) AS n RETURN n, '=1' AS f"
    )
    press(page, "Run the query")
    expect(page.get_by_text("The first 1,000 rows")).to_be_visible()
    assert downloaded_rows(page) == [{"n": str(n), "f": "'=1"} for n in range(1, 1201)]


def test_a_lasso_lives_in_the_url_and_changes_show_up(clustered, cypher, url, page):
    page.goto(url)
    wait_until_drawn(page)
    switch_on_lasso(page)
    places = cypher(ON_MAP)
    xs, ys = [place[1] for place in places], [place[2] for place in places]
    inside = max(range(20, 100), key=lambda i: xs[i] - xs[i - 1])
    left, right = xs[0] - 0.04, (xs[inside - 1] + xs[inside]) / 2
    low, high = min(ys) - 0.04, max(ys) + 0.04
    corners = [(left, low), (right, low), (right, high), (left, high)]
    drag(page, [page.evaluate(ON_SCREEN, corner) for corner in corners])
    expect(page.get_by_text(f"{inside} papers selected")).to_be_visible()
    page.get_by_role("link", name="Move", exact=True).click()
    expect(page.locator(".st-key-move .js-plotly-plot").first).to_be_visible()
    click_dot(page, xs[0], ys[0])
    page.go_back()
    expect(page.get_by_text(f"{inside} papers selected")).to_be_visible()

    cluster(clustered, clusters=2, seed=1, fresh=True)
    expect(page.get_by_text("Drawn on the map of run 1")).to_be_visible()
    page.reload()
    assert {row["id"] for row in downloaded_rows(page)} == {place[0] for place in places[:inside]}
    [(topic,)] = cypher("MATCH (c:Cluster:Current) RETURN min(c.topic)")
    rename_topic(clustered, topic, "Renamed")
    page.locator(".annotation", has_text="Renamed").click()
    expect(heading(page)).to_have_text("Renamed")


def test_the_lasso_keeps_the_zoom_and_may_start_on_a_name(clustered, url, page):
    page.goto(url)
    wait_until_drawn(page)
    page.locator(".js-plotly-plot").first.locator("[data-title='Zoom out']").click()
    zoomed = page.evaluate(X_RANGE)
    switch_on_lasso(page)
    assert page.evaluate(X_RANGE) == pytest.approx(zoomed, abs=1e-3)

    name = page.evaluate(NAME_BOXES)[0]
    x, y = name["x"] + name["width"] / 2, name["y"] + name["height"] / 2
    drag(page, [(x, y), (x + 80, y), (x + 80, y + 80), (x, y + 80)])
    expect(page.get_by_text(re.compile(r"papers? selected"))).to_be_visible()
    wait_until_drawn(page)
    assert page.evaluate(X_RANGE) == pytest.approx(zoomed, abs=1e-3)


def test_names_do_not_touch_in_a_narrow_window(field, url, page):
    for topic in cluster(field, clusters=9).clusters:
        rename_topic(field, topic["topic"], f"{topic['topic']} WWW mammal minimum-wage Modelling")
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto(url)
    wait_until_drawn(page)
    boxes = page.evaluate(NAME_BOXES)
    assert len(boxes) > 6
    for a, b in combinations(boxes, 2):
        apart = [a["left"] - b["right"], b["left"] - a["right"]]
        assert max(*apart, a["top"] - b["bottom"], b["top"] - a["bottom"]) > 0


def test_back_undoes_one_step(clustered, cypher, url, page):
    paper, x, y, topic = next(place for place in cypher(ON_MAP) if place[3] != 1)
    page.goto(f"{url}/topic?topic={topic}")
    click_dot(page, x, y)
    page.go_back()
    expect(page.locator(".loom .lead")).to_contain_text(f"Topic {topic} ")

    cypher("MATCH (p:Paper {id: $id}) SET p.doi = '10.1000/made-up'", id=paper)
    page.goto(f"{url}/cypher?query=neighbourhood&paper=10.1000/made-up")
    rows = page.locator(".st-key-card-result h2").text_content()
    press(page, "Edit in the console")
    expect(page.get_by_role("textbox", name="Cypher")).to_have_value(re.compile(f'"{paper}"'))
    wait_until_drawn(page)  # Until then, the library's result is there too.
    expect(page.locator(".st-key-card-result h2")).to_have_text(rows)
    page.go_back()
    expect(page.get_by_text("Its Cypher")).to_be_visible()


def test_a_download_that_fails_says_why(graph, url, page):
    page.goto(f"{url}/cypher?tab=console")
    page.get_by_role("textbox", name="Cypher").fill(
        "UNWIND range(1, 9000) AS n RETURN 1 / (9000 - n)"
    )
    press(page, "Run the query")
    press(page, "CSV")
    expect(page.get_by_text(re.compile("query.csv was not downloaded.*by zero"))).to_be_visible()


def test_the_demo_has_its_own_workspace_and_every_tab_follows(graph, workspace, page, tmp_path):
    """With no files in its data folder, the demo's job ends at once."""
    second = page.context.browser.new_page()
    try:
        with dashboard(workspace, CITELOOM_DATA_DIR=str(tmp_path)) as (url, _):
            for tab in (second, page):
                sign_in(tab, url, workspace)
                tab.goto(url)
                wait_until_drawn(tab)
            press(page, "Load the demo")
            expect(second.get_by_text("This is the demo")).to_be_visible(timeout=120_000)
            expect(page.get_by_text("which has no cora.tgz")).to_be_visible()
            press(second, "Leave the demo")
            expect(page.get_by_text("This is the demo")).to_have_count(0)
            expect(page.get_by_text("which has no cora.tgz")).to_have_count(0)
    finally:
        second.close()
        LocalServer(workspace / "demo").stop()


def test_the_password_opens_the_page_that_was_asked_for(field, workspace, page):
    with dashboard(workspace, CITELOOM_APP_PASSWORD="open sésame&") as (url, _):
        page.goto(f"{url}/paper?id=bees-3")
        page.get_by_label("password").fill("open sésame&")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Id bees-3")).to_be_visible()
        page.reload()
        expect(page.get_by_text("Id bees-3")).to_be_visible()
    with dashboard(workspace, "--port", str(urlsplit(url).port), CITELOOM_APP_PASSWORD="another"):
        expect(page.get_by_text("Enter the dashboard's password")).to_be_visible()
