import pytest
from invariants import faults, places

from citeloom.graph.runs.reading import list_runs
from citeloom.loaders.corpora import demo_files


@pytest.fixture
def offline(monkeypatch, tmp_path):
    """Nothing in the cache, and no address answers."""

    def unreachable(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(demo_files, "download", unreachable)
    monkeypatch.setattr(demo_files, "cache_folder", lambda: tmp_path)


def test_offline_it_uses_the_bundled_cora_and_a_rerun_changes_nothing(offline, cli, graph, cypher):
    first = cli("demo", "--no-app")
    assert first.exit_code == 0
    assert "Could not download cora.tgz" in first.stderr
    assert "2,708 papers and 5,429 citations" in first.stdout
    for expected in ("no titles", "content", "contextual", "combined", "auto", "landed correctly"):
        assert expected in first.stdout
    degrees = "MATCH (p:Paper {id: '35'}) RETURN COUNT {(p)<-[:CITES]-()}, COUNT {(p)-[:CITES]->()}"
    assert cypher(degrees) == [(166, 3)]
    assert (len(places(graph)), faults(graph)) == (2708, [])

    runs = list_runs(graph)
    assert (runs[0]["method"], runs[0]["current"]) == ("auto", True)
    assert cli("demo", "--no-app").stdout == first.stdout
    assert list_runs(graph) == runs


def test_it_refuses_a_database_with_other_papers(offline, field, cli, cypher):
    result = cli("demo", "--no-app")
    assert (result.exit_code, "holds other papers" in result.stderr) == (1, True)
    assert cypher("MATCH (p:Paper) RETURN count(p)") == [(120,)]


def test_the_data_folder_is_used_and_checked(offline, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CITELOOM_DATA_DIR", str(tmp_path))
    assert "has no cora.tgz" in cli("demo", "--no-app").stderr
    files = [tmp_path / name for name in demo_files.FILES]
    for file in files:
        file.touch()
    assert demo_files.demo_files() == files
