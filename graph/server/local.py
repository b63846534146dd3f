"""Starts, shares and stops a workspace's own Neo4j."""

import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from ...core.errors import BusyError, DatabaseUnavailableError
from ...core.progress import stage
from . import processes
from .home import ServerHome

START_SECONDS = 600  # Recovery after a kill replays the transaction log.
STOP_SECONDS = 120


class LocalServer:
    """Its locks are the operating system's, so they end with the process that holds them."""

    def __init__(self, workspace: Path) -> None:
        self.home = ServerHome(workspace)
        self.lock = FileLock(self.home.folder / "start.lock")
        self._maintenance_lock = FileLock(self.home.folder / "maintenance.lock")

    def process(self) -> psutil.Process | None:
        return processes.find("java", self.home.argument)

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
                _end(process, STOP_SECONDS)
            return process is not None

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
                "Run the command again when it has finished."
            ) from None

    def _join(self) -> psutil.Process | None:
        """The running server, unless it turns out to be on its way down."""
        process = self.process()
        if process and not self.home.password_file.exists():
            _end(process, 0)  # It serves a deleted workspace that had this path.
        return process if process and self._wait_until_ready(process) else None

    def _launch(self) -> psutil.Process:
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
        raise self._failure("stopped while starting")

    def _wait_until_ready(self, process: psutil.Process) -> bool:
        deadline = time.monotonic() + START_SECONDS
        while processes.is_alive(process):
            with suppress(OSError):
                socket.create_connection(("127.0.0.1", self.home.port), timeout=1).close()
                return True
            if time.monotonic() > deadline:
                raise self._failure(f"did not answer within {START_SECONDS} s")
            time.sleep(0.05)
        return False

    def _ensure_watchdog(self, process: psutil.Process) -> None:
        argument = f"--neo4j-pid={process.pid}"
        if not processes.find("python", argument):
            workspace = self.home.folder.parent
            command = [sys.executable, "-Pm", f"{__package__}.watchdog", argument, str(workspace)]
            processes.spawn(command, self.home.folder / "watchdog.log", self.home.folder)

    def _failure(self, what: str) -> DatabaseUnavailableError:
        return DatabaseUnavailableError(
            f"Neo4j {what}. Its reasons are in {self.home.console_log} "
            f"and {self.home.folder / 'logs'}."
        )


def _end(process: psutil.Process, patience: float) -> None:
    """Windows has no gentle signal, but Neo4j recovers from its log at the next start."""
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        if patience:
            process.terminate()
        while processes.is_alive(process):
            if time.monotonic() >= deadline:
                process.kill()
            time.sleep(0.05)
