"""Enriching and expanding in real Chromium, against a stand-in for OpenAlex."""

import pytest
from browser import browser_page, dashboard, find_chromium, sign_in, wait_until_drawn
from openalex import serving, work
from playwright.sync_api import expect

from citeloom.jobs.runs.cluster import cluster

pytestmark = pytest.mark.skipif(not find_chromium(), reason="needs Chromium on the PATH")


ODD = "*Bees* in $x_1$ :red[hives]"


def bee_work(number):
    title = ODD if number == 4 else f"Honey bees and their hives, study {number}"
    return work(number, title, doi=f"10.5555/{number}", cites=range(max(number - 3, 1), number))


def test_from_a_few_dois_to_a_topics_suggestions(graph, workspace, cypher):
    with (
        serving(map(bee_work, range(1, 13))),
        dashboard(workspace) as (url, _),
        browser_page() as page,
    ):

        def press(name):
            page.get_by_role("button", name=name).click()

        def tick(work_id):
            page.locator(f".st-key-tick-{work_id} label").click()

        sign_in(page, url, workspace)
        page.goto(url)
        page.get_by_label("Papers to start from").fill("10.5555/5, https://doi.org/10.5555/6")
        press("Suggest papers")
        page.get_by_role("link", name="Choose among them").click()
        expect(page.get_by_role("link", name=ODD, exact=True)).to_be_visible()

        tick("W2")
        press("Refuse the ticked")
        expect(page.get_by_role("link", name="study 2")).to_have_count(0)
        wait_until_drawn(page)
        tick("W4")
        press("Add the ticked")
        expect(page.get_by_text("Added 1 paper.")).to_be_visible()
        press("Enrich")
        expect(page.get_by_text("OpenAlex has 3 of 3 papers")).to_be_visible()
        assert cypher("MATCH (p:Paper) RETURN p.id ORDER BY p.id") == [("W4",), ("W5",), ("W6",)]

        [topic] = cluster(graph, clusters=1).clusters
        page.goto(f"{url}/topic?topic={topic['topic']}")
        press("Suggest papers")
        expect(page.get_by_role("link", name="study 1", exact=False)).to_have_count(1)
        expect(page.get_by_role("link", name="study 2")).to_have_count(0)
