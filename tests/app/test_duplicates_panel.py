"""Joining and separating papers in real Chromium."""

import pytest
from browser import browser_page, dashboard, find_chromium, sign_in
from made_up_exports import save
from playwright.sync_api import expect

from citeloom.jobs.papers.load import load

pytestmark = pytest.mark.skipif(not find_chromium(), reason="needs Chromium on the PATH")
expect.set_options(timeout=60_000)

TITLE = "*$x_1$* :red[Waggle] dances ![](picture.png) & the <weather>"
TABLE = f"""title,authors,year,venue,volume,pages
{TITLE},Aone A.,2010,Apiary Research,7,173-182
{TITLE},Aone A.,2009,Conference on Bees,,
"""


def test_a_near_miss_is_joined_and_separated_again(graph, cypher, workspace, tmp_path):
    load(graph, save(tmp_path, "bees.csv", TABLE))
    with dashboard(workspace) as (url, _), browser_page() as page:
        sign_in(page, url, workspace)
        page.goto(f"{url}/add?tab=duplicates")
        expect(page.get_by_text("A conference paper and a journal article")).to_be_visible()
        expect(page.get_by_role("link", name=TITLE)).to_have_count(2)

        page.get_by_role("button", name="Join").click()
        expect(page.get_by_text("They are now one paper")).to_be_visible()
        assert cypher("MATCH (p:Paper) RETURN count(p)") == [(1,)]

        page.get_by_role("link", name="Merged (1)").click()
        expect(page.get_by_text("Your decision")).to_be_visible()
        page.get_by_role("button", name="Separate").click()
        expect(page.get_by_role("link", name="Kept apart (1)")).to_be_visible()
        assert cypher("MATCH (p:Paper) RETURN count(p)") == [(2,)]
