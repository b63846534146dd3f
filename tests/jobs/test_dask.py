"""Jobs on real Dask workers, each a process of its own."""

import os
import pickle
import threading
from dataclasses import replace
from functools import partial

import cloudpickle
import psutil
import pytest
from distributed import Client, LocalCluster, Worker

from benchmarks.support.real_shaped import write_exports
from citeloom.core import dask_workers
from citeloom.core.errors import BusyError, CiteloomError
from citeloom.core.workers import in_processes, in_threads, using_dask
from citeloom.graph.handle import GraphHandle
from citeloom.graph.lease import writing
from citeloom.graph.papers.text_vectors import count_vectors
from citeloom.graph.runs import publishing
from citeloom.graph.workspace import connect
from citeloom.jobs.runs import drafting
from citeloom.jobs.runs.cluster import cluster
from citeloom.loaders.sentences.model_files import DEFAULT_MODEL, ModelUnavailableError, find_model

PLACES = """
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
RETURN p.id, c.name, m.score, COUNT { (p)-[:CITES|REFERS_TO|WROTE]-() } ORDER BY p.id
"""


@pytest.fixture(scope="module")
def dask():
    settings = {"threads_per_worker": 1, "dashboard_address": "127.0.0.1:0", "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, **settings) as local, Client(local) as client:
        yield client


@pytest.fixture
def configure(dask, graph, monkeypatch):
    """Names the tests' server in this process's settings. Call it to do so in the workers'."""
    dask.wait_for_workers(2)
    names = {part: f"CITELOOM_NEO4J_{part.upper()}" for part in ("uri", "user", "password")}
    for part, name in names.items():
        monkeypatch.setenv(name, getattr(graph.address, part))

    def configure(**changes):
        address = replace(graph.address, **changes)
        settings = {name: getattr(address, part) for part, name in names.items()}
        dask.run(lambda: os.environ.update(settings))

    yield configure
    configure(uri="", user="", password="")


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_workers_give_the_same_papers_and_clusters(cli, cypher, dask, tmp_path):
    write_exports(tmp_path / "exports", 150)
    address, before = dask.scheduler.address, tasks_run(dask)
    assert cli("load", tmp_path / "exports", "--dask", address).exit_code == 0
    after_load = tasks_run(dask)
    assert cli("cluster", "--dask", address).exit_code == 0
    assert before < after_load < tasks_run(dask)
    on_dask = cypher(PLACES)
    assert len(on_dask) == 150
    assert "Added 0 papers. The" in cli("load", tmp_path / "exports").stdout
    cli("cluster", "--fresh")
    assert cypher(PLACES) == on_dask


def test_a_worker_that_dies_costs_only_time(dask, tmp_path):
    def work(number, offset):
        if number == 5 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            psutil.Process().kill()
        return number + offset

    with using_dask(dask.scheduler.address):
        assert list(in_processes(work, range(12), 100)) == list(range(100, 112))
    assert (tmp_path / "died").exists()


@pytest.mark.parametrize("method", ["combined", "labels"])
def test_other_methods_get_the_texts_that_stay_in_the_database(field, cypher, dask, method):
    cluster(field, method=method, dask=dask.scheduler.address)
    on_dask = cypher(PLACES)
    cluster(field, method=method)
    assert cypher(PLACES) == on_dask


def test_workers_use_their_own_password_and_get_no_text(
    field, cypher, dask, configure, monkeypatch
):
    try:
        find_model(DEFAULT_MODEL)
    except ModelUnavailableError as error:
        pytest.skip(str(error))
    sent, submit = [], Client.submit

    def record(client, *task, **options):
        sent.append(cloudpickle.dumps(task))
        return submit(client, *task, **options)

    monkeypatch.setattr(Client, "submit", record)
    monkeypatch.setattr("citeloom.jobs.meaning.vectors.write_vectors", None)  # Not in the workers.
    configure()
    with connect() as graph:
        cluster(graph, model=DEFAULT_MODEL, dask=dask.scheduler.address)
    secrets = [
        field.address.password,
        *(text for (text,) in cypher("MATCH (p:Paper) RETURN p.title")),
    ]
    everything = b"".join(sent)
    assert sent and not [secret for secret in secrets if secret.encode() in everything]
    assert count_vectors(field) > len(cypher(PLACES)) == 120


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"uri": ""}, "has no CITELOOM_NEO4J_URI"),
        ({"password": ""}, "has no CITELOOM_NEO4J_PASSWORD"),
        ({"password": "not this one"}, "cannot use the database.*refused the password"),
    ],
)
def test_a_worker_with_wrong_settings_is_named(field, dask, configure, settings, message):
    configure(**settings)
    with connect() as graph, pytest.raises(CiteloomError, match=f"Dask worker on .* {message}"):
        cluster(graph, dask=dask.scheduler.address)


