"""The workspace's own Neo4j, through real processes. These tests share one server of their own."""

import hashlib
import http.server
import json
import os
import socket
import stat
import subprocess
import sys
import threading
import time
import zipfile
from functools import partial
from pathlib import Path

import pytest
from small_field import write_field

from citeloom.core.errors import BusyError, CiteloomError, DatabaseUnavailableError
from citeloom.graph.lease import writing
from citeloom.graph.server import class_archive, distribution, java, processes
from citeloom.graph.server.class_path import MANIFEST, class_path
from citeloom.graph.server.local import LocalServer
from citeloom.graph.server.maintenance import backup, restore
from citeloom.graph.status import counts
from citeloom.graph.workspace import connect
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.topics import rename_topic, topics


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "a field ü"
    yield folder
    LocalServer(folder).stop()


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_two_commands_at_once_share_one_private_server(folder):
    folder.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "citeloom.cli", "status", "--json", "-w", folder]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (json.loads(process.communicate()[0]) for process in both)
    assert first["uri"] == second["uri"]

    server = LocalServer(folder)
    listening = [c.laddr for c in server.process().net_connections() if c.status == "LISTEN"]
    assert [(a.ip.removeprefix("::ffff:"), a.port) for a in listening] == [
        ("127.0.0.1", server.home.port)
    ]
    assert server.home.password not in " ".join(server.process().cmdline()) + json.dumps(first)
    if os.name == "posix":
        assert stat.S_IMODE(server.home.password_file.stat().st_mode) == 0o600


def test_a_killed_server_comes_back_on_its_port_with_its_papers(folder, tmp_path):
    with connect(folder) as graph:
        load(graph, write_field(tmp_path))
        process = LocalServer(folder).process()
        process.kill()
        wait_for(lambda: not processes.is_alive(process))
        with pytest.raises(DatabaseUnavailableError, match="does not answer"):
            counts(graph)
    with connect(folder) as again:
        assert again.address == graph.address
        assert counts(again)["papers"] == 120


def test_it_leaves_a_taken_port_and_stops_only_when_unused(folder, monkeypatch):
    server = LocalServer(folder)
    server.start()
    server.stop()
    monkeypatch.setenv("CITELOOM_IDLE_MINUTES", "0.05")
    old_port = server.home.port
    with socket.create_server(("127.0.0.1", old_port)), connect(folder):
        assert server.home.port != old_port
        process = server.process()
        time.sleep(7)
        assert processes.is_alive(process)
    wait_for(lambda: not processes.is_alive(process))


def test_backup_and_restore_round_trip(folder, tmp_path):
    file, copy = tmp_path / "backup.zip", tmp_path / "copy"
    with connect(folder) as graph:
        load(graph, write_field(tmp_path))
        cluster(graph, clusters=3)
        rename_topic(graph, 1, "Mine")
        expected = counts(graph), topics(graph)
        with writing(graph, "cluster"), pytest.raises(BusyError, match="cluster"):
            backup(folder, file)
    backup(folder, file)
    with pytest.raises(CiteloomError, match="holds 120 papers"):
        restore(folder, file)

    with connect(folder) as graph:
        rename_topic(graph, 1, "Later")
    restore(folder, file, replace=True)
    restore(copy, file)
    for restored in (folder, copy):
        with connect(restored) as again:
            assert (counts(again), topics(again)) == expected
    assert LocalServer(folder).home.password == graph.address.password
    LocalServer(copy).stop()


def test_restore_replaces_a_database_that_cannot_start(folder, tmp_path):
    server, file = LocalServer(folder), tmp_path / "backup.zip"
    with connect(folder) as graph:
        load(graph, write_field(tmp_path))
    server.stop()
    backup(folder, file)
    for store in server.home.data.glob("databases/*/neostore"):
        store.write_bytes(b"damaged")
    with pytest.raises(CiteloomError, match="cannot be opened"):
        restore(folder, file)
    restore(folder, file, replace=True)
    with connect(folder) as graph:
        assert counts(graph)["papers"] == 120


def test_an_unfinished_restore_leaves_the_database_as_it_was(tmp_path):
    home, file = LocalServer(tmp_path).home, tmp_path / "backup.zip"
    home.data.mkdir(parents=True)
    (home.data / "mine").touch()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("citeloom.json", '{"schema_version": 1}')
        archive.writestr("databases/neo4j/neostore", "whole")
    file.write_bytes(file.read_bytes().replace(b"whole", b"holed"))
    with pytest.raises(CiteloomError, match="damaged"):
        restore(tmp_path, file, replace=True)
    assert list(home.folder.glob("data*")) == [home.data]

    home.data.rename(home.replaced_data)  # As if killed between the two renames.
    home.incoming_data.mkdir()
    home.settle_restore()
    assert list(home.folder.glob("data*/*")) == [home.data / "mine"]
    assert not home.incoming_data.exists()


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_server_is_known_under_another_spelling_of_its_folder(tmp_path):
    home = LocalServer(tmp_path / "data").home
    home.create()
    if not (tmp_path / "Data").exists():  # Where case does not count, it does already.
        (tmp_path / "Data").symlink_to("data")
    assert home.is_named_by(f"--home-dir={tmp_path}/Data/neo4j-home")
    assert not home.is_named_by(f"--home-dir={tmp_path}/other/neo4j-home")


