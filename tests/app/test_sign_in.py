"""`citeloom app`: who gets in, where it listens, and how it stops."""

import os
import re
import shutil
import signal
import socket
import stat
import subprocess
import sys
from contextlib import contextmanager
from threading import Thread
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from browser import browser_page, find_chromium, wait_until_drawn
from https_proxy import https_proxy
from starlette.responses import PlainTextResponse
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from citeloom.app.server import gate, launch
from citeloom.app.server.gate import Gate, is_loopback, workspace_token

PASSWORD = "made up"


@contextmanager
def dashboard(folder, **settings):
    """The URL that `citeloom app` prints, and its process."""
    command = [sys.executable, "-m", "citeloom.cli", "app", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        [*command, "-w", folder], env=os.environ | settings, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield re.findall(r"http://\S+", process.stdout.readline())[0], process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def guarded(workspace):
    """The URL of a dashboard with a password."""
    with dashboard(workspace, CITELOOM_APP_PASSWORD=PASSWORD) as (url, _):
        yield url


@pytest.fixture
def http():
    with requests.Session() as session:
        session.trust_env = False
        yield session


@contextmanager
def served(gate):
    """The URL of a gate that is served from a thread, which starts faster than a dashboard."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = launch._server(gate)
        server.config.lifespan = "off"
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def open_stream(url, http=None, **headers):
    """The socket over which Streamlit sends every page."""
    if http:
        headers["Cookie"] = "; ".join(map("=".join, http.cookies.items()))
    address = f"ws://{urlsplit(url).netloc}/_stcore/stream"
    with connect(address, additional_headers=headers, subprotocols=["streamlit"], proxy=None):
        return True


def assert_closed(url, http):
    assert http.get(f"{url}/_stcore/health").status_code == 200
    for method, path in [("GET", ""), ("GET", "media/a.csv"), ("PUT", "_stcore/upload_file/a/b")]:
        assert http.request(method, f"{url}/{path}").status_code == 401
    with pytest.raises(InvalidStatus):
        open_stream(url)


def test_without_a_password_only_the_printed_url_gets_in(workspace, http):
    (workspace / "uploads").mkdir(exist_ok=True)
    (workspace / "uploads").chmod(0o755)
    with dashboard(workspace) as (printed, process):
        url, token = printed.split("/?token=")
        assert_closed(url, http)
        page = http.get(f"{url}/topic?topic=6&token={token}")
        assert (page.status_code, page.url) == (200, f"{url}/topic?topic=6")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert any(c.expires for c in http.cookies if "citeloom" in c.name)  # For bookmarks.

        listening = [c for c in psutil.Process(process.pid).net_connections() if not c.raddr]
        assert [c.laddr.ip for c in listening] == ["127.0.0.1"]
        assert http.get(url, headers={"Host": "elsewhere.invalid"}).status_code == 403
        assert open_stream(url, http, Origin=url)
        # Refused before Streamlit sees it, which would look up this machine's public address.
        with pytest.raises(InvalidStatus):
            open_stream(url, http, Origin="http://elsewhere.invalid")
        if sys.platform != "win32":
            for private in ("uploads", "dashboard", "neo4j-home"):
                assert stat.S_IMODE((workspace / private).stat().st_mode) == 0o700
            process.send_signal(signal.SIGTERM)
            assert process.wait(30) == 0


def test_a_password_guards_pages_uploads_and_downloads(guarded, workspace, http):
    assert_closed(guarded, http)
    assert http.get(f"{guarded}/?token={workspace_token(workspace)}").status_code == 401
    assert http.post(guarded, data={"password": "made"}).status_code == 401
    for _tab in range(2):
        assert http.post(guarded, data={"password": PASSWORD}).status_code == 200
    assert open_stream(guarded, http)


@pytest.mark.parametrize("password", ["", PASSWORD])
def test_a_restart_signs_nobody_out_but_a_new_secret_does(tmp_path, http, password):
    def restarted(password):
        return served(Gate(PlainTextResponse("inside"), workspace_token(tmp_path), password))

    with restarted(password) as url:
        typed = password or f"{url}/?token={workspace_token(tmp_path)}"
        assert http.post(url, data={"password": typed}).text == "inside"
    with restarted(password) as url:
        assert http.get(url).text == "inside"
    if not password:
        shutil.rmtree(tmp_path / "dashboard")
    with restarted(password and "another") as url:
        assert "Reload this page" in http.get(f"{url}/_stcore/host-config").text
        assert "<form" in http.get(url).text


def test_the_token_that_opens_the_browser_works_once(http, monkeypatch):
    monkeypatch.setattr(gate, "WRONG_GUESS_SECONDS", 0)
    door = Gate(PlainTextResponse("inside"), "lasting", "")
    token = door.single_use_token()
    with served(door) as url:
        assert http.get(f"{url}/?token={token}").text == "inside"
        http.cookies.clear()
        for refused in (token, ""):
            assert http.get(f"{url}/?token={refused}").status_code == 401


@pytest.mark.skipif(
    not (find_chromium() and shutil.which("nginx") and shutil.which("openssl")),
    reason="needs chromium, nginx and openssl",
)
def test_two_tabs_sign_in_behind_an_https_proxy(guarded, graph, tmp_path):
    with https_proxy(guarded, tmp_path) as url, browser_page() as page:
        context = page.context.browser.new_context(ignore_https_errors=True)
        context.set_default_timeout(120_000)
        tabs = [context.new_page(), context.new_page()]
        for tab in tabs:
            tab.goto(f"{url}/add?tab=upload")
        for tab in tabs:
            tab.get_by_label("password").fill(PASSWORD)
            tab.get_by_role("button").click()
            wait_until_drawn(tab)
            assert tab.url.startswith(f"{url}/add")
        assert [c["secure"] for c in context.cookies() if "citeloom" in c["name"]] == [True]
        with tab.expect_response("**/upload_file/**") as upload:
            file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"x" * 2_000_000}
            tab.locator("input[type=file]").set_input_files(file)
        assert upload.value.ok


def test_another_address_needs_a_password(cli):
    result = cli("app", "--address", "0.0.0.0", "--no-browser")
    assert result.exit_code == 1
    assert "CITELOOM_APP_PASSWORD" in result.stderr


def test_what_counts_as_loopback():
    hosts = ["127.0.0.1", "127.8.0.1", "::1", "localhost", "0.0.0.0", "::", "", "localhost.invalid"]
    assert [host for host in hosts if is_loopback(host)] == hosts[:4]


def test_a_busy_port_is_avoided_unless_it_was_asked_for(cli, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(launch, "DEFAULT_PORT", port)
        with launch._listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != port
        result = cli("app", "--port", port, "--no-browser")
    assert result.exit_code == 1
    assert f"port {port}" in result.stderr
