"""A workspace that citeloom 32a1f03 wrote opens whole. format_1.py says what it holds.

The backup needs a server of its own. Its graph is read once, and copied to the shared server
for each test.
"""

import logging

import pytest
from empty import empty
from invariants import faults, places
from made_up_exports import save, scopus
from small_field import write_field

from citeloom.core.errors import CiteloomError
from citeloom.graph.connection import Graph
from citeloom.graph.papers.identifiers import find_paper
from citeloom.graph.papers.openalex_searches import read_searches
from citeloom.graph.runs.reading import list_runs
from citeloom.graph.schema import needs_migration
from citeloom.graph.server.local import LocalServer
from citeloom.graph.server.maintenance import restore
from citeloom.graph.workspace import connect
from citeloom.jobs.opening import open_workspace
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove
from citeloom.jobs.papers.sources import list_sources, outdated_notes
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.topics import topics
from citeloom.jobs.update import update

from .format_1 import BACKUP, GERMAN, REMOVED, write_exports

PAPERS = "MATCH (p:Paper) RETURN p.id, p.title, p.abstract, p.year, p.authors, p.doi, p.label"
CITATIONS = "MATCH (a:Paper)-[:CITES]->(b) RETURN a.id, b.id"
PINS = "MATCH (p:Paper)-[:PINNED_TO]->(t) RETURN p.id, t.number"
NAMES = "MATCH (t:Topic) RETURN t.number, t.name, t.colour"
RUNS = "MATCH (r:Run) RETURN r.id, r.kept, r:Current, r.clusters"


def rows(graph, query):
    with graph.session() as session:
        return sorted(map(tuple, session.run(query).values()), key=str)


def picture(graph):
    return [rows(graph, query) for query in (PAPERS, CITATIONS, PINS, NAMES, RUNS)], places(graph)


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """The backup's nodes and relationships, and its picture before and after it was opened."""
    folder = tmp_path_factory.mktemp("format-1")
    restore(folder, BACKUP)
    try:
        with connect(folder) as graph:
            nodes = rows(graph, "MATCH (n) RETURN elementId(n), labels(n), properties(n)")
            links = rows(
                graph,
                "MATCH (a)-[r]->(b) RETURN elementId(a), elementId(b), type(r), properties(r)",
            )
            before = picture(graph)
        with open_workspace(folder) as graph:
            return nodes, links, before, picture(graph)
    finally:
        LocalServer(folder).stop()


@pytest.fixture
def reset(backup, graph, cypher, tmp_path):
    """Puts format 1 in the shared database, as if its files had been loaded from `exports`."""

    def copy():
        nodes, links, *_ = backup
        empty(graph)
        ids = dict(
            cypher(
                "UNWIND $nodes AS node CREATE (n:$(node[1])) SET n = node[2] "
                "RETURN node[0], elementId(n)",
                nodes=[node for node in nodes if "Citeloom" not in node[1]],
            )
        )
        cypher(
            "UNWIND $links AS link MATCH (a) WHERE elementId(a) = link[0] "
            "MATCH (b) WHERE elementId(b) = link[1] CREATE (a)-[r:$(link[2])]->(b) SET r = link[3]",
            links=[(ids[a], ids[b], *rest) for a, b, *rest in links],
        )
        [own] = [properties for _, labels, properties in nodes if "Citeloom" in labels]
        cypher("MATCH (w:Citeloom) SET w += $own", own=own)
        cypher(
            "MATCH (n:Source|Removal) SET n.path = replace(n.path, '/tmp/format-1', $folder)",
            folder=str(tmp_path),
        )

    return copy


@pytest.fixture
def migrated(reset, graph, workspace):
    reset()
    open_workspace(workspace).close()
    return graph


def test_the_backup_opens_whole(backup):
    (papers, *the_rest), placed = backup[2]
    (papers_after, *the_rest_after), placed_after = backup[3]
    # Format 1 had made two papers of one corrected record. The wrong one joins the other.
    [misdated] = [paper for paper in papers if paper[3] == 2021]
    corrected = [paper for paper in papers if paper[1] == misdated[1]]
    assert len(papers) == 130
    assert len(corrected) == 2
    assert papers_after == [paper for paper in papers if paper != misdated]
    assert the_rest_after == the_rest
    assert len(the_rest[1]) == 2
    assert placed_after == {id_: topic for id_, topic in placed.items() if id_ != misdated[0]}


def test_work_goes_on_from_where_it_was(migrated, tmp_path, backup):
    assert not (needs_migration(migrated) or faults(migrated))
    assert all(find_paper(migrated, paper[0]) for paper in backup[2][0][0])
    assert [search.name for search in read_searches(migrated)] == ["openalex:colony collapse"]
    assert len(list_runs(migrated)) == 2

    before = places(migrated)
    load(migrated, write_field(tmp_path / "new", ["stars"], range(40, 43)))
    assert assign(migrated).assigned == 3
    assert places(migrated)["stars-41"] == before["stars-1"]
    assert cluster(migrated, clusters=3).run["warm"]
    assert "Our own name" in [topic["name"] for topic in topics(migrated)]
    assert places(migrated)["stars-7"] == before["stars-7"]

    assert load(migrated, save(tmp_path, "next.csv", scopus([REMOVED]))).added == 0
    assert remove(migrated, "openalex:colony collapse").removed == 1
    assert not faults(migrated)


def test_files_are_read_again_or_named(reset, graph, workspace, tmp_path, caplog, cypher):
    exports = tmp_path / "exports"
    write_exports(exports)
    (exports / "savedrecs.txt").rename(tmp_path / "moved.txt")
    reset()
    with caplog.at_level(logging.WARNING, "citeloom"):
        open_workspace(workspace).close()
    assert f"from where they are: {exports / 'savedrecs.txt'}" in caplog.text
    cypher("MATCH (s:Search) DELETE s")

    # Format 1 did not keep `--column title=Titel`, so that file waits for it.
    report = update(graph)
    assert (report.files, report.added, report.dropped, report.problems) == (5, 0, 0, [])
    assert cypher("MATCH (p:Paper {year: 2012}) RETURN p.type") == [("article",)]
    assert any("german.csv: its title came from" in note for note in report.notes)
    save(exports, "german.csv", GERMAN + "3,Wheat flour,2003\n")
    assert "german.csv" in update(graph, [exports]).problems[0]
    assert load(graph, exports / "german.csv", columns={"title": "Titel"}).added == 1
    assert cypher("MATCH (p:Paper {id: 'de:3'}) RETURN p.title") == [("Wheat flour",)]

    assert load(graph, tmp_path / "moved.txt").added == 0
    assert (outdated_notes(graph), len(list_sources(graph))) == ([], 8)


def test_an_interrupted_migration_finishes(reset, graph, workspace, backup, monkeypatch):
    """It is stopped after one transaction, then after two, and so on, in one workspace."""
    reset()
    transact = Graph.transaction
    for allowed in range(1, 200):
        left = iter(range(allowed))

        def dying(self, work, left=left):
            if next(left, None) is None:
                raise CiteloomError("killed")
            return transact(self, work)

        with monkeypatch.context() as patch:
            patch.setattr(Graph, "transaction", dying)
            try:
                open_workspace(workspace).close()
                break
            except CiteloomError:
                assert needs_migration(graph)
    assert allowed > 8
    assert not (needs_migration(graph) or faults(graph))
    assert picture(graph) == backup[3]
    assert not find_paper(graph, "WOS:000000000000003")
