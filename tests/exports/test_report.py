import io

import docx
import pytest
from browser import browser_page, find_chromium
from surveyed_field import MARKUP, load_surveyed

from citeloom.exports.report import web_page
from citeloom.jobs.export import export, export_bytes
from citeloom.jobs.runs.topics import rename_topic


@pytest.fixture
def marked_up(graph, cypher, tmp_path):
    """The most cited paper and a topic have markup and a control character for a name."""
    load_surveyed(graph, tmp_path)
    cypher(
        "MATCH (p:Paper {doi: '10.1000/bees.0'}) SET p.title = $title, p.times_cited = 999",
        title=MARKUP + "\x07",
    )
    rename_topic(graph, 1, "<b>stars</b>")
    return graph


@pytest.mark.skipif(not find_chromium(), reason="needs chromium")
def test_the_page_works_from_disk_with_no_network(marked_up, tmp_path):
    export(marked_up, tmp_path / "report.html")
    asked, errors = [], []
    with browser_page() as page:
        page.context.set_offline(True)
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", errors.append)
        page.goto((tmp_path / "report.html").as_uri())
        assert page.title() == "123 papers in 3 topics"
        assert MARKUP in page.inner_text("main") and "WOS:0" not in page.inner_text("main")
        assert page.inner_text("#topic-1") == "1. <b>stars</b>"
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        whole = page.locator("canvas").screenshot()
        page.fill("#search", "ONERROR")
        assert page.inner_text("#found") == "1 paper found."
        assert MARKUP in page.inner_text("#results")
        assert page.get_attribute("#results a", "href") == "https://doi.org/10.1000/bees.0"
        assert page.locator("canvas").screenshot() != whole
        assert page.locator("img[src=x]").count() == 0
    assert not errors and all(url.startswith(("file:", "data:")) for url in asked)


def test_the_document_has_text_tables_figures_and_links(marked_up):
    document = docx.Document(io.BytesIO(export_bytes(marked_up, "report.docx")))
    headings = [p.text for p in document.paragraphs if p.style.name.startswith("Heading")]
    assert {"Overview", "Networks", "1. <b>stars</b>", "Methods"} <= set(headings)
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
    [link, *_] = [c.paragraphs[0].hyperlinks[0] for c in cells if MARKUP in c.text]
    assert link.url == "https://doi.org/10.1000/bees.0"
    assert "2015*" in {cell.text for cell in cells} and len(document.inline_shapes) >= 12


def test_a_large_map_is_sampled_and_says_so(clustered, monkeypatch):
    monkeypatch.setattr(web_page, "MAP_PAPERS", 50)
    monkeypatch.setattr(web_page, "_image", lambda picture: "")
    page = export_bytes(clustered, "report.html").decode()
    assert "a random 50 of the 120 papers" in page
    assert "What is left out" in page and "have no addresses" in page
