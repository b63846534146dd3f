"""A server that the settings name. The tests' own server stands in for it, by its address alone."""

import json

import pytest
from empty import empty
from openalex import serving, work
from small_field import write_field

from citeloom.graph.ownership import our_labels
from citeloom.graph.workspace import configured_address, connect, keep_apart

# What other people's nodes tend to have.
FOREIGN = "{id: 'theirs', name: 'Theirs', url: 'https://example.org', foreign: true}"
FOREIGN_NODES = """
MATCH (n {foreign: true}) RETURN labels(n), properties(n), COUNT { (n)--() } ORDER BY labels(n)
"""
SCHEMA = "SHOW INDEXES YIELD name, type, owningConstraint WHERE type <> 'LOOKUP'"


@pytest.fixture
def outside(cli, graph, tmp_path, monkeypatch):
    """A workspace folder that must never get a server."""
    for name in ("uri", "user", "password"):
        monkeypatch.setenv(f"CITELOOM_NEO4J_{name.upper()}", getattr(graph.address, name))
    monkeypatch.setenv("CITELOOM_WORKSPACE", str(tmp_path / "outside"))
    yield tmp_path / "outside"
    assert not (tmp_path / "outside" / "neo4j-home").exists()


def test_every_job_runs_on_it_and_leaves_other_nodes_alone(cli, cypher, outside, tmp_path):
    files = write_field(tmp_path / "field")
    more = write_field(tmp_path / "more", numbers=range(40, 45))
    write_field(tmp_path / "watched", subjects=["ships"])
    (tmp_path / "synonyms.txt").write_text("label\treplace by\nCoauthor1, B.\tCoauthor2, B.\n")
    for label in ("Page", "Reference", "Source", "Author", "Venue", "Keyword", "Country", "Movie"):
        cypher(f"CREATE (:{label} {FOREIGN})")
    foreign = cypher(FOREIGN_NODES)
    works = [work(n, f"Wasps and their nests, part {n}", cites=[n + 1]) for n in (1, 2)]
    with serving([*works, work(3, "Hornets", doi="10.5555/3")]):
        for command in [
            ("load", *files),
            ("cluster", "--clusters", 3),
            ("topics", "rename", 1, "Mine"),
            ("topics", "pin", "bees-1", 1),
            ("load", *more),
            ("assign",),
            ("evaluate",),
            ("similar", "bees-1"),
            ("thesaurus", tmp_path / "synonyms.txt"),
            ("fetch", "wasps"),
            ("enrich",),
            ("expand",),
            ("suggestions", "accept", "W3"),
            ("update", "--watch", tmp_path / "watched"),
            ("runs", "compare"),
            ("runs", "restore", 1),
            ("runs", "prune", "--keep", 1),
            ("stats", "authors"),
            ("query", "topics"),
            ("export", tmp_path / "papers.csv"),
            ("remove", *more, "bees-2", "openalex:wasps"),
        ]:
            result = cli(*command)
            assert result.exit_code == 0, (command, result.stderr)
    facts = json.loads(cli("status", "--json").stdout)
    assert (facts["papers"], facts["database"]) == (160, "neo4j")
    assert cypher(FOREIGN_NODES) == foreign


@pytest.mark.parametrize("label", ["Topic", "Run", "Search", "Cluster"])
def test_a_node_that_could_be_taken_for_ours_is_refused_even_later(cli, cypher, outside, label):
    cypher(f"CREATE (:{label} {FOREIGN})")
    result = cli("status")
    assert (result.exit_code, label in result.stderr) == (1, True)


def test_a_clashing_database_is_refused_before_anything_is_installed(cli, graph, cypher, outside):
    for name, _, constraint in cypher(SCHEMA):
        cypher(f"DROP {'CONSTRAINT' if constraint else 'INDEX'} {name}")
    cypher("MATCH (w:Citeloom) DELETE w")
    cypher(f"CREATE (:Page {FOREIGN}), (:Reference {FOREIGN}), (:Movie {FOREIGN})")
    result = cli("load", *write_field(outside))
    assert (result.exit_code, "Page, Reference." in result.stderr) == (1, True)
    assert (cypher(SCHEMA), cypher("MATCH (n) RETURN count(n)")) == ([], [(3,)])

    cypher("MATCH (n:Page|Reference) DELETE n")
    with connect(outside):
        assert cypher("MATCH (n:Movie) RETURN count(n)") == [(1,)]
    empty(graph)


def test_the_labels_are_read_from_the_queries():
    assert {"Paper", "Page", "Source", "Current", "Author"} <= our_labels()
    assert not any(label.isupper() for label in our_labels())


def test_a_workspace_that_is_kept_apart_ignores_the_settings(outside, tmp_path):
    assert configured_address(outside)
    assert configured_address(keep_apart(tmp_path / "demo")) is None
