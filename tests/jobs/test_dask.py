"""Jobs on real Dask workers, each a process of its own."""

import psutil
import pytest
from distributed import Client, LocalCluster

from benchmarks.support.real_shaped import write_exports
from citeloom.core import dask_workers
from citeloom.core.errors import CiteloomError
from citeloom.core.workers import in_processes, using_dask

PLACES = """
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
RETURN p.id, c.name, m.score, COUNT { (p)-[:CITES|REFERS_TO|WROTE]-() } ORDER BY p.id
"""


@pytest.fixture(scope="module")
def dask():
    settings = {"threads_per_worker": 1, "dashboard_address": "127.0.0.1:0", "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        yield client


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
