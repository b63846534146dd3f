"""Decides whether a user's Cypher only reads the graph.

A READ session refuses writes, but it still fetches URLs, ends transactions and runs procedures.
So the plan is checked, and the text too: the plan leaves out subqueries inside expressions.
"""

import re
from typing import Any, NoReturn

from ...core.advice import Step, advice
from ...core.errors import CiteloomError

PROCEDURES = (
    "db.index.fulltext.queryNodes",
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
    "dbms.components",
)
_LISTED = {name.lower() for name in PROCEDURES}
# Cypher's own functions with a dot in their names. A plugin's function could run any query.
_BUILT_IN = re.compile(
    r"((local)?(date|time|datetime)|duration|point|coll|vector\.similarity)\.\w+"
)
_HARMLESS_COMMANDS = ("ShowIndexes", "ShowConstraints", "ShowFunctions", "ShowProcedures")
_COMMANDS = ("Show", "Terminate", "Transaction", "Administration", "LoadCSV")

_QUOTED = re.compile(
    r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|//[^\r\n]*|/\*.*?\*/|`(?P<name>[^`]*)`""", re.DOTALL
)
_SPACES = re.compile(r"[\s\u180e]+")
_CALL = re.compile(r"(?<![\w.])([\w.]+)\(")


def check_text(text: str) -> None:
    """Refuse LOAD CSV, and any procedure or plugin function that is not listed."""
    # Neo4j decodes these before it parses, so one could spell a keyword or end a string.
    if escape := re.search(r"\\u+[0-9a-f]{4}", text, re.IGNORECASE):
        raise CiteloomError(
            f"The query has the escape {escape[0]}. Write the character itself, "
            "or pass the text as a parameter."
        )
    code = _QUOTED.sub(lambda part: f" {part['name'] or ''} ", text)
    code = _SPACES.sub(" ", code).replace("..", ",").lower()
    if "load csv" in code:
        _refuse("uses LOAD CSV")
    for name in _CALL.findall(re.sub(r" ?([.(]) ?", r"\1", code)):
        if "." in name and not _BUILT_IN.fullmatch(name):
            _check_procedure(name)


def check_plan(query_type: str | None, plan: dict[str, Any] | None) -> None:
    """Refuse all but a plain read, from what EXPLAIN reports."""
    if query_type != "r" or not plan:
        _refuse("changes the graph" if query_type in ("w", "rw") else "administers the database")
    operator = plan["operatorType"].split("@")[0]
    if operator == "ProcedureCall":
        _check_procedure(plan["args"]["Details"].split("(")[0])
    elif operator.startswith(_COMMANDS) and operator not in _HARMLESS_COMMANDS:
        _refuse(f"administers the database ({operator})")
    for child in plan.get("children", []):
        check_plan(query_type, child)


def _check_procedure(name: str) -> None:
    if name.lower() not in _LISTED:
        _refuse(f"calls {name}, which is not one of {', '.join(PROCEDURES)}")


def _refuse(reason: str) -> NoReturn:
    raise CiteloomError(
        f"Queries here are read-only, and this one {reason}. "
        f"Run it in a Neo4j client of your own. {advice(Step.CONNECT)}"
    )
