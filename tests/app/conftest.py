"""One dashboard and one browser for each file of browser tests."""

import sys
from urllib.parse import urlsplit

import pytest
from browser import LAPTOP, browser_page, dashboard, sign_in
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """AppTest leaves its script as `__main__`, which the processes of later tests would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="module")
def url(workspace):
    with dashboard(workspace) as (url, _):
        yield url


@pytest.fixture(scope="module")
def tab():
    with browser_page() as page:
        yield page


@pytest.fixture
def page(tab, url, workspace):
    """Fails the test if the page asks, or is stopped from asking, for anything elsewhere."""
    sign_in(tab, url, workspace)
    tab.set_viewport_size(LAPTOP)
    addresses, errors = [], []
    listeners = {
        "request": lambda request: addresses.append(request.url),
        "websocket": lambda socket: addresses.append(socket.url),
        "console": lambda line: "Content Security Policy" in line.text and errors.append(line.text),
        "pageerror": lambda error: errors.append(str(error)),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    own = urlsplit(tab.url)
    tab.goto("about:blank")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    hosts = {urlsplit(address).netloc for address in addresses} - {""}
    assert own.hostname == "127.0.0.1"
    assert not [address for address in addresses if "picture" in address]
    assert (hosts, errors) == ({own.netloc}, [])
