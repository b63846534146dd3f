"""A connection to a Dask cluster whose workers run the same citeloom as this process."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import version
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from .advice import Wording, current_wording, use_wording
from .code_hash import code_hash
from .errors import CiteloomError
from .pipeline import in_order

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # How long the cluster may take to get its first worker.
SENT_CODE = ("clustering", "core", "cypher", "graph", "jobs", "loaders")
LIBRARIES = ("numpy", "scipy", "pyarrow", "msgspec", "onnxruntime", "distributed")


class DaskWorkers:
    """A task carries its data, or says which page of Neo4j to read. So no disk is shared."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise CiteloomError(
                "Dask is not installed. Install citeloom with its `dask` extra."
            ) from None
        self._address = address
        try:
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

        client = self._client
        # The result of a task, unlike scattered data, is made again if its worker dies.
        job = client.submit(_opened, _Parcel((work, shared, current_wording())), pure=False)
        expected = _versions()

        def submit(item: Item) -> Any:
            return client.submit(_run, job, _Parcel(item), _Parcel(expected), pure=False)

        try:
            yield from in_order(submit, items, at_once or 2 * sum(client.nthreads().values()) + 1)
        except KilledWorker as error:
            raise CiteloomError(
                f"One task ended several Dask workers of {self._address} in turn. They probably "
                "have too little memory: see their logs."
            ) from error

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


class _Parcel:
    """Keeps Dask from searching a large argument for tasks, and from rebuilding its parts."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _opened(parcel: _Parcel) -> Any:
    return parcel.content


def _run(job: tuple[Callable[..., Any], tuple, Wording], item: _Parcel, expected: _Parcel) -> Any:
    work, shared, wording = job
    _check_versions(expected.content, _versions())  # This worker may have joined since the start.
    use_wording(wording)
    threadpool_limits(1)  # As in a local run. More threads would round sums differently.
    return work(item.content, *shared)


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
