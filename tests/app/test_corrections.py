"""Each correction in real Chromium, from the page that offers it."""

import re

import pytest
from browser import find_chromium, wait_until_drawn
from gestures import ON_MAP, ON_SCREEN, drag, heading, open_page, press, switch_on_lasso
from playwright.sync_api import expect
from small_field import write_field

from citeloom.jobs.edits.log import edits
from citeloom.jobs.edits.reshaping import subtopics
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.assign import assign

pytestmark = pytest.mark.skipif(not find_chromium(), reason="needs Chromium on the PATH")

ODD = "*$x_1$* <b>b</b> :red[c] ![](picture.png)"


@pytest.fixture
def topics(clustered, cypher):
    """Gives each paper's topic as it is now."""
    return lambda: {paper: topic for paper, _, _, topic in cypher(ON_MAP)}


def correct(page, tab, place="body"):
    """Opens the first “Correct” menu inside `place`, at one of its tabs."""
    wait_until_drawn(page)
    page.locator(place).get_by_role("button", name="Correct").first.click()
    page.get_by_role("tab", name=tab).click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()
    page.get_by_role("combobox", name=label).blur()  # Shuts the list of a multiple choice.


def finish(page, button, outcome):
    press(page, button)
    expect(page.locator(".st-key-latest-edit")).to_contain_text(outcome)


def test_a_topic_is_merged_and_split_and_each_edit_is_undone(clustered, topics, url, page):
    before = topics()
    stars, bees = before["stars-0"], before["bees-0"]
    page.goto(f"{url}/topic?topic={stars}")
    correct(page, "Merge")
    choose(page, "Topics to merge into this one", re.compile(f"^{bees}\\. "))
    finish(page, "Merge the topics", f"Merged topic {bees} into topic {stars}.")
    expect(page.locator(".loom .lead")).to_contain_text("80 papers")
    merged = topics()
    assert merged == {paper: stars if topic == bees else topic for paper, topic in before.items()}

    correct(page, "Split")
    finish(page, "Split the topic", f"Split topic {stars} into")
    expect(page.locator(".loom .lead")).to_contain_text("40 papers")
    assert topics()["stars-0"] != topics()["bees-0"]
    finish(page, "Undo", "Undone: Split")
    assert topics() == merged

    open_page(page, "Edits")
    expect(page.locator(".st-key-card-edits tbody tr")).to_have_count(1)
    finish(page, "Undo edit", "Undone: Merged")
    assert (topics(), edits(clustered)) == (before, [])


def test_a_subtopic_is_renamed_moved_and_made_a_topic(clustered, topics, url, page):
    stars, bees = topics()["stars-0"], topics()["bees-0"]
    size = subtopics(clustered, stars)[0]["size"]
    page.goto(f"{url}/topic?topic={stars}")
    correct(page, "Subtopics")
    page.get_by_label("New name").fill(ODD)
    finish(page, "Rename the subtopic", ODD)
    expect(page.locator(".st-key-card-topic-parts")).to_contain_text(ODD)

    correct(page, "Subtopics")
    choose(page, "Move it to", re.compile(f"^{bees}\\. "))
    finish(page, "Move the subtopic", f"to topic {bees}.")
    assert list(topics().values()).count(bees) == 40 + size
    finish(page, "Undo", "Undone: Moved")

    correct(page, "Subtopics")
    finish(page, "Move the subtopic", "into topic 4.")
    page.goto(f"{url}/topic?topic=4")
    expect(heading(page)).to_have_text(ODD)
    assert list(topics().values()).count(4) == size


def test_topics_are_made_from_a_lasso_and_a_sentence_as_previewed(topics, cypher, url, page):
    def preview_and_create(name, topic):
        before = topics()
        page.get_by_label("Name of the new topic").fill(name)
        press(page, "Preview")
        moving = int(page.get_by_text("would move").text_content().split()[0])
        assert topics() == before
        finish(page, "Create the topic", f"Created topic {topic}, “{name}”")
        assert list(topics().values()).count(topic) == moving

    page.goto(url)
    wait_until_drawn(page)
    switch_on_lasso(page)
    places = cypher(ON_MAP)
    left, right = places[0][1] - 0.04, places[12][1]
    low, high = min(p[2] for p in places) - 0.04, max(p[2] for p in places) + 0.04
    corners = [(left, low), (right, low), (right, high), (left, high)]
    drag(page, [page.evaluate(ON_SCREEN, corner) for corner in corners])
    expect(page.get_by_text("papers selected")).to_be_visible()
    correct(page, "New topic")
    preview_and_create(ODD, 4)
    assert topics()[places[0][0]] == 4

    open_page(page, "Edits")
    page.get_by_label("What it is about").fill("the waggle dance, rye loaf")
    preview_and_create("Dances", 5)


def test_papers_are_excluded_offered_and_included(clustered, topics, url, page, tmp_path):
    before = topics()
    page.goto(f"{url}/topic?topic={before['bees-0']}&sort=year")
    correct(page, "Exclude", ".st-key-card-members")
    choose(page, "Papers to correct", re.compile(" 0$"))
    finish(page, "Exclude the papers", "Say why the papers are left out")
    page.get_by_label("Reason for leaving out").fill(ODD)
    finish(page, "Exclude the papers", f"Excluded paper bees-0: {ODD}")
    assert before.keys() - topics().keys() == {"bees-0"}
    page.goto(f"{url}/paper?id=bees-0")
    expect(page.locator(".st-key-card-why")).to_contain_text(ODD)
    finish(page, "Include it again", "Included paper bees-0")
    assert topics() == before

    page.goto(f"{url}/topic?topic={before['bread-0']}")
    correct(page, "Exclude")
    page.get_by_label("Why this topic is left out").fill("Baking")
    finish(page, "Exclude the topic", "Excluded 40 papers")
    load(clustered, write_field(tmp_path / "more", ["bread"], range(40, 45))[0])
    assign(clustered)
    open_page(page, "Overview")
    page.get_by_role("link", name="Exclude or keep them").click()
    finish(page, "Exclude them", "Excluded 5 papers")
    page.get_by_label("Years").fill("2000")
    page.get_by_label("Why they are left out").fill("Old")
    finish(page, "Exclude the matching papers", "Excluded 8 papers")
    assert len(topics()) == 72
    page.get_by_role("button", name="Include again").first.click()
    expect(page.locator(".st-key-latest-edit")).to_contain_text("Included 45 papers")
    assert topics()["bread-0"] == before["bread-0"]
