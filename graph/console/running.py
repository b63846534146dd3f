"""Runs a user's Cypher: read-only, within a time limit, and into plain values."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, LiteralString, cast

import neo4j
from neo4j.exceptions import ClientError
from neo4j.graph import Entity, Path, Relationship

from ...core.advice import option
from ...core.errors import CiteloomError
from ..connection import Graph, Row
from .read_only import check_plan, check_text

INTERNAL = ("digest", "link_digest")
PLAN_COLUMNS = {"EXPLAIN": ["operator", "details", "estimated_rows"]}
PLAN_COLUMNS["PROFILE"] = [*PLAN_COLUMNS["EXPLAIN"], "rows", "db_hits"]

# The keyword may follow comments and options, as in `CYPHER 5 runtime=slotted PROFILE`.
_ASKS_FOR_PLAN = re.compile(
    r"((?:\s|//[^\r\n]*+|/\*.*?\*/|CYPHER\b|\d++|\w++\s*=\s*\w++)*+)(EXPLAIN|PROFILE)\b",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class QueryResult:
    columns: list[str]
    rows: list[Row]
    """Each maps the columns to values that JSON can hold."""
    cut: bool
    """Whether the query has more rows than were asked for."""


def run_read_only(
    graph: Graph, text: str, parameters: Mapping[str, Any], seconds: float, max_rows: int | None
) -> QueryResult:
    """The rows of a query or, if it starts with EXPLAIN or PROFILE, the steps of its plan."""
    check_text(text)
    asked = _ASKS_FOR_PLAN.match(text)
    plain_text = asked[1] + text[asked.end() :] if asked else text
    with graph.session(default_access_mode=neo4j.READ_ACCESS) as session:
        try:
            with session.begin_transaction(timeout=seconds) as tx:
                explained = tx.run(cast(LiteralString, f"EXPLAIN\n{plain_text}"), dict(parameters))
                summary = explained.consume()
                check_plan(summary.query_type, summary.plan)
                result = tx.run(cast(LiteralString, text), dict(parameters))
                columns = PLAN_COLUMNS[asked[2].upper()] if asked else list(result.keys())
                records = _plan_rows(result, len(columns)) if asked else iter(result)
                rows = [
                    dict(zip(columns, map(_plain, record), strict=True))
                    for record in islice(records, max_rows)
                ]
                cut = next(records, None) is not None
                tx.rollback()
        except ClientError as error:
            raise CiteloomError(_explanation(error, seconds)) from error
        except OverflowError as error:
            raise CiteloomError(f"A parameter is too large for Neo4j: {error}.") from error
    return QueryResult(columns, rows, cut)


def _plan_rows(result: neo4j.Result, width: int) -> Iterator[tuple[Any, ...]]:
    """One row an operator, from the last to run. Dots show which operator feeds which."""
    for _ in result:  # A profile is known only once every row has been produced.
        pass
    summary = result.consume()
    waiting = [(0, summary.profile or summary.plan or {})]
    while waiting:
        depth, step = waiting.pop()
        name, facts = step["operatorType"].split("@")[0], step["args"]
        estimate = round(facts.get("EstimatedRows", 0))
        measured = facts.get("Rows"), facts.get("DbHits")
        yield (". " * depth + name, facts.get("Details", ""), estimate, *measured)[:width]
        waiting += [(depth + 1, child) for child in reversed(step.get("children", []))]


def _explanation(error: ClientError, seconds: float) -> str:
    if "TimedOut" in (error.code or ""):
        return (
            f"The query was stopped at its time limit of {seconds:g} s. "
            f"Narrow it, or allow more time with {option('timeout', 'SECONDS')}."
        )
    if "ParameterMissing" in (error.code or ""):
        return f"{error.message}. Give each one a value in {option('parameters')}."
    # The numbers count the EXPLAIN line. The quoted line below them still shows the place.
    message = re.sub(r" \(line \d+, column \d+ \(offset: \d+\)\)", "", error.message or "")
    return f"Neo4j cannot run the query: {message}"


def _plain(value: Any) -> Any:
    """A node becomes its properties, and a path a list of nodes and relationships."""
    match value:
        case float() if not math.isfinite(value):
            return None
        case None | bool() | int() | float() | str():
            return value
        case Relationship():
            return {"type": value.type} | _plain(dict(value))
        case Entity():
            return {name: _plain(item) for name, item in value.items() if name not in INTERNAL}
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(part for step in steps for part in step)])
        case dict():
            return {name: _plain(item) for name, item in value.items()}
        case bytes() | bytearray():
            return value.hex()
        case _ if hasattr(value, "iso_format"):
            return value.iso_format()
        case list() | tuple():
            return [_plain(item) for item in value]
    return str(value)
