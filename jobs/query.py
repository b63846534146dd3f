"""Runs a library query by name, or any Cypher that only reads."""

import json
import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from ..core.advice import Step, advice, option
from ..core.errors import CiteloomError
from ..cypher.query_library import LibraryQuery, Parameter, library
from ..graph.connection import Graph
from ..graph.console.running import QueryResult, run_read_only
from ..graph.papers.cited_works import find_cited_work
from ..graph.papers.identifiers import find_paper, resolve_id
from ..graph.runs.reading import require_run
from ..graph.runs.topics import list_topics

TIME_LIMIT = 60.0
MAX_TIME_LIMIT = 86_400


def query(
    graph: Graph,
    text_or_name: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    timeout: float = TIME_LIMIT,
    max_rows: int | None = None,
) -> QueryResult:
    """Every row, or the first `max_rows`. A library query takes its numbers as text too."""
    if not 0 < timeout <= MAX_TIME_LIMIT:
        raise CiteloomError(
            f"{option('timeout')} is {timeout:g}; give above 0, up to {MAX_TIME_LIMIT} s."
        )
    text, values = text_or_name, parameters or {}
    if is_name(text_or_name):
        entry = library_query(text_or_name)
        text, values = entry.text, _checked(graph, entry, _values(entry, values))
    return run_read_only(graph, text, values, timeout, max_rows)


def is_name(text_or_name: str) -> bool:
    """No Cypher statement is a single word."""
    return re.fullmatch(r"[\w.-]*", text_or_name.strip()) is not None


def library_query(name: str) -> LibraryQuery:
    key = name.strip().lower().replace("-", "_").removesuffix(".cypher")
    if key not in library():
        close = "".join(f" Did you mean {match}?" for match in get_close_matches(key, library(), 1))
        raise CiteloomError(
            f"The library has no query {name!r}.{close} {advice(Step.LIST_QUERIES)}"
        )
    return library()[key]


def pasteable(
    name: str, parameters: Mapping[str, Any] | None = None, graph: Graph | None = None
) -> str:
    """A library query with its values written in, which any Neo4j client runs as it is.

    With a `graph`, a DOI or a former id is written as the id that the query needs.
    """
    entry = library_query(name)
    values = _values(entry, parameters or {})
    if graph and "paper" in values:
        values["paper"] = _paper_or_cited_work(graph, entry, values["paper"])
    lines = [line for line in entry.text.splitlines() if not line.startswith("// $")]
    return re.sub(
        r"\$(\w+)", lambda m: json.dumps(values[m[1]], ensure_ascii=False), "\n".join(lines)
    )


def _values(entry: LibraryQuery, given: Mapping[str, Any]) -> dict[str, Any]:
    names = [parameter.name for parameter in entry.parameters]
    if unknown := [name for name in given if name not in names]:
        raise CiteloomError(
            f"{entry.name} has no parameter {unknown[0]!r}. It takes {', '.join(names) or 'none'}."
        )
    return {p.name: _value(entry, p, given.get(p.name)) for p in entry.parameters}


def _value(entry: LibraryQuery, parameter: Parameter, given: Any) -> Any:
    text = "" if given is None else str(given).strip()
    if not text and parameter.required:
        raise CiteloomError(
            f"{entry.name} needs {parameter.description}. "
            f"Add {option('parameters', parameter.name + '=VALUE')}."
        )
    if parameter.kind == "text":
        return text or parameter.default
    if text in ("", "null"):
        return parameter.default
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise CiteloomError(f"The parameter {parameter.name} is {text!r}. Give a whole number.")
    return int(text)


def _paper_or_cited_work(graph: Graph, entry: LibraryQuery, name: str) -> str:
    """The paper's id or, for a work that is only cited, its key."""
    key = None if find_paper(graph, name) else find_cited_work(graph, name)
    if key and ":Reference" not in entry.text:
        raise CiteloomError(
            f"{name!r} is cited but not loaded, so {entry.name} cannot know what it cites. "
            "The queries cited_together and neighbourhood take it."
        )
    return key or resolve_id(graph, name)


def _checked(graph: Graph, entry: LibraryQuery, values: dict[str, Any]) -> dict[str, Any]:
    """Name a missing paper, topic or run, which would otherwise look like an empty answer."""
    if "paper" in values:
        return values | {"paper": _paper_or_cited_work(graph, entry, values["paper"])}
    topics = {value for name, value in values.items() if name.endswith("topic")} - {None}
    if topics or re.search(r"^ *MATCH .*:Current", entry.text, re.MULTILINE):
        require_run(graph, values.get("run"))
    ended_too = ":Current" not in entry.text
    known = {row["topic"] for row in list_topics(graph) if ended_too or not row["ended"]}
    if unknown := topics - known:
        raise CiteloomError(
            f"The current run has no topic {min(unknown)}. {advice(Step.LIST_TOPICS)}"
        )
    return values
