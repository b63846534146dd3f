"""Stands in front of Streamlit, so that pages, uploads and downloads all pass one check."""

import asyncio
import hmac
import ipaddress
import secrets
from pathlib import Path
from urllib.parse import parse_qs, quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ...core.folders import private_folder

HEALTH_PATH = "/_stcore/health"
FORM_TYPE = "application/x-www-form-urlencoded"
FORM_BYTES = 4096
WRONG_GUESS_SECONDS = 1
TOKEN_COOKIE_SECONDS = 365 * 24 * 3600

ASK_FOR_PASSWORD = "Enter the dashboard's password."
ASK_FOR_TOKEN = (
    "Open the address that <code>citeloom app</code> printed, or paste it here. "
    "This browser will be remembered."
)

# The browser itself refuses anything from another host. Plotly's WebGL needs `eval`.
CONTENT_POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; "
    "frame-ancestors 'self'; form-action 'self'"
)

SIGN_IN_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>citeloom</title><link rel="icon" href="data:,">
<body style="font:16px system-ui;background:#FAF9F6;color:#1D2329">
<form method="post" style="display:grid;gap:12px;max-width:20em;margin:22vh auto">
<h1 style="font:600 2em Georgia,serif;margin:0">citeloom</h1>
<label for="password">{message}</label>
<input id="password" name="password" type="password" autofocus required
 style="font:inherit;padding:9px;border:1px solid #B9B4A7;border-radius:7px">
<button style="font:inherit;padding:9px;border:0;border-radius:7px;background:#1F4E79;color:#fff">
Open the dashboard</button></form></html>"""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def workspace_token(folder: Path) -> str:
    """The workspace's generated secret. It is kept, so that a restart signs nobody out."""
    file = private_folder(folder / "dashboard") / "token"
    if not (file.exists() and file.read_text().strip()):
        file.write_text(secrets.token_hex(24))
    return file.read_text().strip()


class Gate:
    """Admits the browsers that gave the password or, if there is none, the workspace's token.

    Such a browser gets a cookie with a ticket. Other sites' pages are refused here too, because
    Streamlit's own check would look up the public IP.
    """

    def __init__(self, app: ASGIApp, token: str, password: str) -> None:
        self._app = app
        self._has_password = bool(password)
        self._secret = password or token
        self._single_use_tokens: set[str] = set()
        self._ticket = hmac.new(token.encode(), f"ticket {password}".encode(), "sha256").hexdigest()
        # Browsers share cookies between the ports of a host, and so between two dashboards.
        self._cookie = "citeloom_" + hmac.new(token.encode(), b"name", "sha256").hexdigest()[:8]
        self._one_guess = asyncio.Lock()

    def single_use_token(self) -> str:
        """For the command that opens a browser, which other accounts can see in a process list."""
        token = secrets.token_hex(24)
        self._single_use_tokens.add(token)
        return token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = CONTENT_POLICY
            await send(message)

        answer = self._app if scope["type"] == "lifespan" else await self._choose(scope, receive)
        await answer(scope, receive, send_with_policy)

    async def _choose(self, scope: Scope, receive: Receive) -> ASGIApp:
        visit = HTTPConnection(scope)
        refusal = self._refusal(visit)
        if scope["type"] == "websocket":
            return self._app if self._has_ticket(visit) and not refusal else WebSocketClose(1008)
        if refusal:
            return PlainTextResponse(refusal, 403)
        request = Request(scope, receive)
        if (offered := await self._offered_secret(request)) is not None:
            return await self._sign_in(request, offered)
        if self._has_ticket(visit) or scope["path"] == HEALTH_PATH:
            return self._app
        if scope["path"].startswith("/_stcore/"):
            return PlainTextResponse("Reload this page to sign in again.", 401)
        return self._sign_in_page()

    def _refusal(self, visit: HTTPConnection) -> str | None:
        host = visit.headers.get("host", "")
        if not (self._has_password or is_loopback(urlsplit(f"//{host}").hostname or "")):
            return "This dashboard has no password, so it only answers at localhost."
        if "origin" in visit.headers and urlsplit(visit.headers["origin"]).netloc != host:
            return "This request came from another site. A proxy must pass on the Host header."
        return None

    def _has_ticket(self, visit: HTTPConnection) -> bool:
        return _same(visit.cookies.get(self._cookie, ""), self._ticket)

    async def _offered_secret(self, request: Request) -> str | None:
        """What the sign-in form or the address holds. None if the request is no sign-in."""
        headers = request.headers
        if request.method != "POST" or not headers.get("content-type", "").startswith(FORM_TYPE):
            return None if self._has_password else request.query_params.get("token")
        length = headers.get("content-length", "")
        body = await request.body() if length.isdecimal() and int(length) <= FORM_BYTES else b""
        typed = parse_qs(body.decode(errors="replace")).get("password", [""])[0]
        return typed if self._has_password else typed.rpartition("token=")[2].strip()

    async def _sign_in(self, request: Request, offered: str) -> Response:
        if not (self._has_ticket(request) or await self._is_right(offered)):
            what = "password" if self._has_password else "token of this dashboard"
            return self._sign_in_page(f"That is not the {what}. ")
        # A relative address keeps the page that was asked for, also behind a proxy.
        page = quote(request.url.path.rpartition("/")[2])
        query = request.url.remove_query_params("token").query
        response = RedirectResponse(f"./{page}?{query}".removesuffix("?"), 303)
        response.set_cookie(
            self._cookie,
            self._ticket,
            max_age=None if self._has_password else TOKEN_COOKIE_SECONDS,
            secure=request.headers.get("origin", "").startswith("https:"),
            httponly=True,
            samesite="lax",
        )
        return response

    async def _is_right(self, offered: str) -> bool:
        async with self._one_guess:
            if _same(offered, self._secret) or offered in self._single_use_tokens:
                self._single_use_tokens.discard(offered)
                return True
            await asyncio.sleep(WRONG_GUESS_SECONDS)
            return False

    def _sign_in_page(self, complaint: str = "") -> Response:
        message = complaint + (ASK_FOR_PASSWORD if self._has_password else ASK_FOR_TOKEN)
        page = SIGN_IN_PAGE.format(message=message)
        return HTMLResponse(page, 401, {"Cache-Control": "no-store"})


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
