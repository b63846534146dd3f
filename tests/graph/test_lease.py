import subprocess
import sys

import pytest

from citeloom.core.errors import BusyError
from citeloom.graph.lease import running_job, writing
from citeloom.graph.runs import publishing
from citeloom.graph.runs.reading import current_run
from citeloom.graph.workspace import connect
from citeloom.jobs.runs import cluster as cluster_job

FOREIGN_LEASE = """
MATCH (w:Citeloom) SET w.lease_token = 'theirs', w.lease_job = 'load', w.lease_host = 'elsewhere',
w.lease_pid = 1, w.lease_born = 0.0, w.lease_since = 'then', w.lease_until = timestamp() + $left
"""
HOLD = """
import sys, time
from citeloom.graph.lease import writing
from citeloom.graph.workspace import connect
with writing(connect(sys.argv[1]), "load"):
    print("held", flush=True)
    time.sleep(120)
"""


def test_a_second_job_is_told_who_is_writing(graph, workspace):
    with writing(graph, "load"), writing(graph, "a step of it"), connect(workspace) as other:
        assert running_job(other)["job"] == "load"
        with pytest.raises(BusyError, match="load"), writing(other, "cluster"):
            pass
    assert running_job(graph) is None


def test_a_dead_job_on_this_machine_does_not_block(graph, workspace):
    with subprocess.Popen([sys.executable, "-c", HOLD, workspace], stdout=subprocess.PIPE) as job:
        assert job.stdout.readline().strip() == b"held"
        with pytest.raises(BusyError, match=str(job.pid)), writing(graph, "cluster"):
            pass
        job.kill()
    with writing(graph, "cluster"):
        assert running_job(graph)["job"] == "cluster"


def test_another_machine_blocks_until_its_lease_runs_out(graph, cypher):
    cypher(FOREIGN_LEASE, left=60_000)
    with pytest.raises(BusyError, match="elsewhere"), writing(graph, "cluster"):
        pass
    cypher(FOREIGN_LEASE, left=-1)
    with writing(graph, "cluster"):
        assert running_job(graph)["job"] == "cluster"


def test_a_job_that_lost_its_lease_cannot_publish(clustered, cypher, monkeypatch):
    def lose_then_publish(*arguments):
        cypher(FOREIGN_LEASE, left=60_000)
        publishing.publish(*arguments)

    with monkeypatch.context() as patch, pytest.raises(BusyError, match="took over"):
        patch.setattr(cluster_job, "publish", lose_then_publish)
        cluster_job.cluster(clustered, clusters=9)
    assert current_run(clustered)["clusters"] == 3
    assert cypher("MATCH (t:Topic) RETURN count(t)") == [(3,)]
    assert running_job(clustered)["host"] == "elsewhere"

    cypher(FOREIGN_LEASE, left=-1)
    cluster_job.cluster(clustered, clusters=4)
    assert cypher("MATCH (c:Cluster) RETURN count(c)") == [(7,)]
