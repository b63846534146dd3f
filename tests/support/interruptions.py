"""Runs real commands up to a random transaction, lets a test strike there, and checks the rest."""

import contextlib
import csv
import io
import itertools
import multiprocessing
import random
import threading
from dataclasses import dataclass

from invariants import faults, places
from small_field import write_field

from citeloom.cli.main import main
from citeloom.graph import connection
from citeloom.graph.papers.sources import read_sources
from citeloom.graph.runs.reading import current_run
from citeloom.graph.server.local import LocalServer
from citeloom.graph.status import counts
from citeloom.graph.workspace import connect
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.topics import pin_paper, rename_topic

# Each round of these adds a file and takes it out again, so that late trials cost no more.
JOBS = ("load", "assign", "cluster", "remove")
DECISIONS = """
MATCH (:Paper {id: 'bees-1'})-[:PINNED_TO]->(t:Topic) RETURN t.name
"""
LEASE_HOLDER = "MATCH (w:Citeloom) RETURN w.lease_pid"

# Forked from a process that has done the imports, a command starts at once.
processes = multiprocessing.get_context(
    "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
)
processes.set_forkserver_preload(
    ["citeloom.api", "citeloom.cli.main", "citeloom.clustering.auto", "openTSNE", "pytest"]
)


@dataclass
class Outcome:
    done: bool
    """Whether the command reported success."""
    message: str
    kept_lease: bool = False
    """Whether it ended without giving its lease back."""


def run_command(arguments, stop_at, pipe):
    """In the victim's process. It waits inside transaction number `stop_at` until told to go on."""
    connection.batches.__defaults__ = (50,)
    transaction, numbers = connection.Graph.transaction, itertools.count(1)

    def counted(graph, work):
        is_work = graph.lease_token and not threading.current_thread().daemon  # No heartbeat.
        waits = [True] if is_work and next(numbers) == stop_at else []

        def wait_and_work(tx):
            if waits and waits.pop():
                pipe.send("waiting")
                pipe.recv()
            return work(tx)

        return transaction(graph, wait_and_work)

    connection.Graph.transaction = counted
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()) as errors,
    ):
        try:
            main(arguments)
        except SystemExit as ending:
            pipe.send((not ending.code, errors.getvalue(), next(numbers) - 1))


class Trials:
    """A clustered workspace with a named topic and a pin, and what it ought to hold."""

    def __init__(self, workspace, files):
        self.workspace, self.server = workspace, LocalServer(workspace)
        self.rng = random.Random(0)
        self._files, self._round, self._jobs = files, 0, itertools.cycle(JOBS)
        self._lasting = write_field(files / "lasting", numbers=range(40))
        with connect(workspace) as graph:
            load(graph, self._lasting)
            cluster(graph, clusters=3)
            rename_topic(graph, 1, "Mine")
            pin_paper(graph, "bees-1", 1)
        self._transactions = {}
        for _ in JOBS:  # Undisturbed, to count each job's transactions.
            assert self.run(None).done

    def run(self, strike, afterwards=lambda outcome: None):
        """Call `strike(process, go_on)` within the next job, then check and finish that job."""
        job = next(self._jobs)
        if job == "load":
            self._round += 1
            numbers = range(30 + 10 * self._round, 40 + 10 * self._round)
            self._passing = write_field(self._files / str(self._round), numbers=numbers)
        with connect(self.workspace) as graph:
            run, before = current_run(graph)["id"], places(graph)
        outcome, pid = self._run_victim(job, strike)
        afterwards(outcome)

        with connect(self.workspace) as graph:
            outcome.kept_lease = _values(graph, LEASE_HOLDER) == [pid]
            assert faults(graph) == []
            after = places(graph)
            if current_run(graph)["id"] != run:
                assert (job, after.keys()) == ("cluster", before.keys())
            else:
                assert not (job == "cluster" and outcome.done)
                staying = _ids(self._lasting) if job == "remove" else before
                assert {paper: after.get(paper) for paper in staying}.items() <= before.items()
            if not outcome.done:
                self._finish(graph, job)
            self._check_totals(graph, job)
        return outcome

    def _run_victim(self, job, strike):
        options = {"assign": [], "cluster": ["--clusters", 3 + self._round % 2]}
        arguments = [job, *options.get(job, self._passing), "-w", self.workspace]
        stop_at = self.rng.randint(1, self._transactions[job]) if strike else None
        ours, theirs = processes.Pipe()
        victim = processes.Process(
            target=run_command, args=(list(map(str, arguments)), stop_at, theirs)
        )
        victim.start()
        theirs.close()
        try:
            if (report := ours.recv()) == "waiting":
                strike(victim, lambda: ours.send("go on"))
                report = ours.recv()
            done, message, transactions = report
        except (EOFError, ConnectionResetError):
            done, message = False, ""
        victim.join()
        assert victim.exitcode != 1, "the command ended with a traceback"
        if done:
            self._transactions[job] = transactions
        return Outcome(done, message), victim.pid

    def _finish(self, graph, job):
        """What a user does next: the same again."""
        if job == "load":
            load(graph, self._passing)
        elif job == "remove":
            loaded = {source.path for source in read_sources(graph)}
            remove(graph, [file for file in self._passing if str(file) in loaded])
        else:
            assign(graph)

    def _check_totals(self, graph, job):
        files = [self._lasting] if job == "remove" else [self._lasting, self._passing]
        papers = set().union(*map(_ids, files))
        citations = sum(set(row) <= papers for _, table in files for row in _rows(table))
        totals = counts(graph)
        assert (totals["papers"], totals["citations"]) == (len(papers), citations)
        assert job == "load" or places(graph).keys() == papers
        assert (faults(graph), _values(graph, DECISIONS)) == ([], ["Mine"])


def _ids(files):
    return {row[0] for row in _rows(files[0])}


def _rows(file):
    return list(csv.reader(file.read_text("utf-8").splitlines()))[1:]


def _values(graph, query):
    with graph.session() as session:
        return session.run(query).value()
