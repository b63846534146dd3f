"""A stand-in for OpenAlex's API, from its documentation, for the tests and the benchmarks.

It enforces the documented batch size, URL length, rate and daily budget. Like the real service, it
answers in an order of its own and leaves out unknown ids in silence.
"""

import json
import os
import re
import threading
import time
import zlib
from collections import defaultdict, deque
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch
from urllib.parse import parse_qsl, unquote, urlsplit

from citeloom.loaders.services import openalex_api

KEY = "made-up-key"
URL_BYTES = 4_094
MOST_VALUES = 100
LIST_PRICE, SEARCH_PRICE = 1, 10  # In credits, of which a day has 1,000 without a key.
ID_FILTERS = ("doi", "ids.pmid", "ids.openalex")


class Refusal(Exception):
    """Its arguments are a status, a body and any headers."""


def work(number, title, *, doi="", pmid="", year=2001, abstract="", cites=(), **more):
    """A work as OpenAlex gives it. `cites` are works' numbers, and `more` are further keys."""
    positions = defaultdict(list)
    for position, word in enumerate(abstract.split()):
        positions[word].append(position)
    ids = {"openalex": f"https://openalex.org/W{number}"}
    ids |= {"doi": f"https://doi.org/{doi.lower()}"} if doi else {}
    ids |= {"pmid": f"https://pubmed.ncbi.nlm.nih.gov/{pmid}"} if pmid else {}
    return {
        "id": ids["openalex"],
        "doi": ids.get("doi"),
        "ids": ids,
        "title": title,
        "publication_year": year,
        "abstract_inverted_index": dict(positions) or None,
        "referenced_works": [f"https://openalex.org/W{cited}" for cited in cites],
        "is_retracted": False,
    } | more


