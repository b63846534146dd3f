"""Calls OpenAlex within its limits, waits or stops as it says, and explains its refusals."""

import os
from dataclasses import dataclass
from time import monotonic, sleep
from typing import Any, Self
from urllib.parse import quote

import requests

from ...core.errors import CiteloomError
from ...core.progress import log
from ..parsing.values import clean
from ..tables.grids import dig, listed

DEFAULT_URL = "https://api.openalex.org"
PER_PAGE = 100
# A little under the 10 a second that OpenAlex admits without a key, and the 30 with one.
CALLS_A_SECOND, CALLS_A_SECOND_WITH_KEY = 9, 27
ATTEMPTS = 5
SILENT_ATTEMPTS = 2  # When nothing answers at all, each attempt can take the whole timeout.
TIMEOUT_SECONDS = 30
LONGEST_WAIT_SECONDS = 120
GET_A_KEY = "A free key in CITELOOM_OPENALEX_KEY"

Work = dict[str, Any]
"""A work as OpenAlex sends it."""


class OpenAlexError(CiteloomError):
    """OpenAlex gave no page. The same request may work later."""


class BadQueryError(OpenAlexError):
    """OpenAlex does not accept the search, the filter or the cursor."""


class BudgetError(OpenAlexError):
    """Today's calls are used up."""


@dataclass(frozen=True)
class WorksPage:
    works: list[Work]
    total: int
    next_cursor: str
    """Empty after the last page."""


class OpenAlex:
    def __init__(self) -> None:
        self._url = (os.environ.get("CITELOOM_OPENALEX_URL") or DEFAULT_URL).rstrip("/")
        key = os.environ.get("CITELOOM_OPENALEX_KEY") or os.environ.get("OPENALEX_API_KEY") or ""
        self._key = key.strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise CiteloomError("The OpenAlex key has stray characters. Copy it again.")
        self._session = requests.Session()
        self._pause = 1 / (CALLS_A_SECOND_WITH_KEY if self._key else CALLS_A_SECOND)
        self._next_call = monotonic() + self._pause  # Another job may have only just called.
        self.budget_left = 1.0
        """The share of today's budget that was left at the last answer."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def page(
        self, query: dict[str, str], select: str, cursor: str = "*", wanted: int = PER_PAGE
    ) -> WorksPage:
        """One page of a list. `select` names the keys that each work should have."""
        size = min(PER_PAGE, wanted)
        paging = {"cursor": cursor, "per_page": str(size), "select": select}
        body = self._get("/works", query | paging, "results")
        works = [work if isinstance(work, dict) else {} for work in listed(body, "results")[:size]]
        total, following = dig(body, "meta", "count"), dig(body, "meta", "next_cursor")
        more = works and following and following != cursor
        return WorksPage(
            works, total if isinstance(total, int) else 0, str(following) if more else ""
        )

    def work_with_doi(self, doi: str, select: str) -> Work | None:
        """A call for a single work is free, and takes any DOI."""
        return self._get(f"/works/doi:{quote(doi)}", {"select": select}, "id") or None

    def _get(self, path: str, parameters: dict[str, str], expected_key: str) -> dict[str, Any]:
        """The body of a good answer. It is empty for a single work that OpenAlex lacks."""
        attempt = 0
        while True:
            attempt += 1
            wait, last = 2.0 ** (attempt - 1), attempt == ATTEMPTS
            try:
                response = self._send(path, parameters)
                if response.status_code == 404 and expected_key == "id":
                    return {}
                if not response.ok:
                    problem = f"answered with {self._status(response)}"
                    wait = self._wait_or_stop(response) or wait
                elif dig(body := response.json(), expected_key) is not None:
                    return body
                else:
                    problem = "gave an answer that holds no works"
            except requests.JSONDecodeError:
                problem = "gave an answer that cannot be read, such as a proxy's own page"
            except requests.RequestException as error:
                slow = isinstance(error, requests.Timeout)
                problem = f"was silent for {TIMEOUT_SECONDS} s" if slow else "could not be reached"
                last = attempt >= SILENT_ATTEMPTS
            if last:
                raise OpenAlexError(
                    f"OpenAlex at {self._url} {problem}. Check the connection, or try again later."
                )
            log.info("OpenAlex %s. Trying again in %.0f s.", problem, wait)
            sleep(wait)

    def _send(self, path: str, parameters: dict[str, str]) -> requests.Response:
        sleep(max(self._next_call - monotonic(), 0))
        self._next_call = monotonic() + self._pause
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        response = self._session.get(
            self._url + path, params=parameters, headers=headers, timeout=TIMEOUT_SECONDS
        )
        if budget := _number(response, "X-RateLimit-Limit"):
            self.budget_left = _number(response, "X-RateLimit-Remaining") / budget
        return response

    def _wait_or_stop(self, response: requests.Response) -> float:
        """The seconds to wait, if the answer gives them. Raises if waiting is no use."""
        status, shown = response.status_code, self._status(response)
        said, wait = response.text.lower(), _number(response, "Retry-After")
        if status == 503 and wait and not self._key and "search" in response.url:
            raise OpenAlexError(
                f"OpenAlex has paused searches without a key ({shown}). {GET_A_KEY} avoids such "
                "pauses, or try again later."
            )
        if status == 504 and "query_timeout" in said:
            raise OpenAlexError(
                "OpenAlex gave up on the query, because it is too broad. Narrow it with more "
                "words or a filter, such as a range of years."
            )
        if status >= 500:
            return min(wait, LONGEST_WAIT_SECONDS)
        if status == 400 or "upgrade required" in said:
            raise BadQueryError(f"OpenAlex refused the query with {shown}.")
        if status != 429:
            check = "CITELOOM_OPENALEX_KEY" if status in (401, 403) else "CITELOOM_OPENALEX_URL"
            raise OpenAlexError(f"OpenAlex answered with {shown}. Check {check}.")
        if wait > LONGEST_WAIT_SECONDS or "budget" in said or "daily" in said:
            more = "" if self._key else f" {GET_A_KEY} gives ten times as much."
            raise BudgetError(f"Today's OpenAlex budget is spent until midnight UTC.{more}")
        return wait

    def _status(self, response: requests.Response) -> str:
        """The status and OpenAlex's own words for it, without the key."""
        try:
            parts = [dig(response.json(), name) for name in ("error", "message")]
        except requests.JSONDecodeError:
            parts = []
        said = ": ".join(str(part) for part in parts if part) or response.reason or ""
        said = clean(said.replace(self._key, "[key]") if self._key else said)[:300]
        return f"status {response.status_code}, {said}".rstrip(" ,.")


def _number(response: requests.Response, header: str) -> float:
    """0 for a header that is absent or is no number."""
    text = response.headers.get(header, "")
    return float(text) if text.replace(".", "", 1).isdecimal() else 0
