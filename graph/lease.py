"""One writing job at a time, across machines, through a lease in the database."""

import os
import socket
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from ..core.errors import BusyError, CiteloomError
from .connection import Graph, Row, Transaction

HEARTBEAT_SECONDS = 10  # cypher/lease/renew.cypher gives the lease 60 s.

_threads: dict[str, int] = {}
"""By token, the thread of each lease that this process holds or is asking for."""


@contextmanager
def writing(graph: Graph, job: str) -> Iterator[None]:
    """Hold the lease, or raise BusyError. Jobs take it through `jobs.writing`."""
    if holds_lease(graph):
        yield
        return
    token = uuid.uuid4().hex
    finished = threading.Event()
    _threads[token] = threading.get_ident()
    try:
        graph.transaction(lambda tx: _take(tx, token, job))
        graph.lease_token = token
        threading.Thread(target=_keep_alive, args=(graph, token, finished), daemon=True).start()
        yield
    finally:
        finished.set()
        del _threads[token]
        if graph.lease_token == token:
            graph.lease_token = None
            with suppress(CiteloomError):  # With the server gone, the lease runs out instead.
                graph.write("lease/release", token=token)


def holds_lease(graph: Graph) -> bool:
    """Whether this thread is inside `writing`."""
    return _threads.get(graph.lease_token or "") == threading.get_ident()


def running_job(graph: Graph) -> Row | None:
    """The job that is writing now: its `job`, `host`, `pid` and `since`."""
    holder = graph.one("lease/read")
    return holder if holder and _is_live(holder) else None


def busy(holder: Row) -> BusyError:
    return BusyError(
        f"Another job is writing to this workspace: {holder['job']} (process {holder['pid']} on "
        f"{holder['host']}, since {holder['since']}). Try again when it has finished."
    )


def _take(tx: Transaction, token: str, job: str) -> None:
    tx.run("lease/lock")
    for holder in tx.run("lease/read"):
        if holder["token"] != token and _is_live(holder):
            raise busy(holder)
    me = {"host": socket.gethostname(), "pid": os.getpid(), "born": psutil.Process().create_time()}
    tx.run("lease/take", token=token, job=job, **me)
    tx.run("lease/renew", token=token)


def _is_live(holder: Row) -> bool:
    """On this machine a job's process can be checked, so a dead job blocks nobody."""
    if holder["expired"]:
        return False
    if holder["host"] != socket.gethostname():
        return True
    if holder["pid"] == os.getpid():
        return holder["token"] in _threads
    try:
        process = psutil.Process(holder["pid"])
        same = abs(process.create_time() - holder["born"]) < 2  # Process ids are reused.
        return same and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _keep_alive(graph: Graph, token: str, finished: threading.Event) -> None:
    while not finished.wait(HEARTBEAT_SECONDS):
        with suppress(CiteloomError):  # The job meets the same error at its next write.
            graph.write("lease/renew", token=token)
