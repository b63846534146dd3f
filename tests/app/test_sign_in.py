"""`citeloom app`: who gets in, where it listens, and how it stops."""

import signal
import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from browser import dashboard
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from citeloom.app.add import uploads
from citeloom.app.background import job_process
from citeloom.app.server import launch
from citeloom.app.server.gate import is_loopback
from citeloom.core.errors import BusyError


@pytest.fixture
def http():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def open_stream(url, **headers):
    """The socket over which Streamlit sends every page."""
    address = f"ws://{urlsplit(url).netloc}/_stcore/stream"
    with connect(address, additional_headers=headers, subprotocols=["streamlit"], proxy=None):
        return True


def test_without_a_password_it_only_serves_its_own_pages_on_loopback(workspace, http):
    with dashboard(workspace) as (url, process):
        assert "default-src 'self'" in http.get(url).headers["Content-Security-Policy"]
        listening = [c for c in psutil.Process(process.pid).net_connections() if not c.raddr]
        assert [c.laddr.ip for c in listening] == ["127.0.0.1"]
        assert http.get(url, headers={"Host": "elsewhere.invalid"}).status_code == 403
        assert open_stream(url, Origin=url)
        # Refused before Streamlit sees it, which would look up this machine's public address.
        with pytest.raises(InvalidStatus):
            open_stream(url, Origin="http://elsewhere.invalid")
        if sys.platform != "win32":
            process.send_signal(signal.SIGTERM)
            assert process.wait(30) == 0


def test_a_password_guards_pages_uploads_and_downloads(workspace, http):
    with dashboard(workspace, CITELOOM_APP_PASSWORD="made up") as (url, _):
        assert http.get(f"{url}/_stcore/health").status_code == 200
        for method, path in [
            ("GET", ""),
            ("GET", "media/a.csv"),
            ("PUT", "_stcore/upload_file/a/b"),
        ]:
            assert http.request(method, f"{url}/{path}").status_code == 401
        for wrong in ("", "made"):
            assert http.post(url, data={"password": wrong}).status_code == 401
        with pytest.raises(InvalidStatus):
            open_stream(url)

        assert http.post(url, data={"password": "made up"}).status_code == 200
        assert open_stream(url, Cookie="; ".join(map("=".join, http.cookies.items())))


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


def test_an_upload_cannot_choose_its_path_or_replace_another(tmp_path):
    names = ["../../a.csv", "..", "/b/c.ris", "C:\\d.bib", "-w", "é" * 300 + ".csv", "same", "same"]
    files = [(name, str(number).encode()) for number, name in enumerate(names)]
    paths = uploads.save(tmp_path, files)
    assert {path.resolve().parents[1] for path in paths} == {tmp_path / "uploads"}
    assert [path.read_bytes() for path in paths] == [content for _, content in files]


def test_one_job_at_a_time_and_stopping_ends_its_process(graph, workspace):
    endless = ["query", "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN max(b)"]
    job_process.start(workspace, "Counting", endless, ["status"])
    job = job_process.latest(workspace)
    with pytest.raises(BusyError, match="Counting"):
        job_process.start(workspace, "Another", ["status"])
    while not job.process:
        pass
    job_process.stop(workspace)
    assert job.process.poll() is not None
    while job.running:
        pass
    assert (job.stopped, job.reports) == (True, [])
    job_process.dismiss(workspace)
    assert job_process.latest(workspace) is None
