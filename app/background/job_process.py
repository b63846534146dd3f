"""Long jobs, run as citeloom commands in processes of their own. One at a time a workspace."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

from ...core.errors import BusyError

Command = Sequence[str]

STOP_SECONDS = 10
OUTPUT = {"PYTHONIOENCODING": "utf-8", "CITELOOM_TABS": "1"}

_jobs: dict[Path, "Job"] = {}
_lock = threading.Lock()


@dataclass
class Job:
    title: str
    progress: list[str] = field(default_factory=list)
    """What the commands wrote to standard error, a line each."""
    reports: list[str] = field(default_factory=list)
    """What each wrote to standard output."""
    started: float = field(default_factory=time.monotonic)
    running: bool = True
    failed: bool = False
    stopped: bool = False
    process: subprocess.Popen[str] | None = None


def latest(folder: Path) -> Job | None:
    """The running job, or the last one until it is dismissed. Every browser tab sees the same."""
    return _jobs.get(folder)


def is_busy(folder: Path) -> bool:
    return folder in _jobs and _jobs[folder].running


def start(folder: Path, title: str, *commands: Command) -> None:
    """Run the commands in turn, up to the first that fails."""
    with _lock:
        if is_busy(folder):
            raise BusyError(f"{_jobs[folder].title} is still going on. Wait for it, or stop it.")
        job = _jobs[folder] = Job(title)
    threading.Thread(target=_run_all, args=(job, folder, commands), daemon=True).start()


def stop(folder: Path) -> None:
    """Safe at any moment: a job's writes are transactions, and a run is published last."""
    with _lock:
        job = _jobs.get(folder)
        if not (job and job.running):
            return
        job.stopped = True
    if process := job.process:
        process.terminate()
        try:
            process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()


def stop_all() -> None:
    for folder in list(_jobs):
        stop(folder)


def dismiss(folder: Path) -> None:
    with _lock:
        if not is_busy(folder):
            _jobs.pop(folder, None)


def _run_all(job: Job, folder: Path, commands: Sequence[Command]) -> None:
    try:
        job.failed = not all(_run(job, folder, command) for command in commands)
    except OSError as error:
        job.progress.append(f"Error: {error}")
        job.failed = True
    finally:
        job.running = False


def _run(job: Job, folder: Path, command: Command) -> bool:
    with TemporaryFile("w+", encoding="utf-8", errors="replace") as output:
        with _lock:
            if job.stopped:
                return False
            job.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "citeloom.cli", *command],
                env=os.environ | OUTPUT | {"CITELOOM_WORKSPACE": str(folder)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        with job.process as process:
            for line in process.stderr or ():
                if line.strip():
                    job.progress.append(line.rstrip())
        output.seek(0)
        if report := output.read().strip("\n"):
            job.reports.append(report)
        return process.returncode == 0
