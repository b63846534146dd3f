"""A connection to Neo4j: named queries, transactions, and driver errors in plain words."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, LiteralString, Self, TypeVar, cast

import neo4j
from neo4j import exceptions

from ..core.advice import Step, advice
from ..core.downloads import cache_folder
from ..core.errors import BusyError, CiteloomError, DatabaseUnavailableError
from ..core.pipeline import pipelined
from ..cypher import query_text
from .server import disk
from .server.local import LocalServer

Row = dict[str, Any]
T = TypeVar("T")

BATCH_ROWS = 10_000
PAGE_PAPERS = 5_000
READERS = 3  # While Python decodes one page, the server builds the next.
WRITERS = 2  # Only one transaction commits at a time, but the next can already do its work.
# How long a failed transaction is retried. A hosted server may be changing its leader, but a
# workspace's own server that does not answer is down until a command starts it.
RETRY_SECONDS = 30
OWN_SERVER_RETRY_SECONDS = 3
CHECK_SERVER = "Check that it is running, and that CITELOOM_NEO4J_URI is right."


@dataclass(frozen=True)
class Address:
    """Where a database is, and how to sign in."""

    uri: str
    user: str
    password: str = field(repr=False)
    database: str = "neo4j"
    """Empty for the user's home database."""


class Transaction:
    """Runs named queries that commit together or not at all."""

    def __init__(self, managed: neo4j.ManagedTransaction) -> None:
        self._managed = managed

    def run(self, query: str, /, **parameters: Any) -> list[Row]:
        result = self._managed.run(cast(LiteralString, query_text(query)), parameters)
        keys = result.keys()
        return [dict(zip(keys, record, strict=True)) for record in result]


class Graph:
    """The database of one workspace. Safe to share between threads."""

    def __init__(self, address: Address, server: LocalServer | None = None) -> None:
        """`server` is given when the address is that of the workspace's own server."""
        self.address = address
        self._server = server
        self.lease_token: str | None = None
        with self._plain_errors():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password),
                max_transaction_retry_time=OWN_SERVER_RETRY_SECONDS if server else RETRY_SECONDS,
                connection_timeout=10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    @property
    def cache_folder(self) -> Path:
        """For files that only save work on this database, and can be deleted at any time."""
        if self._server:
            return self._server.home.folder / "cache"
        name = f"{self.address.uri} {self.address.database}"
        return cache_folder() / "databases" / sha256(name.encode()).hexdigest()[:16]

    @property
    def own_workspace(self) -> Path | None:
        """The workspace's folder, if this is its own server."""
        return self._server.home.folder.parent if self._server else None

    @property
    def bookmarks(self) -> neo4j.api.BookmarkManager:
        """What a read waits for, so that in a Neo4j cluster it sees the writes before it."""
        return self._driver.execute_query_bookmark_manager

    def require_room(self, size: int) -> None:
        """Refuse a job that would write more bytes than the workspace's disk can spare.

        The disk of a configured server cannot be seen from here.
        """
        if self._server:
            disk.require_free(self._server.home.folder, size + disk.JOB_RESERVE)

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        with self.session() as session:
            return session.execute_read(lambda tx: Transaction(tx).run(query, **parameters))

    def one(self, query: str, /, **parameters: Any) -> Row | None:
        """The first row of a read, if there is one."""
        return next(iter(self.read(query, **parameters)), None)

    def read_pages(
        self,
        query: str,
        name: str,
        values: Iterable[Any],
        advance: Callable[[int], None] = lambda _: None,
        /,
        *,
        page: int = PAGE_PAPERS,
        **parameters: Any,
    ) -> Iterator[Row]:
        """The one row that a query gives for each page of `values`, which it knows by `name`."""

        def read(some: list[Any]) -> Row:
            row = self.read(query, **parameters, **{name: some})[0]
            advance(len(some))
            return row

        return pipelined(read, batches(values, page), READERS)

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: tx.run(query, **parameters))

    def write_batches(self, query: str, rows: Iterable[Any], /, **parameters: Any) -> None:
        """Run a query once for each batch of `$rows`, a transaction each."""
        for batch in batches(rows):
            self.write(query, rows=batch, **parameters)

    def write_until_done(self, query: str, /, **parameters: Any) -> None:
        """Repeat a query that changes up to `$limit` things and returns how many as `changed`."""
        while self.write(query, limit=BATCH_ROWS, **parameters)[0]["changed"]:
            pass

    def transaction(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` atomically. It may be retried, so it must only touch the database.

        During a job, it commits only while the job still holds the lease.
        """
        if self._server:
            reserve = disk.JOB_RESERVE if self.lease_token else disk.SERVER_RESERVE
            disk.require_free(self._server.home.folder, reserve)

        def fenced(managed: neo4j.ManagedTransaction) -> T:
            tx = Transaction(managed)
            result = work(tx)
            if self.lease_token and not tx.run("lease/renew", token=self.lease_token):
                raise BusyError(
                    "This job stalled and another one took over the workspace. "
                    "Run it again when that one has finished."
                )
            return result

        with self.session() as session:
            return session.execute_write(fenced)

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        """A driver session, for what named queries cannot do."""
        with (
            self._plain_errors(),
            self._driver.session(
                database=self.address.database or None,
                bookmark_manager=self.bookmarks,
                **options,
            ) as session,
        ):
            yield session

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        uri = self.address.uri
        try:
            yield
        except exceptions.AuthError as error:
            raise DatabaseUnavailableError(
                f"Neo4j at {uri} refused the password of user {self.address.user!r}. "
                "Check CITELOOM_NEO4J_USER and CITELOOM_NEO4J_PASSWORD. Under Docker Compose, "
                "Neo4j keeps the password of its first start, whatever .env says later."
            ) from error
        except exceptions.ConfigurationError as error:
            raise CiteloomError(
                f"{uri!r} is no Neo4j address. Set CITELOOM_NEO4J_URI to one such as "
                "bolt://localhost:7687."
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            if self._server and disk.is_nearly_full(self._server.home.folder):
                raise self._server.failure("stopped") from error
            remedy = advice(Step.RESTART) if self._server else CHECK_SERVER
            raise DatabaseUnavailableError(f"Neo4j at {uri} does not answer. {remedy}") from error
        except exceptions.Neo4jError as error:
            servers_fault = not isinstance(error, exceptions.ClientError)
            server = self._server if servers_fault else None
            # On a full disk, the watchdog may have killed it already.
            if server and (server.kill_if_failed() or disk.is_nearly_full(server.home.folder)):
                raise server.failure("failed") from error
            raise CiteloomError(f"Neo4j at {uri} reported: {error.message}") from error


def batches(rows: Iterable[T], size: int = BATCH_ROWS) -> Iterator[list[T]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch
