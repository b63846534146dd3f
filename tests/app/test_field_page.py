"""The Field page, without a browser."""

from urllib.parse import parse_qsl

import pytest
from lxml import html
from small_field import write_field
from streamlit.testing.v1 import AppTest
from surveyed_field import MARKUP, load_surveyed, made_papers

from citeloom.app.data.view import disconnect
from citeloom.app.field.networks import NAMES
from citeloom.app.field.page import RANKINGS, TABS
from citeloom.jobs.papers.load import load

VIEWS = [
    *(f"tab={tab}" for tab in TABS),
    *(f"tab={tab}&table={make.__name__}" for tab in RANKINGS for _, make, _ in RANKINGS[tab][1:]),
    *(f"tab=networks&network={name}" for name in list(NAMES)[1:]),
]


def field_page(folder):
    from citeloom.app.field.page import draw
    from citeloom.app.main import guarded

    guarded(draw, folder)()


@pytest.fixture
def view(graph, workspace):
    def draw(selection):
        app = AppTest.from_function(field_page, args=(workspace,), default_timeout=120)
        app.query_params.update(parse_qsl(selection))
        page = html.fromstring(f"<div>{''.join(e.proto.body for e in app.run().get('html'))}</div>")
        assert not app.exception and not page.find_class("bad"), selection
        assert not page.xpath("//img"), selection
        return page

    yield draw
    disconnect(workspace)


def test_every_view_follows_the_filters_and_links_to_the_papers(graph, cypher, view, tmp_path):
    load_surveyed(graph, tmp_path)
    cypher("MATCH (p:Paper) SET p.title = $title", title=MARKUP)
    for selection in VIEWS:
        assert view(selection).xpath("//table"), selection
    assert MARKUP in view("tab=topics&topic=1").text_content()

    chosen = [p for p in made_papers() if p.year >= 2014 and "Japan" in p.countries]
    page = view("tab=authors&years=2014-&country=JP")
    assert f"{len(chosen)} of 123 papers" in page.text_content()
    links = page.xpath("//a[starts-with(@href, './?author=')]")
    assert {link.text for link in links} == {name for paper in chosen for name in paper.authors}
    assert "Linked with" in view("tab=networks&network=countries&node=JP").text_content()
    for selection in ("years=1990", "years=soon", "topic=9", "type=poem"):
        assert "Clear the filters" in view(selection).find_class("note")[0].text_content()


def test_what_the_corpus_lacks_gets_a_line_on_how_to_get_it(graph, view, tmp_path):
    load(graph, write_field(tmp_path / "field")[:1])
    texts = {selection: view(selection).text_content() for selection in VIEWS}
    assert "Web of Science and Scopus exports have them" in texts["tab=places"]
    assert "Topics need a run" in texts["tab=topics"]
