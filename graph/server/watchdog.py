"""The small process that stops a workspace's Neo4j once nobody uses it."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from . import disk, processes
from .class_archive import make_archive
from .local import LocalServer

IDLE_MINUTES = 30
POLL_SECONDS = 2
QUIET_SECONDS = 10


def watch(server: LocalServer, process: psutil.Process, idle_seconds: float) -> None:
    """Return when the server has ended. A job's open connection counts as a client."""
    home = server.home
    while processes.is_alive(process):
        if not home.folder.exists():
            process.kill()  # The workspace was deleted; a clean stop would write into it again.
        elif disk.is_nearly_full(home.folder) and server.kill_if_failed():
            return  # Left running, it would get a clean stop when the machine shuts down.
        elif home.keep_running_file.exists() or _has_clients(process):
            home.last_used_file.touch()
        elif _unused_for(home.last_used_file) > idle_seconds:
            with server.lock:
                if _unused_for(home.last_used_file) > idle_seconds:
                    server.stop()
        elif _unused_for(home.last_used_file) > QUIET_SECONDS:
            make_archive(home.folder)
        time.sleep(POLL_SECONDS)


def _has_clients(process: psutil.Process) -> bool:
    return any(connection.raddr for connection in process.net_connections("tcp"))


def _unused_for(marker: Path) -> float:
    return time.time() - marker.stat().st_mtime if marker.exists() else 0


if __name__ == "__main__":
    pid = int(sys.argv[1].partition("=")[2])
    minutes = float(os.environ.get("CITELOOM_IDLE_MINUTES") or IDLE_MINUTES)
    with suppress(psutil.NoSuchProcess):
        watch(LocalServer(Path(sys.argv[2])), psutil.Process(pid), minutes * 60)
