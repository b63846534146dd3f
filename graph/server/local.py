"""Starts, shares and stops a workspace's own Neo4j."""

import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import LiteralString, cast

import psutil
from filelock import FileLock, Timeout

from ...core.errors import BusyError, DatabaseUnavailableError
from ...core.progress import stage
from ...cypher import query_text
from . import disk, processes
from .home import USER, ServerHome

START_SECONDS = 600  # Recovery after a kill replays the transaction log.
STOP_SECONDS = 120
PROBE_SECONDS = 20


class LocalServer:
    """One workspace's server. Its file locks end with the process that holds them."""

    def __init__(self, workspace: Path) -> None:
        self.home = ServerHome(workspace)
        self.lock = FileLock(self.home.folder / "start.lock")
        self._maintenance_lock = FileLock(self.home.folder / "maintenance.lock")

    def process(self) -> psutil.Process | None:
        return processes.find("java", self.home.is_named_by)

    def start(self, *, keep_running: bool = False) -> None:
        """Return once the server answers, whoever started it."""
        self.home.create()
        self._refuse_during_maintenance()
        with self.lock:
            process = self._join() or self._launch()
            self.home.last_used_file.touch()
            if keep_running:
                self.home.keep_running_file.touch()
            self._ensure_watchdog(process)

    def stop(self) -> bool:
        """Stop the server. False if it was not running."""
        if not self.home.folder.exists():
            return False
        with self.lock:
            process = self.process()
            if process:
                # A clean stop writes to the transaction log, and after a failed write that can
                # corrupt it. A killed server recovers from the log at its next start.
                safe = not (disk.is_nearly_full(self.home.folder) or self._has_failed())
                _end(process, STOP_SECONDS if safe else 0)
            return process is not None

    def kill_if_failed(self) -> bool:
        """Neo4j refuses all work once a write to its disk has failed. True if it was killed."""
        with self.lock:
            process = self.process()
            if not (process and self._has_failed()):
                return False
            _end(process, 0)
            return True

    def failure(self, what: str) -> DatabaseUnavailableError:
        """The error for a server that broke down, which names the disk if that is the cause."""
        folder = self.home.folder
        if disk.is_nearly_full(folder):
            return DatabaseUnavailableError(
                f"Neo4j {what}, because the disk that holds {folder} is full. Free some space "
                "and try again. Finished work is kept."
            )
        return DatabaseUnavailableError(
            f"Neo4j {what}. Its reasons are in {self.home.console_log} and {folder / 'logs'}. "
            "Check that the disk has room, and try again. If the database is damaged, "
            "`citeloom db restore FILE --force` replaces it with a backup."
        )

    @contextmanager
    def held_stopped(self) -> Iterator[None]:
        """Stop the server, and let no other process start it until the block ends."""
        self.home.create()
        with self._maintenance_lock, self.lock:
            self.stop()
            yield

    def _refuse_during_maintenance(self) -> None:
        try:
            with self._maintenance_lock.acquire(timeout=2):
                pass
        except Timeout:
            raise BusyError(
                f"A backup or restore is working on {self.home.folder.parent}. "
                "Try again when it has finished."
            ) from None

    def _has_failed(self) -> bool:
        """Whether the server answers, but cannot run the simplest query."""
        import neo4j  # The watchdog stays small until it needs the driver.
        from neo4j import exceptions

        try:
            sign_in = (USER, self.home.password)
            with (
                neo4j.GraphDatabase.driver(
                    self.home.uri,
                    auth=sign_in,
                    connection_acquisition_timeout=PROBE_SECONDS,
                    notifications_min_severity="OFF",
                ) as driver,
                driver.session() as session,
            ):
                session.run(cast(LiteralString, query_text("lease/read"))).consume()
        except (exceptions.DatabaseError, exceptions.DatabaseUnavailable):
            return True
        except (exceptions.GqlError, OSError):
            return False
        return False

    def _join(self) -> psutil.Process | None:
        """The running server, unless it turns out to be on its way down."""
        process = self.process()
        if process and not self.home.password_file.exists():
            _end(process, 0)  # It serves a deleted workspace that had this path.
        return process if process and self._wait_until_ready(process) else None

    def _launch(self) -> psutil.Process:
        disk.require_free(self.home.folder, disk.SERVER_RESERVE)
        command = self.home.server_command()
        self.home.keep_running_file.unlink(missing_ok=True)
        self.home.last_used_file.touch()
        with stage("Starting Neo4j"):
            child = processes.spawn(command, self.home.console_log, self.home.folder)
            with suppress(psutil.NoSuchProcess):
                process = psutil.Process(child.pid)
                self._ensure_watchdog(process)
                if self._wait_until_ready(process):
                    return process
        raise self.failure("stopped while starting")

    def _wait_until_ready(self, process: psutil.Process) -> bool:
        deadline = time.monotonic() + START_SECONDS
        while processes.is_alive(process):
            with suppress(OSError):
                socket.create_connection(("127.0.0.1", self.home.port), timeout=1).close()
                return True
            if time.monotonic() > deadline:
                raise self.failure(f"did not answer within {START_SECONDS} s")
            time.sleep(0.05)
        return False

    def _ensure_watchdog(self, process: psutil.Process) -> None:
        argument = f"--neo4j-pid={process.pid}"
        if not processes.find("python", lambda given: given == argument):
            workspace = self.home.folder.parent
            command = [sys.executable, "-Pm", f"{__package__}.watchdog", argument, str(workspace)]
            processes.spawn(command, self.home.folder / "watchdog.log", self.home.folder)


def _end(process: psutil.Process, patience: float) -> None:
    """Ask a server to stop, and kill it after `patience` seconds. Windows can only kill it."""
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        if patience:
            process.terminate()
        while processes.is_alive(process):
            if time.monotonic() >= deadline:
                process.kill()
            time.sleep(0.05)
