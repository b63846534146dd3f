"""Progress and remarks. Silent until an interface calls `show_progress` or `send_progress`."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import partial

log = logging.getLogger("citeloom")

Advance = Callable[[int], None]


@dataclass(frozen=True)
class Progress:
    """How far a long step has come."""

    stage: str
    done: int = 0
    total: int | None = None


@dataclass(frozen=True)
class Remark:
    """A message that a job logged."""

    text: str
    is_warning: bool


def stage(name: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Report a long step. Yields `advance(amount)`, to call as parts of `total` are done."""
    return _report_stage(name, total)


def show_progress() -> None:
    """Send notes, warnings and stages to standard error."""
    _log_to(logging.StreamHandler())


def send_progress(send: Callable[[Progress | Remark], None]) -> None:
    """Hand notes, warnings and stages to `send`, which any thread may call."""
    global _report_stage
    _report_stage = partial(_sent_stage, send)
    _log_to(_RemarkSender(send))


def _log_to(handler: logging.Handler) -> None:
    log.handlers = [handler]
    log.setLevel(logging.INFO)
    log.propagate = False


class _RemarkSender(logging.Handler):
    def __init__(self, send: Callable[[Remark], None]) -> None:
        super().__init__()
        self._send = send

    def emit(self, record: logging.LogRecord) -> None:
        self._send(Remark(record.getMessage(), record.levelno >= logging.WARNING))


@contextmanager
def _sent_stage(
    send: Callable[[Progress], None], name: str, total: int | None
) -> Iterator[Advance]:
    progress = Progress(name, 0, total)

    def advance(amount: int) -> None:
        nonlocal progress
        progress = replace(progress, done=progress.done + amount)
        send(progress)

    send(progress)
    yield advance


@contextmanager
def _logged_stage(name: str, total: int | None) -> Iterator[Advance]:
    """A bar on a terminal, and else one line."""
    if not (log.isEnabledFor(logging.INFO) and sys.stderr.isatty()):
        log.info("%s...", name)
        yield lambda amount: None
        return

    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(name, total=total)
        yield lambda amount: bar.advance(task, amount)


_report_stage: Callable[[str, int | None], AbstractContextManager[Advance]] = _logged_stage