def test_a_worker_without_the_workspace_is_pointed_to_a_configured_server(graph, tmp_path):
    sent = pickle.loads(pickle.dumps(GraphHandle(graph)))
    sent._workspace = tmp_path / "on another machine"
    with pytest.raises(CiteloomError, match=r"own Neo4j.*CITELOOM_NEO4J_URI"), sent.open():
        pass


@pytest.mark.parametrize("lost", ["before", "while"])
def test_a_worker_writes_nothing_once_the_lease_is_lost(graph, cypher, dask, lost):
    take_over = "MATCH (w:Citeloom) SET w.lease_token = 'another', w.lease_until = 0"

    def write(key, database):
        with database.open() as own, own.session() as session:
            session.run(take_over).consume()
            own.write("vectors/write", rows=[{"key": key, "data": b""}])

    with using_dask(dask.scheduler.address), writing(graph, "test"):
        if lost == "before":
            cypher(take_over)
        with pytest.raises(BusyError, match="does not find" if lost == "before" else "^This job"):
            list(in_threads(write, ["key"], GraphHandle(graph)))
    assert count_vectors(graph) == 0


def test_a_page_is_stored_once_if_its_worker_dies_after_writing_it(
    field, cypher, dask, monkeypatch, tmp_path
):
    def write_and_die(died, numbered, *shared):
        papers = publishing._write_page(numbered, *shared)
        if numbered[0] == 1 and not died.exists():
            died.touch()
            psutil.Process().kill()
        return papers

    monkeypatch.setattr(drafting, "BATCH_ROWS", 50)
    monkeypatch.setattr(publishing, "_write_page", partial(write_and_die, tmp_path / "died"))
    run = cluster(field, dask=dask.scheduler.address).run
    assert (tmp_path / "died").exists() and "written_pages" not in run
    assert len(cypher(PLACES)) == 120


def test_a_job_says_when_it_has_no_worker_and_goes_on_with_a_new_one(dask, monkeypatch):
    warnings = []

    def start_workers(*message):
        warnings.append(message[0])
        dask.cluster.scale(2)

    with using_dask(dask.scheduler.address):
        monkeypatch.setattr(dask_workers, "WORKER_SECONDS", 0.2)
        monkeypatch.setattr(dask_workers.log, "warning", start_workers)
        dask.cluster.scale(0)
        dask.sync(dask.cluster._correct_state)
        assert list(in_threads(abs, [-1, -2])) == [1, 2]
    assert len(warnings) == 1 and "Start another" in warnings[0]


def test_work_runs_outside_the_threads_that_dask_profiles(dask):
    def is_profiled(_):
        return any(threading.get_ident() in worker.active_threads for worker in Worker._instances)

    assert dask.submit(is_profiled, 0).result()
    with using_dask(dask.scheduler.address):
        assert list(in_threads(is_profiled, [0])) == [False]


def test_other_versions_are_refused(dask, monkeypatch):
    ours = dask_workers._versions()
    dask.wait_for_workers(2)
    monkeypatch.setitem(ours, "numpy", "0.1")
    with (
        pytest.raises(CiteloomError, match=r"has numpy [\d.]+ where this machine has 0\.1\."),
        using_dask(dask.scheduler.address),
    ):
        pass


def test_a_wrong_address_is_named(cli, monkeypatch):
    monkeypatch.setenv("CITELOOM_DASK", "nonsense://x")
    assert "No Dask scheduler answers at 'nonsense://x'" in cli("cluster").stderr
