"""Runs a job's heavy work on all cores, or on a Dask cluster. The result is the same anywhere.

A piece of work is `work(item, *shared)`. It may be given copies, so it returns all that it finds.
"""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from .advice import Wording, current_wording, use_wording
from .dask_workers import DaskWorkers
from .garbage import rarely_collecting
from .pipeline import in_order, pipelined

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = min(os.cpu_count() or 1, 8)
ALONE_SECONDS = 0.5  # Starting a process takes about twice this, so shorter work is done without.
IDLE_SECONDS = 40  # A process waits this long for more work.

_dask = ContextVar[DaskWorkers | None]("dask", default=None)


@contextmanager
def using_dask(address: str | None) -> Iterator[None]:
    """Send the block's heavy work to this scheduler, or else to the one that is configured."""
    address = os.environ.get("CITELOOM_DASK") if address is None else address
    if _dask.get() or not address:
        yield
        return
    with closing(DaskWorkers(address)) as workers:
        token = _dask.set(workers)
        try:
            yield
        finally:
            _dask.reset(token)


def is_on_dask() -> bool:
    return _dask.get() is not None


def in_threads(
    work: Callable[..., Result],
    items: Iterable[Item],
    *shared: Any,
    threads: int = 0,
    at_once: int = 0,
) -> Iterator[Result]:
    """For work on arrays or in the database, during which Python lets other threads run.

    It takes a thread a core, or else `threads`. With `at_once`, Dask has no more items than that.
    """
    if dask := _dask.get():
        return dask.map(work, items, *shared, at_once=at_once)
    return pipelined(lambda item: work(item, *shared), items, threads or CORES)


def in_own_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """For work that costs less than sending its data would. It never goes to Dask."""
    return pipelined(work, items, CORES)


def all_in_own_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The same for small results. A slow item does not hold up the ones after it."""
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(work, items))


def in_processes(
    work: Callable[..., Result], items: Iterable[Item], *shared: Any
) -> Iterator[Result]:
    """For work in pure Python. It starts in this process, and spreads once it proves long."""
    if dask := _dask.get():
        yield from dask.map(work, items, *shared)
        return
    remaining, started = iter(items), time.monotonic()
    may_spread = CORES > 1 and not multiprocessing.current_process().daemon  # It may start none.
    for item in remaining:
        yield work(item, *shared)
        if may_spread and time.monotonic() - started > ALONE_SECONDS:
            # Unlike multiprocessing, loky does not run the user's script again in each process.
            import loky

            pool = loky.get_reusable_executor(
                CORES, timeout=IDLE_SECONDS, initializer=_leave_ctrl_c_to_the_parent
            )
            submit = partial(pool.submit, _worded, current_wording(), work, shared)
            yield from in_order(submit, remaining, ahead=CORES + 1)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _worded(wording: Wording, work: Callable[..., Result], shared: tuple, item: Any) -> Result:
    use_wording(wording)
    with rarely_collecting():
        return work(item, *shared)
