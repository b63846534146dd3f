"""Asks OpenAlex for pages of works, and waits or stops as it says."""

import os
from dataclasses import dataclass
from time import sleep
from typing import Any

import requests

from ...core.errors import CiteloomError
from ...core.progress import log
from ..formats.openalex import SELECT
from ..parsing.values import clean
from ..tables.grids import dig

DEFAULT_URL = "https://api.openalex.org"
PER_PAGE = 100
ATTEMPTS = 6
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 120


class OpenAlexError(CiteloomError):
    """OpenAlex gave no page. The same request may work later."""


class BadQueryError(OpenAlexError):
    """OpenAlex does not accept the search, the filter or the cursor."""


@dataclass(frozen=True)
class WorksPage:
    works: list[Any]
    total: int
    next_cursor: str
    """Empty after the last page."""


class OpenAlex:
    def __init__(self, session: requests.Session) -> None:
        self._session = session
        self._url = (os.environ.get("CITELOOM_OPENALEX_URL") or DEFAULT_URL).rstrip("/") + "/works"
        key = os.environ.get("CITELOOM_OPENALEX_KEY") or os.environ.get("OPENALEX_API_KEY") or ""
        self._key = key.strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise CiteloomError("The OpenAlex key has stray characters. Copy it again.")

    def page(self, query: dict[str, str], cursor: str, wanted: int) -> WorksPage:
        size = min(PER_PAGE, wanted)
        body = self._get(query | {"cursor": cursor, "per_page": str(size), "select": SELECT})
        works, total = body["results"][:size], dig(body, "meta", "count")
        following = dig(body, "meta", "next_cursor")
        more = works and following and following != cursor
        return WorksPage(
            works, total if isinstance(total, int) else 0, str(following) if more else ""
        )

    def _get(self, parameters: dict[str, str]) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        problem = ""
        for attempt in range(ATTEMPTS):
            wait = FIRST_WAIT_SECONDS * 2**attempt
            try:
                response = self._session.get(
                    self._url, params=parameters, headers=headers, timeout=60
                )
                if not response.ok:
                    problem = f"status {response.status_code}"
                    wait = self._wait_or_stop(response) or wait
                elif isinstance(dig(body := response.json(), "results"), list):
                    return body
                else:
                    problem = "an answer without results"
            except requests.RequestException as error:
                problem = type(error).__name__
                if attempt >= 2 and isinstance(error, requests.ConnectionError):
                    break
            if attempt < ATTEMPTS - 1:
                log.info("OpenAlex gave %s. Trying again in %.0f s.", problem, wait)
                sleep(wait)
        raise OpenAlexError(
            f"OpenAlex at {self._url} gave no page ({problem}). Check the connection, and run "
            "`citeloom fetch` to continue."
        )

    def _wait_or_stop(self, response: requests.Response) -> float:
        """The seconds to wait, if the answer gives them. Raises if waiting is no use."""
        status, said = response.status_code, self._message(response)
        retry_after = response.headers.get("Retry-After", "")
        wait = float(retry_after) if retry_after.replace(".", "", 1).isdecimal() else 0
        if status >= 500:
            return min(wait, LONGEST_WAIT_SECONDS)
        if "upgrade required" in said.lower() or status == 400:
            raise BadQueryError(
                f"OpenAlex refused the query ({said}). Change its search or filter."
            )
        if status != 429:
            check = "CITELOOM_OPENALEX_KEY" if status in (401, 403) else "CITELOOM_OPENALEX_URL"
            raise OpenAlexError(f"OpenAlex answered with status {status} ({said}). Check {check}.")
        if wait > LONGEST_WAIT_SECONDS or any(w in said.lower() for w in ("budget", "daily")):
            more = "" if self._key else " A free key in CITELOOM_OPENALEX_KEY gives ten times more."
            raise OpenAlexError(
                "Today's OpenAlex budget is spent. Run `citeloom fetch` after midnight UTC to "
                f"continue.{more}"
            )
        return wait

    def _message(self, response: requests.Response) -> str:
        try:
            body = response.json()
        except requests.JSONDecodeError:
            return response.reason
        said = ": ".join(str(text) for key in ("error", "message") if (text := dig(body, key)))
        return clean(said.replace(self._key, "[key]") if self._key else said)[:300]
