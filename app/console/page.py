"""Cypher: the library of queries, and a console that only reads."""

from functools import lru_cache, partial

import pandas as pd
import streamlit as st

from ...core.errors import CiteloomError
from ...core.plurals import count
from ...cypher.query_library import LibraryQuery, Parameter, library
from ...exports.tables import flat
from ...graph.console.running import QueryResult
from ...jobs.query import pasteable, query
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import card, heading, note, preformatted, show, tabs, tag, title
from ..widgets.pieces import topic_option

SHOWN_ROWS = 1000
FIRST_QUERY = "topics"
STARTER = """\
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
RETURN p.id AS paper, p.title AS title, c.topic AS topic
LIMIT 100"""

Values = tuple[tuple[str, str], ...]


def draw(workspace: WorkspaceView) -> None:
    title("Cypher", "Ask the graph your own questions. Nothing here can change it.")
    if tabs("tab", {"library": "Query library", "console": "Console"}) == "library":
        _library(workspace)
    else:
        _console(workspace)


def _library(workspace: WorkspaceView) -> None:
    entry = library()[urls.choice("query", [FIRST_QUERY, *library()])]
    left, right = st.columns([4, 8])
    with left, card("library"):
        st.selectbox(
            "Query",
            list(library()),
            format_func=lambda name: name.replace("_", " ").capitalize(),
            **urls.bound("query", entry.name, resets=[p.name for p in entry.parameters]),
        )
        show(tag("p", "", entry.description))
        values = tuple((p.name, _parameter(workspace, p)) for p in entry.parameters)
    with right:
        if missing := [p for p in entry.parameters if p.required and not dict(values)[p.name]]:
            return note(f"Give {missing[0].description}.")
        if _result(workspace, entry.name, values, entry.name):
            _source(workspace, entry, values)


def _parameter(workspace: WorkspaceView, parameter: Parameter) -> str:
    name = parameter.name
    label = parameter.description[0].upper() + parameter.description[1:]
    if name.endswith("topic") and workspace.topics:
        topics = list(map(str, sorted(workspace.topics)))
        options = ["", *topics] if parameter.default is None else topics
        usual = [str(parameter.default)] if str(parameter.default) in options else []
        return st.selectbox(
            label,
            options,
            format_func=lambda topic: topic_option(workspace, int(topic)) if topic else "Any",
            **urls.bound(name, urls.choice(name, usual + options)),
        )
    usual = "" if parameter.default is None else str(parameter.default)
    st.text_input(label, placeholder=usual, **urls.bound(name, urls.text(name)))
    return urls.text(name).strip()


def _source(workspace: WorkspaceView, entry: LibraryQuery, values: Values) -> None:
    text = pasteable(entry.name, dict(values), workspace.graph)
    with card("source"):
        show(heading("Its Cypher"), preformatted(text))
        if st.button("Edit in the console"):
            st.session_state["statement"] = st.session_state["asked"] = text
            urls.go("cypher", tab="console")


def _console(workspace: WorkspaceView) -> None:
    st.session_state.setdefault("statement", STARTER)
    with card("console"), st.form("console", border=False):
        text = st.text_area(
            "Cypher",
            key="statement",
            height=170,
            persist_state="session",
            label_visibility="collapsed",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.form_submit_button("Run the query", type="primary"):
                st.session_state["asked"] = text
                _run.cache_clear()
            show(tag("p", "hint", "Or press Ctrl+Enter. The library's queries show the schema."))
    if asked := st.session_state.get("asked", "").strip():
        _result(workspace, asked, (), "query")


@lru_cache(maxsize=16)
def _run(workspace: WorkspaceView, text: str, values: Values) -> QueryResult:
    return query(workspace.graph, text, dict(values), max_rows=SHOWN_ROWS)


def _result(workspace: WorkspaceView, text: str, values: Values, name: str) -> bool:
    try:
        with st.spinner("Running..."):
            result = _run(workspace, text, values)
    except CiteloomError as error:
        message, _, place = str(error).partition("\n")
        show(tag("p", "note bad", message), preformatted(place) if place else "")
        return False
    with card("result"):
        rows = count(len(result.rows), "row")
        show(heading(f"The first {rows}", "A download has all.") if result.cut else heading(rows))
        if result.rows:
            st.dataframe(_frame(result), hide_index=True, placeholder="", alt="The query's rows")
            with st.container(horizontal=True):
                every_row = partial(query, workspace.graph, text, dict(values))
                downloads.buttons(name, result.columns, lambda: every_row().rows)
    return True


def _frame(result: QueryResult) -> pd.DataFrame:
    """Arrow needs one type a column, so a column of mixed values becomes text."""
    cells = [[flat(value) for value in row.values()] for row in result.rows]
    frame = pd.DataFrame(cells, columns=result.columns, dtype=object).convert_dtypes()
    return frame.astype({name: "string" for name in frame if frame[name].dtype == object})
