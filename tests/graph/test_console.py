import csv
import json

import pytest
from known_graph import create_known_graph

from citeloom.core.errors import CiteloomError
from citeloom.graph.console.read_only import check_text
from citeloom.jobs.query import query


@pytest.mark.parametrize(
    "text",
    [
        "CREATE (:Paper {id: 'new'})",
        "MATCH (p:Paper) SET p.title = 'changed' RETURN p",
        "MATCH (p:Paper) DETACH DELETE p",
        "CREATE INDEX extra FOR (p:Paper) ON (p.title)",
        "SHOW USERS",
        "SHOW SETTINGS",
        "SHOW TRANSACTIONS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL db.stats.collect('QUERIES')",
        "CALL db.ping",
        "CALL `db` . /* gap */ `ping` ()",
        "CALL () { RETURN 1 AS x } IN TRANSACTIONS RETURN x",
        "RETURN [x IN [1] | COLLECT { CALL db.ping() YIELD success RETURN success }]",
        "RETURN [1, 2][0..plugin.run('x')]",
        "LOAD CSV FROM $file AS row RETURN row",
        "RETURN '//' AS a, [x IN [1] | COLLECT { load/**/csv FROM $file AS row RETURN row }]",
    ],
)
def test_only_reads_are_allowed(graph, cypher, tmp_path, text):
    cypher("CREATE (:Paper {id: 'a', title: 'A'})")
    file = tmp_path / "rows.csv"
    file.write_text("a,b\n")
    with pytest.raises(CiteloomError, match="read-only"):
        query(graph, text, {"file": file.as_uri()})
    assert cypher("MATCH (p:Paper) RETURN p.id, p.title") == [("a", "A")]


def test_an_escape_cannot_hide_a_keyword():
    with pytest.raises(CiteloomError, match="escape"):
        check_text(r"\u004cOAD CSV FROM $file AS row RETURN row")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("RETURN 'LOAD CSV, it\\'s db.ping()' // CREATE (n)", "LOAD CSV, it's db.ping()"),
        ("WITH 1 AS i RETURN [1, 2, 3][i..size('ab')];", [2]),
        ("RETURN date.truncate('year', date('2020-05-05'))", "2020-01-01"),
        ("RETURN {d: duration('P1D'), n: 0.0 / 0.0}", {"d": "P1D", "n": None}),
        ("CALL db.labels() YIELD label WHERE label = 'Citeloom' RETURN label", "Citeloom"),
        ("SHOW CONSTRAINTS YIELD name WHERE name = 'paper_id'", "paper_id"),
    ],
)
def test_harmless_queries_give_plain_values(graph, text, value):
    assert [list(row.values()) for row in query(graph, text).rows] == [[value]]


def test_the_time_limit_stops_a_query(graph):
    endless = "UNWIND range(1, 1000000) AS x UNWIND range(1, 1000000) AS y RETURN count(*)"
    with pytest.raises(CiteloomError, match=r"time limit of 0\.2 s"):
        query(graph, endless, timeout=0.2)


def test_nodes_and_paths_print_as_json(cli, cypher):
    create_known_graph(cypher)
    text = "MATCH path = (:Paper {id: $id})-[:CITES]->({year: $year}) RETURN path"
    [row] = json.loads(cli("query", text, "-p", "id=b", "-p", "year=2018", "--json").stdout)
    paper = {"id": "b", "title": "B", "year": 2019, "authors": ["Ada"], "venue": "Hive"}
    assert row["path"][:2] == [paper, {"type": "CITES"}]


def test_only_the_screen_cuts_rows(cli):
    text = "UNWIND range(1, 2500) AS n RETURN -n AS n, '=1+1' AS title"
    screen = cli("query", text)
    assert "-100 " in screen.stdout and "-101" not in screen.stdout
    assert "first 100 rows" in screen.stderr
    assert len(json.loads(cli("query", text, "--json").stdout)) == 2500
    rows = list(csv.reader(cli("query", text, "--csv").stdout.splitlines()))
    assert len(rows) == 2501 and rows[:2] == [["n", "title"], ["-1", "'=1+1"]]


def test_the_command_lists_and_shows_the_library(cli):
    assert "top_authors" in cli("query").stdout
    assert "{topic: 7}" in cli("query", "members", "--show", "-p", "topic=7").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["RETRUN 1"], '"RETRUN 1"'),
        (["RETURN $x"], "--param"),
        (["RETURN 1", "-p", "x"], "NAME=VALUE"),
        (["RETURN 1", "--json", "--csv"], "Choose one"),
        (["RETURN 1", "--timeout", "0"], "--timeout is 0"),
        (["RETURN $x", "-p", f"x={10**30}"], "too large"),
    ],
)
def test_mistakes_get_one_message(cli, arguments, message):
    result = cli("query", *arguments)
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr


def test_explain_and_profile_give_the_plan(graph):
    text = "UNWIND range(1, 7) AS n RETURN n"
    explained = query(graph, f"// How would it run?\nexplain {text}")
    assert explained.columns == ["operator", "details", "estimated_rows"]
    assert [row["operator"] for row in explained.rows] == ["ProduceResults", ". Unwind"]
    profiled = query(graph, f"CYPHER runtime=slotted PROFILE {text}", max_rows=1)
    assert (profiled.rows[0]["rows"], profiled.cut) == (7, True)
    with pytest.raises(CiteloomError, match="read-only"):
        query(graph, "PROFILE CREATE (:Paper)")
