"""Background processes, the same on Linux, macOS and Windows."""

import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil


def spawn(command: Sequence[str], log: Path, folder: Path) -> subprocess.Popen[bytes]:
    """Start a process that outlives this one, its terminal and its Ctrl-C."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=flags,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # Leaves no zombie.
    return process


def find(program: str, is_wanted: Callable[[str], bool]) -> psutil.Process | None:
    """The live process of a program that has a wanted argument. A pid file could go stale."""
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if program in process.name().lower() and any(map(is_wanted, process.cmdline())):
                return process
    return None


def is_alive(process: psutil.Process) -> bool:
    try:
        # A killed process is a zombie at once, but holds its files until its last thread ends.
        ended = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
        return process.is_running() and not ended
    except psutil.NoSuchProcess:
        return False
