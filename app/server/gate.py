"""Stands in front of Streamlit, so that pages, uploads and downloads all pass one check."""

import asyncio
import hmac
import ipaddress
import secrets
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HEALTH_PATH = "/_stcore/health"
FORM_BYTES = 4096
WRONG_PASSWORD_SECONDS = 1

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


class Gate:
    """With a password, admits the browsers that gave it. Without, only those that ask for loopback.

    Other sites' pages are refused here too. Streamlit's own check would look up the public IP.
    """

    def __init__(self, app: ASGIApp, password: str) -> None:
        self._app = app
        self._password = password.encode()
        self._ticket = secrets.token_urlsafe(32)
        self._one_guess = asyncio.Lock()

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
        if not refusal and (self._has_ticket(visit) or scope["path"] == HEALTH_PATH):
            return self._app
        if scope["type"] == "websocket":
            return WebSocketClose(code=1008)
        if refusal:
            return PlainTextResponse(refusal, 403)
        if scope["method"] == "POST":
            return await self._sign_in(Request(scope, receive))
        return _sign_in_page("Enter the dashboard's password.")

    def _refusal(self, visit: HTTPConnection) -> str | None:
        host = visit.headers.get("host", "")
        if not (self._password or is_loopback(urlsplit(f"//{host}").hostname or "")):
            return "This dashboard has no password, so it only answers at localhost."
        if "origin" in visit.headers and urlsplit(visit.headers["origin"]).netloc != host:
            return "This request came from another site. A proxy must pass on the Host header."
        return None

    def _has_ticket(self, visit: HTTPConnection) -> bool:
        given = visit.cookies.get(_cookie_name(visit), "")
        return not self._password or hmac.compare_digest(given.encode(), self._ticket.encode())

    async def _sign_in(self, request: Request) -> Response:
        length = request.headers.get("content-length", "")
        body = await request.body() if length.isdecimal() and int(length) <= FORM_BYTES else b""
        given = parse_qs(body.decode(errors="replace")).get("password", [""])[0]
        async with self._one_guess:
            if not hmac.compare_digest(given.encode(), self._password):
                await asyncio.sleep(WRONG_PASSWORD_SECONDS)
                return _sign_in_page("That is not the password. Try again.")
        # A relative address keeps the page that was asked for, also behind a proxy.
        response = RedirectResponse(f"?{request.url.query}", 303)
        response.set_cookie(_cookie_name(request), self._ticket, httponly=True, samesite="lax")
        return response


def _cookie_name(visit: HTTPConnection) -> str:
    """Browsers share cookies between the ports of a host, and so between two dashboards."""
    return f"citeloom_{visit.url.port or ''}"


def _sign_in_page(message: str) -> Response:
    return HTMLResponse(SIGN_IN_PAGE.format(message=message), 401, {"Cache-Control": "no-store"})
