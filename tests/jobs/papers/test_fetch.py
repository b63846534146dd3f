"""`fetch`, against a stand-in for OpenAlex."""

import os
import socket
from datetime import date

import pytest
from openalex import KEY, serving, work
from small_field import write_field

from citeloom.jobs.papers.fetch import fetch, refresh
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove
from citeloom.loaders.services import openalex_api

THIS_YEAR = date.today().year


def bee_work(number, **more):
    title = f"A long study of honey bees, number {number}"
    return work(number, title, cites=[number - 1], **more)


@pytest.fixture
def api():
    with serving(map(bee_work, range(1, 251))) as api:
        yield api


def test_fetch_pages_and_refresh_adds_what_is_new(graph, api, cypher):
    os.environ["CITELOOM_OPENALEX_KEY"] = KEY
    report = fetch(graph, "bees", filter="type:article")
    assert (report.added, report.citations, len(api.requests)) == (250, 249, 3)
    assert {request["key"] for request in api.requests} == {f"Bearer {KEY}"}
    api.add([bee_work(251, year=THIS_YEAR)])
    assert (refresh(graph).added, refresh(graph).added, len(api.requests)) == (1, 0, 5)
    assert api.requests[-1]["filter"].startswith("type:article,from_publication_date:")
    assert cypher("MATCH (r:OpenAlexReply) RETURN count(r)") == [(0,)]
    assert KEY not in str(cypher("MATCH (n) RETURN properties(n)"))
    assert remove(graph, "openalex:bees [type:article]").papers == 0
    assert not refresh(graph).files


def test_a_refresh_selects_as_the_first_pass_did(graph, api, cypher):
    assert fetch(graph, "bees", limit=50).papers == 50
    api.add(bee_work(number, year=THIS_YEAR) for number in range(1001, 1200, 2))
    api.add([work(2000, "Bees among bees", year=THIS_YEAR)])
    assert refresh(graph).added == 1
    assert cypher("MATCH (p:Paper {year: $year}) RETURN p.id", year=THIS_YEAR) == [("W2000",)]


def test_it_searches_titles_and_abstracts_and_takes_wildcards(graph, api):
    api.add([work(301, "Magnetism"), work(302, "Ships", full_text="magnets")])
    assert fetch(graph, "magnet*").papers == 1
    assert fetch(graph, "magnet*", full_text=True).papers == 2


def test_a_search_saved_by_the_first_release_still_covers_the_full_text(graph, api, cypher):
    api.add([work(302, "Ships", full_text="magnets")])
    cypher(
        "CREATE (:Search {name: 'openalex:magnets', search: 'magnets', filter: '', limit: 9, "
        "cursor: '4', read: 4, since: '2020-01-01', started: '2020-06-01'})"
    )
    assert refresh(graph).papers == 1


def test_a_higher_limit_continues(graph, api):
    report = fetch(graph, "bees", limit=130)
    assert (report.papers, "130 of 250" in report.warnings()[0]) == (130, True)
    assert fetch(graph, "bees", limit=500).added == 120
    assert api.requests[2]["cursor"] == "130"


def test_it_waits_when_too_fast_and_retries_server_errors(graph, api):
    api.faults = {1: (429, {"error": "Rate limit exceeded"}, ("Retry-After", "7")), 2: (502, "<p>")}
    assert fetch(graph, "bees").papers == 250
    assert api.waits == [7, 2]


def test_a_spent_budget_keeps_what_came_and_resumes(graph, api):
    api.spent = 985
    report = fetch(graph, "bees")
    assert (report.papers, "midnight UTC" in report.failed[0], api.waits) == (100, True, [])
    api.spent = 0
    assert refresh(graph).papers == 250
    assert [request["cursor"] for request in api.requests] == ["*", "100", "100", "200"]


def test_a_stopped_search_waits_for_a_refresh_and_stays_out_of_loads(graph, api, tmp_path):
    api.faults = {2: (502, "")}
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(openalex_api.log, "info", _interrupt_at_a_retry)
        fetch(graph, "bees")
    assert load(graph, write_field(tmp_path)).papers == 120
    assert (refresh(graph).added, len(api.requests)) == (250, 4)


def _interrupt_at_a_retry(message, *_):
    if "Trying again" in message:
        raise KeyboardInterrupt


def test_an_expired_cursor_starts_the_pass_again(graph, api):
    api.faults = {2: (404, "<html>Not found</html>"), 3: (400, {"error": "Invalid cursor"})}
    assert "404" in fetch(graph, "bees").failed[0]
    assert refresh(graph).papers == 250


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ((503, {"error": "Search is paused"}, ("Retry-After", "60")), "A free key"),
        ((504, {"reason": "query_timeout"}), "Narrow it"),
    ],
)
def test_a_refusal_gives_its_own_advice_at_once(graph, api, answer, advice):
    api.faults = {1: answer}
    assert (advice in fetch(graph, "bees").failed[0], len(api.requests)) == (True, 1)


def test_a_silent_server_is_given_up_after_two_tries(graph, api, monkeypatch):
    monkeypatch.setattr(openalex_api, "TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        os.environ["CITELOOM_OPENALEX_URL"] = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert "was silent for" in fetch(graph, "bees").failed[0]
    assert api.waits == [1]


def test_a_refused_query_is_neither_retried_nor_saved(cli, api):
    result = cli("fetch", "--filter", "from_updated_date:2020-01-01")
    assert (result.exit_code, len(api.requests)) == (1, 1)
    assert "Plan upgrade required" in result.stderr
    assert "No search is saved" in cli("fetch").stderr


def test_the_key_is_never_shown(cli, api):
    os.environ["CITELOOM_OPENALEX_KEY"] = "a-wrong-key"
    result = cli("fetch", "bees")
    assert "CITELOOM_OPENALEX_KEY" in result.stderr
    assert "a-wrong-key" not in result.stdout + result.stderr
