"""Time and peak memory: of a call, of a call in a new process, and of a command's stages."""

import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import psutil

T = TypeVar("T")


@dataclass
class Cost:
    seconds: float = 0
    gigabytes: float = 0
    """The peak of the Python process, or 0 where it was not watched."""
    stages: list[tuple[str, "Cost"]] = field(default_factory=list)

    def __str__(self) -> str:
        memory = f"{self.gigabytes:5.2f} GB" if self.gigabytes else ""
        return f"{self.seconds:8.2f} s {memory:8}"

    def against(self, other: "Cost") -> str:
        time, memory = self.seconds / other.seconds, self.gigabytes / other.gigabytes
        return f"{time:5.1f}× time, {memory:.1f}× memory"


def show(name: str, cost: Cost, remark: str = "") -> None:
    print(f"{name:<56}{cost} {remark}".rstrip(), flush=True)
    for stage, part in cost.stages:
        show(f"    {stage[:50]}", part)


def timed(work: Callable[[], object], repeats: int = 1) -> Cost:
    """The median time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return Cost(statistics.median(times))


@contextmanager
def watching(pid: int | None = None) -> Iterator[Cost]:
    """The cost of the block, to this process or to another."""
    cost, process, done = Cost(), psutil.Process(pid), threading.Event()

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while not done.wait(0.02):
                cost.gigabytes = max(cost.gigabytes, process.memory_info().rss / 1e9)

    threading.Thread(target=watch, daemon=True).start()
    started = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        done.set()


def in_new_process(work: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def command(workspace: Path, *arguments: object) -> Cost:
    """The cost of a citeloom command, and of each stage that it announces."""
    words = [sys.executable, "-m", "citeloom.cli", *map(str, arguments), "-w", str(workspace)]
    stages: list[tuple[str, Cost]] = []
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        line = b"Starting"
        while line:
            name = line.decode().strip().removesuffix("...")
            with watching(process.pid) as cost:
                line = process.stderr.readline()
            stages.append((name, cost))
    if process.returncode:
        raise SystemExit(f"`{' '.join(words)}` failed: {stages[-1][0]}")
    seconds, peak = sum(c.seconds for _, c in stages), max(c.gigabytes for _, c in stages)
    return Cost(seconds, peak, stages if len(stages) > 2 else [])
