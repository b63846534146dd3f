"""Runs long jobs in processes of their own, one at a time for each workspace.

Streamlit's sessions are threads, and numba aborts when two threads enter its parallel code.
"""

import pickle
import subprocess
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from ...core.errors import BusyError
from ...core.progress import Progress, Remark
from ...graph.connection import Graph
from ..data.view import WorkspaceView
from . import worker
from .worker import Failure, Success

T = TypeVar("T")

STOP_SECONDS = 10
DIED = "Its process ended unexpectedly. The machine may have run out of memory."

_jobs: dict[Path, "Job"] = {}
_lock = threading.Lock()


@dataclass(frozen=True)
class Task(Generic[T]):
    """A job that a page can start."""

    title: str
    work: Callable[[Graph], T]
    """A function of `jobs`, or a `partial` of one. It and its result must pickle."""
    report: Callable[[WorkspaceView, T], None] | None = None
    """Draws the result."""


@dataclass
class Job:
    """A task that was started, and what its process has sent so far."""

    task: Task[Any]
    process: subprocess.Popen[bytes]
    started: float = field(default_factory=time.monotonic)
    stages: dict[str, Progress] = field(default_factory=dict)
    """By name, in the order in which they last advanced."""
    remarks: list[Remark] = field(default_factory=list)
    outcome: Success | Failure | None = None
    """None while it runs, and if it was stopped."""
    running: bool = True
    stopped: bool = False

    @property
    def has_problems(self) -> bool:
        return isinstance(self.outcome, Failure) or any(r.is_warning for r in self.remarks)

    def receive(self, message: worker.Message) -> None:
        match message:
            case Progress(stage=name):
                # Pages read the stages from other threads, so the dict is replaced, not changed.
                earlier = {other: at for other, at in self.stages.items() if other != name}
                self.stages = earlier | {name: message}
            case Remark():
                self.remarks.append(message)
            case Success() | Failure():
                self.outcome = message


def latest(folder: Path) -> Job | None:
    """The running job, or the last one until it is dismissed. Every browser tab sees the same."""
    return _jobs.get(folder)


def is_busy(folder: Path) -> bool:
    return folder in _jobs and _jobs[folder].running


def start(folder: Path, task: Task[Any]) -> None:
    request = pickle.dumps((folder, task.work))
    with _lock:
        if is_busy(folder):
            title = _jobs[folder].task.title
            raise BusyError(f"{title} is still going on. Wait for it, or stop it.")
        process = subprocess.Popen(worker.COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        job = _jobs[folder] = Job(task, process)
    threading.Thread(target=_follow, args=(job, request), daemon=True).start()


def stop(folder: Path) -> None:
    """Safe at any moment: a job's writes are transactions, and a run is published last."""
    job = _jobs.get(folder)
    if job and job.running:
        job.stopped = True
        job.process.terminate()
        try:
            job.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            job.process.kill()


def stop_all() -> None:
    for folder in list(_jobs):
        stop(folder)


def dismiss(folder: Path) -> None:
    with _lock:
        if not is_busy(folder):
            _jobs.pop(folder, None)


def _follow(job: Job, request: bytes) -> None:
    try:
        with job.process as process:
            assert process.stdin and process.stdout
            process.stdin.write(request)
            process.stdin.close()
            for message in worker.read_messages(process.stdout):
                job.receive(message)
    except BrokenPipeError:
        pass  # It ended before it had read its work.
    finally:
        if job.outcome is None and not job.stopped:
            job.outcome = Failure(DIED)
        job.running = False
