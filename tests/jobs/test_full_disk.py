"""A workspace on a small disk that fills up. FULL_DISKS=30 runs the long version."""

import os
import shutil
import subprocess
import sys

import pytest
from interruptions import Trials
from small_field import write_field

from citeloom.graph.server import disk, maintenance, processes
from citeloom.graph.server.disk import MEGABYTE, DiskFullError
from citeloom.graph.server.local import LocalServer
from citeloom.graph.status import counts
from citeloom.graph.workspace import connect
from citeloom.jobs.papers.load import load

FULL_DISKS = int(os.environ.get("FULL_DISKS", 2))


class SmallDisk:
    def __init__(self, folder):
        self.folder, self._filler = folder, folder / "filler"

    def fill(self, leaving=0):
        with self._filler.open("wb") as file:
            while (excess := shutil.disk_usage(self.folder).free - leaving) > 0:
                try:
                    os.posix_fallocate(file.fileno(), self._filler.stat().st_size, excess)
                except OSError:  # Neo4j took some of it meanwhile.
                    continue

    def free(self):
        self._filler.unlink(missing_ok=True)


@pytest.fixture(scope="module")
def small_disk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small-disk")
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs to mount a small tmpfs, which takes Linux and root")
    yield SmallDisk(folder)
    LocalServer(folder / "workspace").stop()
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(scope="module")
def trials(small_disk, tmp_path_factory):
    return Trials(small_disk.folder / "workspace", tmp_path_factory.mktemp("files"))


@pytest.fixture(autouse=True)
def freed_afterwards(small_disk):
    yield
    small_disk.free()


@pytest.mark.parametrize("free", [6 * MEGABYTE, disk.JOB_RESERVE + MEGABYTE])
def test_a_load_that_will_not_fit_changes_nothing(trials, small_disk, tmp_path, free):
    files = write_field(tmp_path, subjects=["ships"], numbers=range(3000))
    with connect(trials.workspace) as graph:
        before = counts(graph)
        small_disk.fill(leaving=free)
        with pytest.raises(DiskFullError, match="too full"):
            load(graph, files)
        small_disk.free()
        load(graph, [])  # It would finish a load that had begun.
        assert counts(graph) == before


def test_a_server_that_failed_under_another_client_is_restarted(trials, small_disk):
    with connect(trials.workspace) as graph:
        before, failed = counts(graph), trials.server.process()
        small_disk.fill(leaving=disk.SERVER_RESERVE + MEGABYTE)
        watchdog = _suspend_watchdog(failed)
        with pytest.raises(Exception, match="transaction"), graph._driver.session() as session:
            session.run("CREATE (:Big {data: $data})", data=os.urandom(9 * MEGABYTE)).consume()
    small_disk.free()
    with connect(trials.workspace) as graph:
        assert counts(graph) == before
    watchdog.resume()
    assert trials.server.process() != failed


def _suspend_watchdog(server):
    """It would kill the failed server before the next command meets it."""
    watchdog = processes.find("python", lambda argument: argument == f"--neo4j-pid={server.pid}")
    watchdog.suspend()
    return watchdog


def test_a_disk_that_fills_at_any_moment_loses_nothing(trials, small_disk):
    stopped = failed = 0

    def fill(_job, go_on):
        # With nothing left, the write that is under way fails inside Neo4j.
        small_disk.fill(0 if stopped % 3 < 2 else trials.rng.randrange(disk.JOB_RESERVE))
        go_on()

    def free(outcome):
        nonlocal failed
        assert outcome.done or "disk" in outcome.message
        failed += "Neo4j failed" in outcome.message
        if stopped % 5 == 4:
            maintenance.stop(trials.workspace)
        small_disk.free()

    for _ in range(3 * FULL_DISKS):
        stopped += not trials.run(fill, free).done
        if stopped == FULL_DISKS:
            break
    assert stopped == FULL_DISKS
    print(f"A full disk stopped {stopped} jobs. In {failed} of them Neo4j itself had failed.")
