"""A connection to a Dask cluster whose workers run the same citeloom as this process."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from .advice import Wording, current_wording, use_wording
from .code_hash import code_hash
from .errors import CiteloomError
from .pipeline import in_order
from .progress import log

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # How long the cluster may be without a worker before the user is told.
SENT_CODE = ("clustering", "core", "cypher", "graph", "jobs", "loaders")
LIBRARIES = ("numpy", "scipy", "pyarrow", "msgspec", "onnxruntime", "distributed")


class DaskWorkers:
    """A task carries its data, or says which page of Neo4j to read. So no disk is shared."""

    def __init__(self, address: str) -> None:
        try:
            import dask.config
            import distributed
        except ImportError:
            raise CiteloomError(
                "Dask is not installed. Install citeloom with its `dask` extra."
            ) from None
        self._address, self._is_stuck = address, False
        try:
            # Or else the client keeps its last thousand messages, with the arrays in them.
            with dask.config.set({"distributed.admin.low-level-log-length": 0}):
                self._client: Any = distributed.Client(
                    address, timeout=CONNECT_SECONDS, set_as_default=False
                )
        except (OSError, ValueError) as error:
            raise CiteloomError(
                f"No Dask scheduler answers at {address!r}. Give an address such as "
                "tcp://127.0.0.1:8786, which `dask scheduler` prints."
            ) from error
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._client.close()

    def map(
        self,
        work: Callable[..., Result],
        items: Iterable[Item],
        *shared: Any,
        at_once: int = 0,
    ) -> Iterator[Result]:
        """`work(item, *shared)` for each item. `shared` is sent once, not with every item."""
        from distributed import KilledWorker

        # The result of a task, unlike scattered data, is made again if its worker dies.
        job = self._submit(_opened, _Parcel((work, shared, current_wording())))
        expected, ahead = _versions(), 2 * sum(self._client.nthreads().values()) + 1

        def submit(item: Item) -> Any:
            return _Awaited(self._submit(_run, job, _Parcel(item), _Parcel(expected)), self._look)

        try:
            yield from in_order(submit, items, min(at_once or ahead, ahead))
        except KilledWorker as error:
            raise CiteloomError(
                f"One task ended several Dask workers of {self._address} in turn. They probably "
                "have too little memory: see their logs."
            ) from error

    def _submit(self, *task: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # Nothing a user can change.
            return self._client.submit(*task, pure=False)

    def _look(self) -> None:
        """Dask waits for ever for a worker, so say when there is none. It can be added later."""
        is_stuck = not self._client.run_on_scheduler(_count_running)
        if is_stuck and not self._is_stuck:
            log.warning(
                "Every Dask worker of %s has left, or has paused for lack of memory. "
                "Start another, and this job carries on.",
                self._address,
            )
        self._is_stuck = is_stuck

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise CiteloomError(
                f"The Dask cluster at {self._address} has no workers. "
                f"Start some with `dask worker {self._address}`."
            ) from None
        try:
            found = [
                self._client.run_on_scheduler(_versions),
                *self._client.run(_versions).values(),
            ]
        except ImportError as error:
            raise CiteloomError(
                f"The Dask cluster at {self._address} cannot run citeloom ({error}). Install this "
                "version of citeloom for its scheduler and on every worker."
            ) from error
        for theirs in found:
            _check_versions(_versions(), theirs)


class _Awaited:
    """A future that calls `look` while its result is slow to come."""

    def __init__(self, future: Any, look: Callable[[], None]) -> None:
        self._future, self._look = future, look

    def result(self) -> Any:
        while not self._future.done():
            with suppress(TimeoutError):
                return self._future.result(timeout=WORKER_SECONDS)
            self._look()
        return self._future.result()


class _Parcel:
    """Keeps Dask from searching a large argument for tasks, and from rebuilding its parts."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _count_running(dask_scheduler: Any) -> int:
    return len(dask_scheduler.running)


def _opened(parcel: _Parcel) -> Any:
    return parcel.content


def _run(job: tuple[Callable[..., Any], tuple, Wording], item: _Parcel, expected: _Parcel) -> Any:
    work, shared, wording = job
    _check_versions(expected.content, _versions())  # This worker may have joined since the start.

    def call() -> Any:
        use_wording(wording)
        threadpool_limits(1)  # As in a local run. More threads would round sums differently.
        return work(item.content, *shared)

    # Dask's profiler keeps hold of the frames of its own thread. A view in such a frame stops
    # Neo4j's driver from growing its buffer, which then raises BufferError now and then.
    with ThreadPoolExecutor(1) as unprofiled:
        return unprofiled.submit(call).result()


@cache
def _versions() -> dict[str, str]:
    """Of all that can change a result. citeloom's own is a hash of its code."""
    own = {"Python": "{}.{}".format(*sys.version_info), "citeloom": code_hash(SENT_CODE)}
    return own | {name: version(name) for name in LIBRARIES}


def _check_versions(ours: dict[str, str], theirs: dict[str, str]) -> None:
    if differences := [
        f"{name} {theirs.get(name)} where this machine has {own}"
        for name, own in ours.items()
        if theirs.get(name) != own
    ]:
        raise CiteloomError(
            f"The Dask cluster has {', and '.join(differences)}. Install the same versions for "
            "its scheduler and on every worker."
        )
