"""Constraints, indexes and the version of what is stored."""

import hashlib
from typing import LiteralString, cast

from ..core.errors import CiteloomError
from ..cypher import FOLDER, query_text
from .connection import Graph

SCHEMA_VERSION = 2
"""The format of what is stored. jobs/migration/ brings older workspaces up to it."""


def ensure_schema(graph: Graph) -> None:
    """Refuse data from a newer citeloom. Create the indexes unless this set is there already."""
    stored = graph.one("workspace/read") or {}
    check_version(stored.get("schema_version") or 1, f"The database at {graph.address.uri}")
    names = sorted(path.stem for path in (FOLDER / "schema").glob("*.cypher"))
    statements = [query_text(f"schema/{name}") for name in names]
    digest = hashlib.sha256("".join(statements).encode()).hexdigest()
    if stored.get("indexes") == digest:
        return
    with graph.session() as session:
        session.execute_write(
            lambda tx: [tx.run(cast(LiteralString, text)).consume() for text in statements]
        )
    graph.read("workspace/await_indexes")
    graph.write("workspace/create", version=SCHEMA_VERSION, indexes=digest)


def needs_migration(graph: Graph) -> bool:
    stored = graph.read("workspace/read")[0]
    return stored["schema_version"] < SCHEMA_VERSION or bool(stored["migrating"])


def begin_migration(graph: Graph) -> None:
    """The version rises first, so that an older citeloom refuses a half-migrated workspace."""
    graph.write("migration/set_version", version=SCHEMA_VERSION, migrating=True)


def end_migration(graph: Graph) -> None:
    graph.write("migration/set_version", version=SCHEMA_VERSION, migrating=None)


def check_version(version: int, what: str) -> None:
    if version > SCHEMA_VERSION:
        raise CiteloomError(
            f"{what} has schema version {version}, which is newer than this citeloom's "
            f"{SCHEMA_VERSION}. Upgrade citeloom to open it."
        )