def test_java_gets_a_path_in_its_code_page_or_the_user_gets_a_reason(monkeypatch):
    monkeypatch.setattr(java, "ARGUMENT_ENCODING", "cp1252")
    monkeypatch.setattr(java, "_short_name", lambda path: str(path).replace("Андрей", "5C31~1"))
    assert [java.java_path(Path(name)) for name in ("Zoë", "Андрей")] == ["Zoë", "5C31~1"]
    with pytest.raises(DatabaseUnavailableError, match="CITELOOM_CACHE_DIR"):
        java.java_path(Path("王"))


def test_a_bad_backup_changes_nothing(tmp_path):
    (tmp_path / "text.zip").write_text("not a backup")
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("citeloom.json", '{"schema_version": 99}')
    for name, message in (("text.zip", "no citeloom backup"), ("newer.zip", "version 99")):
        with pytest.raises(CiteloomError, match=message):
            restore(tmp_path / "new", tmp_path / name)
    assert not (tmp_path / "new").exists()


def test_nothing_starts_the_server_during_maintenance(tmp_path):
    with LocalServer(tmp_path).held_stopped(), pytest.raises(BusyError, match="backup or restore"):
        connect(tmp_path)


def test_jars_are_checked_and_a_download_resumes(tmp_path, monkeypatch):
    mirror = tmp_path / "mirror"
    mirror.mkdir()
    (mirror / "a.jar").write_bytes(b"a")
    (mirror / "b.jar").write_bytes(b"damaged")
    sums = [f"{hashlib.sha256(name.encode()).hexdigest()}  {name}.jar\n" for name in "ab"]
    (tmp_path / "jars.txt").write_text("".join(sums))
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=mirror)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("CITELOOM_MAVEN_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("CITELOOM_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setattr(distribution, "JAR_LIST", tmp_path / "jars.txt")
        monkeypatch.setattr(distribution, "RETRIES", 0)
        with pytest.raises(DatabaseUnavailableError, match=r"b\.jar"):
            distribution.jar_folder()
        (mirror / "a.jar").unlink()
        (mirror / "b.jar").write_bytes(b"b")
        jars = sorted(distribution.jar_folder().glob("*.jar"))
        server.shutdown()
    assert [jar.read_bytes() for jar in jars] == [b"a", b"b"]


def test_a_newer_schema_is_refused(cli, cypher):
    cypher("MATCH (w:Citeloom) SET w.schema_version = 99")
    result = cli("status")
    cypher("MATCH (w:Citeloom) SET w.schema_version = 1")
    assert result.exit_code == 1
    assert "version 99" in result.stderr


def test_an_existing_server_is_used_through_the_settings(field, cli, tmp_path, monkeypatch):
    for line in cli("db", "credentials").stdout.splitlines():
        monkeypatch.setenv(*line.split("=", 1))
    elsewhere = tmp_path / "unused"
    assert json.loads(cli("-w", elsewhere, "status", "--json").stdout)["papers"] == 120
    assert not elsewhere.exists()
    assert "does not run" in cli("db", "stop").stderr
    for name, value, message in (
        ("DATABASE", "absent", "absent"),
        ("PASSWORD", "wrong-password", "refused the password"),
        ("URI", "localhost", "no Neo4j address"),
    ):
        monkeypatch.setenv(f"CITELOOM_NEO4J_{name}", value)
        result = cli("status")
        assert (result.exit_code, message in result.stderr) == (1, True)


def test_the_classes_of_a_server_that_has_worked_are_archived(tmp_path, monkeypatch):
    monkeypatch.setattr(class_archive, "_archive", lambda: tmp_path / "classes.jsa")
    (tmp_path / class_archive.CLASS_LIST).write_text(f"java/lang/Object\n{'x' * 5000}\njava/la")
    class_archive.make_archive(tmp_path)
    assert "DumpLoadedClassList" in class_archive.archive_option()
    monkeypatch.setattr(class_archive, "ENOUGH_LINES", 2)
    class_archive.make_archive(tmp_path)
    options = ["-Xshare:on", class_archive.archive_option(), "-version"]
    started = subprocess.run([*java.java_command(), *options], capture_output=True)
    assert b"sharing" in started.stderr


def test_java_is_given_every_jar_and_no_signed_one():
    launcher = class_path()
    with zipfile.ZipFile(launcher) as jar:
        named = jar.read(MANIFEST).decode().replace("\n ", "").partition("Class-Path:")[2].split()
    downloaded = sorted(jar.name for jar in distribution.jar_folder().glob("*.jar"))
    assert [name.removeprefix("../") for name in named] == downloaded
    for name in named:
        with zipfile.ZipFile(launcher.parent / name) as jar:
            assert not [entry for entry in jar.namelist() if entry.endswith(".SF")], name
