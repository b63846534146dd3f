"""Tests share one real Neo4j that they start themselves. They never touch a configured one."""

import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from empty import empty
from small_field import write_field

from citeloom.cli.advice import COMMAND_LINE
from citeloom.cli.main import main
from citeloom.core.advice import use_wording
from citeloom.core.progress import log
from citeloom.graph.server.local import LocalServer
from citeloom.graph.workspace import connect

for name in list(os.environ):
    if name.startswith("CITELOOM_") and name not in ("CITELOOM_CACHE_DIR", "CITELOOM_MAVEN_URL"):
        del os.environ[name]
os.environ["CITELOOM_MODEL"] = "none"  # Only the tests of the sentence model load it.
# The servers of tests are small, and too short-lived to repay Java's optimising compiler.
os.environ["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1 -Xmx1g"


def pytest_addoption(parser):
    parser.addoption(
        "--keep-server",
        action="store_true",
        help="Reuse one Neo4j, kept in .pytest_cache, from one test run to the next.",
    )


@pytest.fixture(scope="session")
def workspace(tmp_path_factory, pytestconfig):
    """The folder of the shared test server."""
    keep = pytestconfig.getoption("--keep-server")
    folder = pytestconfig.cache.mkdir("workspace") if keep else tmp_path_factory.mktemp("workspace")
    LocalServer(folder).start()
    yield folder
    if not keep:
        LocalServer(folder).stop()


@pytest.fixture(autouse=True)
def wording():
    """Every test starts with the command line's advice, whichever interface ran before."""
    use_wording(COMMAND_LINE)


@pytest.fixture
def graph(workspace):
    """An empty database."""
    with connect(workspace) as graph:
        empty(graph)
        yield graph


@pytest.fixture
def cypher(graph):
    """Runs any Cypher, and gives its rows as tuples."""

    def run(text, **parameters):
        with graph.session() as session:
            return [tuple(record) for record in session.run(text, parameters)]

    return run


@dataclass
class Result:
    exit_code: int
    stdout: str
    stderr: str


@pytest.fixture
def cli(graph, workspace, monkeypatch, capsys):
    """Runs the command line on the test database, in this process."""
    monkeypatch.setenv("CITELOOM_WORKSPACE", str(workspace))

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        log.handlers, log.propagate = [], True
        log.setLevel("NOTSET")
        return Result(int(ending.value.code or 0), *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "corpora").is_dir():
        pytest.skip("needs the third-party corpora and exports in ../shared")
    return folder


@pytest.fixture
def field(graph, tmp_path):
    """The database with 120 labelled papers on three subjects: see small_field.py."""
    from citeloom.jobs.papers.load import load

    load(graph, write_field(tmp_path / "field"))
    return graph


@pytest.fixture
def clustered(field):
    """The same, in a published run of three clusters."""
    from citeloom.jobs.runs.cluster import cluster

    cluster(field, clusters=3)
    return field