class StandIn(HTTPServer):
    """`faults` maps the number of a request, from 1, to the answer that it gets instead.

    Such an answer is a status, a body and any headers, or a function that may give one.
    """

    def __init__(self, works):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.faults, self.waits, self.refused = [], {}, [], []
        self.spent = 0
        """The credits used today. Set it to 0 for a new day."""
        self._skipped_seconds, self._recent = 0.0, deque()
        self._works, self._citers = {}, defaultdict(set)
        self._by_id = {name: defaultdict(set) for name in ID_FILTERS}
        self.add(works)

    def add(self, works):
        """Add works, or replace those with the same ids."""
        for new in works:
            self._works[new["id"]] = new
            ids = (new.get("doi"), new.get("ids", {}).get("pmid"), new["id"])
            for name, value in zip(ID_FILTERS, ids, strict=True):
                if value:
                    self._by_id[name][_bare(value)].add(new["id"])
            for cited in new.get("referenced_works", ()):
                self._citers[_bare(cited)].add(new["id"])

    def clock(self):
        return time.monotonic() + self._skipped_seconds

    def sleep(self, seconds):
        self._skipped_seconds += seconds
        self.waits += [seconds] * (seconds >= 1)

    def answer(self, target, authorization):
        url = urlsplit(target)
        query = dict(parse_qsl(url.query))
        self.requests.append(query | {"path": unquote(url.path), "key": authorization})
        fault = self.faults.pop(len(self.requests), None)
        if fault := fault() if callable(fault) else fault:
            return fault
        budget = 10_000 if authorization else 1_000
        try:
            self._admit(target, authorization)
            body = self._list(query, budget) if url.path == "/works" else self._single(url, query)
        except Refusal as refusal:
            self.refused += [refusal.args] * (refusal.args[0] != 404)
            return refusal.args
        left = ("X-RateLimit-Remaining", str(budget - self.spent))
        return 200, body, ("X-RateLimit-Limit", str(budget)), left

    def _admit(self, target, authorization):
        if authorization not in (None, f"Bearer {KEY}"):
            raise Refusal(401, {"error": f"Invalid API key {authorization}"})
        if len(f"https://api.openalex.org{target}") > URL_BYTES:
            raise Refusal(400, {"error": "Request URL too long"})
        while self._recent and self._recent[0] <= self.clock() - 1:
            self._recent.popleft()
        if len(self._recent) >= (30 if authorization else 10):
            raise Refusal(429, {"error": "Rate limit exceeded"}, ("Retry-After", "1"))
        self._recent.append(self.clock())

    def _single(self, url, query):
        found = re.fullmatch(r"/works/doi:(.+)", unquote(url.path))
        if not (ids := found and self._by_id["doi"].get(_bare(found[1]))):
            raise Refusal(404, "<html>Not found</html>")
        return self._selected(min(ids), query)

    def _list(self, query, budget):
        searches = {name: text for name, text in query.items() if name.startswith("search")}
        price, size = SEARCH_PRICE if searches else LIST_PRICE, int(query.get("per_page", 25))
        if self.spent + price > budget:
            message = "Insufficient budget. It resets at midnight UTC."
            raise Refusal(429, {"error": "Rate limit exceeded", "message": message})
        if size > 100 or not re.fullmatch(r"\*|\d+", cursor := query.get("cursor", "*")):
            raise Refusal(400, {"error": "Pagination error"})
        # Split after decoding, so a comma inside a value starts another filter.
        filters = [part.partition(":") for part in query.get("filter", "").split(",") if part]
        matches = [self._filtered(name, value) for name, _, value in filters]
        relevance = self._searched(*searches.popitem()) if searches else None
        matches += [] if relevance is None else [set(relevance)]
        ids = set.intersection(*matches) if matches else self._works
        self.spent += price

        def rank(id_):
            if query.get("sort") == "publication_date:desc":
                return -self._works[id_]["publication_year"], id_
            return -(relevance or {}).get(id_, 0), -self._cited(id_), zlib.crc32(id_.encode())

        start = int(cursor.replace("*", "0"))
        following = str(start + size) if start + size < len(ids) and "cursor" in query else None
        page = [self._selected(id_, query) for id_ in sorted(ids, key=rank)[start : start + size]]
        return {"meta": {"count": len(ids), "next_cursor": following}, "results": page}

    def _filtered(self, name, value):
        works = self._works.items()
        if name in ID_FILTERS or name == "cites":
            if len(values := value.split("|")) > MOST_VALUES:
                raise Refusal(400, {"error": f"Maximum number of values exceeded for {name}"})
            index = self._by_id.get(name, self._citers)
            return {id_ for value in values for id_ in index.get(_bare(value), ())}
        if name == "from_publication_date":
            return {id_ for id_, w in works if w["publication_year"] >= int(value[:4])}
        if name == "type":
            return {id_ for id_, w in works if w.get("type", "article") == value}
        if name.endswith(("created_date", "updated_date")):
            raise Refusal(429, {"error": "Plan upgrade required"})
        raise Refusal(400, {"error": "Invalid filter", "message": f"Unknown filter field: {name}"})

    def _searched(self, name, text):
        """Each matching work's number of hits. A made-up key, `full_text`, holds its body."""
        if len(text) > 1_500 or ("*" in text and not name.endswith(".exact")):
            raise Refusal(400, {"error": "Invalid query", "message": "Wildcards need search.exact"})
        patterns = [rf"\b{re.escape(word)}\b".replace(r"\*", r"\w*") for word in text.split()]
        relevance = {}
        for id_, w in self._works.items():
            body = "" if "title_and_abstract" in name else w.get("full_text", "")
            words = " ".join([w["title"], *(w.get("abstract_inverted_index") or ()), body])
            if all(hits := [len(re.findall(pattern, words, re.I)) for pattern in patterns]):
                relevance[id_] = sum(hits)
        return relevance

    def _cited(self, id_):
        return self._works[id_].get("cited_by_count", len(self._citers.get(_bare(id_), ())))

    def _selected(self, id_, query):
        whole = self._works[id_] | {"cited_by_count": self._cited(id_)}
        return {key: whole[key] for key in query["select"].split(",") if key in whole}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, *headers = self.server.answer(self.path, self.headers["Authorization"])
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(works=()):
    """A stand-in for this process and its children, with no key set. Our waits take no time."""
    with StandIn(works) as api:
        settings = {"CITELOOM_OPENALEX_URL": api.url, "no_proxy": "127.0.0.1"}
        no_key = {"CITELOOM_OPENALEX_KEY": "", "OPENALEX_API_KEY": ""}
        threading.Thread(target=api.serve_forever, args=(0.01,), daemon=True).start()
        try:
            with (
                patch.dict(os.environ, settings | no_key),
                patch.multiple(openalex_api, sleep=api.sleep, monotonic=api.clock),
            ):
                yield api
        finally:
            api.shutdown()


def _bare(id_):
    return re.sub(r"^https://[^/]+/", "", id_).lower()
