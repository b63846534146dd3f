"""Kills a job or the server at random moments. KILLS=50 runs the long version."""

import os
import random
import subprocess
import sys
import time

import pytest
from invariants import faults, places
from small_field import write_field

from citeloom.graph.runs.reading import current_run
from citeloom.graph.server.local import LocalServer
from citeloom.graph.status import counts
from citeloom.graph.workspace import connect
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster

KILLS = int(os.environ.get("KILLS", 4))
# The victim makes small transactions and announces each, so that kills land among them.
VICTIM = """
import sys
from citeloom.cli.main import main
from citeloom.graph import connection

connection.batches.__defaults__ = (100,)
transaction = connection.Graph.transaction
def announced(graph, work):
    print("transaction", flush=True)
    return transaction(graph, work)
connection.Graph.transaction = announced
main(sys.argv[1:])
"""
TRANSACTIONS = {"load": 12, "assign": 3, "cluster": 40}


@pytest.fixture
def server(tmp_path):
    server = LocalServer(tmp_path / "workspace")
    yield server
    server.stop()


def interrupt(server, arguments, rng, kill_server):
    """True if the job reported that it was done."""
    command = [sys.executable, "-c", VICTIM, *arguments, "-w", server.home.folder.parent]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
        for _ in range(rng.randint(2, TRANSACTIONS[arguments[0]])):
            job.stdout.readline()
        time.sleep(rng.uniform(0, 0.05))
        (server.process() if kill_server else job).kill()
        assert b"Traceback" not in job.communicate()[1]
    return job.returncode == 0


def test_kills_lose_nothing(server, tmp_path):
    rng, folder = random.Random(0), server.home.folder.parent
    with connect(folder) as graph:
        load(graph, write_field(tmp_path / "start", numbers=range(200)))
        cluster(graph, clusters=3)
    papers = 600
    for kill in range(KILLS):
        job = ("load", "assign", "cluster")[kill % 3]
        files = write_field(tmp_path / str(kill), numbers=range(papers // 3, papers // 3 + 20))
        with connect(folder) as graph:
            if job != "load":
                load(graph, files)
            run, before = current_run(graph)["id"], places(graph)
        options = {"load": files, "assign": [], "cluster": ["--clusters", str(3 + kill % 2)]}
        done = interrupt(server, [job, *options[job]], rng, kill_server=kill % 4 >= 2)

        with connect(folder) as graph:
            assert faults(graph) == []
            assert counts(graph)["papers"] >= papers + (60 if done or job != "load" else 0)
            papers += 60
            after = places(graph)
            if current_run(graph)["id"] == run:
                assert before.items() <= after.items()
                assert not done or job == "load" or (job == "assign" and len(after) == papers)
            else:
                assert (job, len(after)) == ("cluster", papers)
            load(graph, files)
            assign(graph)
            assert (len(places(graph)), faults(graph)) == (papers, [])
            cited = sum(
                len(f.read_text().splitlines()) - 1 for f in tmp_path.glob("*/citations.csv")
            )
            assert counts(graph)["citations"] == cited
