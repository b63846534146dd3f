"""`fetch`, against a local server that behaves as OpenAlex is documented to."""

import json
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from made_up_exports import Work, openalex_work

from citeloom.jobs.papers.fetch import fetch, refresh
from citeloom.jobs.papers.remove import remove
from citeloom.loaders.services import openalex_api

KEY = "made-up-key"


def work(number, year=2001):
    cites = (Work(number - 1, ""),)
    title = f"A long study of the honey bee, number {number}"
    return openalex_work(Work(number, title, year=year, cites=cites))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append(query | {"key": self.headers["Authorization"]})
        status, body, *headers = self.server.faults.pop(
            len(self.server.requests), None
        ) or self.page(query)
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def page(self, query):
        if int(query["per_page"]) > 100 or "from_updated_date" in query.get("filter", ""):
            return 429, {"error": "Plan upgrade required"}
        since = query.get("filter", "").partition("from_publication_date:")[2][:4]
        works = [w for w in self.server.works if w["publication_year"] >= int(since or 0)]
        start = int(query["cursor"].replace("*", "0"))
        end = start + int(query["per_page"])
        meta = {"count": len(works), "next_cursor": str(end) if end < len(works) else None}
        return 200, {"meta": meta, "results": works[start:end]}

    def log_message(self, *_):
        pass


@pytest.fixture
def api(monkeypatch):
    """`faults` maps the number of a request, from 1, to the answer that it gets instead."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.works, server.requests, server.faults = [work(n) for n in range(1, 251)], [], {}
        server.waits = []
        monkeypatch.setenv("CITELOOM_OPENALEX_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("CITELOOM_OPENALEX_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(openalex_api, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_fetch_pages_and_refresh_adds_what_is_new(graph, api, cypher):
    report = fetch(graph, "bees", filter="type:article")
    assert (report.added, report.citations, len(api.requests)) == (250, 249, 3)
    assert {request["key"] for request in api.requests} == {f"Bearer {KEY}"}
    api.works.append(work(251, date.today().year))
    assert (refresh(graph).added, refresh(graph).added) == (1, 0)
    assert api.requests[-1]["filter"].startswith("type:article,from_publication_date:")
    assert cypher("MATCH (s:Source) RETURN count(s)") == [(2,)]
    assert KEY not in str(cypher("MATCH (n) RETURN properties(n)"))
    assert remove(graph, "openalex:bees [type:article]").papers == 0
    assert not refresh(graph).files


def test_a_higher_limit_continues(graph, api):
    report = fetch(graph, "bees", limit=130)
    assert (report.papers, "130 of 250" in report.warnings()[0]) == (130, True)
    assert fetch(graph, "bees", limit=500).added == 120
    assert api.requests[2]["cursor"] == "130"


def test_it_waits_when_too_fast_and_retries_server_errors(graph, api):
    api.faults = {1: (429, {"error": "Rate limit exceeded"}, ("Retry-After", "7")), 2: (503, "<p>")}
    assert fetch(graph, "bees").papers == 250
    assert api.waits == [7, 2]


def test_a_spent_budget_keeps_what_came_and_resumes(graph, api):
    api.faults = {2: (429, {"error": "Rate limit exceeded", "message": "Insufficient budget"})}
    report = fetch(graph, "bees")
    assert (report.papers, "midnight UTC" in report.failed[0], api.waits) == (100, True, [])
    assert refresh(graph).papers == 250
    assert [request["cursor"] for request in api.requests] == ["*", "100", "100", "200"]


def test_an_expired_cursor_starts_the_pass_again(graph, api):
    api.faults = {2: (404, "<html>Not found</html>"), 3: (400, {"error": "Invalid cursor"})}
    assert "404" in fetch(graph, "bees").failed[0]
    assert refresh(graph).papers == 250


def test_a_refused_query_is_neither_retried_nor_saved(cli, api):
    result = cli("fetch", "--filter", "from_updated_date:2020-01-01")
    assert (result.exit_code, len(api.requests)) == (1, 1)
    assert "Plan upgrade required" in result.stderr
    assert "No search is saved" in cli("fetch").stderr


def test_the_key_is_never_shown(cli, api):
    api.faults = {1: (401, {"error": f"Invalid key {KEY}"})}
    result = cli("fetch", "bees")
    assert "CITELOOM_OPENALEX_KEY" in result.stderr
    assert KEY not in result.stdout + result.stderr
