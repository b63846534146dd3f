"""Keeps Python and the database busy at the same time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Protocol, TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")
Outcome = TypeVar("Outcome", covariant=True)


class Future(Protocol[Outcome]):
    def result(self) -> Outcome: ...


def by_weight(items: np.ndarray, weights: np.ndarray, limit: int) -> list[np.ndarray]:
    """Cut items into batches that weigh about `limit`. Items index `weights`."""
    batch = np.cumsum(weights[items]) // limit
    return np.split(items, np.flatnonzero(np.diff(batch)) + 1) if len(items) else []


def pipelined(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int = 1
) -> Iterator[Result]:
    """`map` on other threads, while the caller makes the next item and uses the last result."""
    with ThreadPoolExecutor(threads) as pool:
        yield from in_order(partial(pool.submit, work), items, threads)


def in_order(
    submit: Callable[[Item], Future[Result]], items: Iterable[Item], ahead: int
) -> Iterator[Result]:
    """The items' results. Unlike an executor's `map`, it holds at most `ahead` at a time."""
    pending: deque[Future[Result]] = deque()
    for item in items:
        done = [pending.popleft().result()] if len(pending) == ahead else []
        pending.append(submit(item))
        yield from done
    while pending:
        yield pending.popleft().result()


def write_ahead(
    batches: Iterable[np.ndarray],
    prepare: Callable[[np.ndarray], Item],
    write: Callable[[np.ndarray, Item], None],
    advance: Callable[[int], None],
    threads: int = 1,
) -> None:
    """Prepare each batch while the ones before it are written."""

    def work(job: tuple[np.ndarray, Item]) -> int:
        write(*job)
        return len(job[0])

    for written in pipelined(work, ((batch, prepare(batch)) for batch in batches), threads):
        advance(written)
