"""The process that does one job. Pickles go both ways: the work in, and messages out.

It imports no Streamlit, so that it starts quickly.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from ...core.advice import use_wording
from ...core.errors import CiteloomError
from ...core.progress import Progress, Remark, send_progress
from ...graph.connection import Graph
from ...jobs.opening import open_workspace
from ..advice import DASHBOARD

COMMAND = [sys.executable, "-P", "-c", f"from {__name__} import main; main()"]


@dataclass(frozen=True)
class Success:
    result: Any


@dataclass(frozen=True)
class Failure:
    message: str


Message = Progress | Remark | Success | Failure


def main() -> None:
    messages = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a library prints is no message.
    sending = threading.Lock()

    def send(message: Message) -> None:
        with sending:
            messages.write(pickle.dumps(message))
            messages.flush()

    use_wording(DASHBOARD)
    send_progress(send)
    # A job that is stopped gives up its lease, and its other processes end.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        send(_outcome(*pickle.load(sys.stdin.buffer)))


def read_messages(stream: IO[bytes]) -> Iterator[Message]:
    """What a worker sends, until it ends or is killed in the middle of a message."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(stream)


def _outcome(folder: Path, work: Callable[[Graph], Any]) -> Success | Failure:
    try:
        with open_workspace(folder, finish_load=False) as graph:
            return Success(work(graph))
    except (CiteloomError, OSError) as error:
        return Failure(str(error))
    except Exception:
        traceback.print_exc()
        return Failure("This is a fault in citeloom. The dashboard's terminal shows the cause.")
