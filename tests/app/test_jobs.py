"""Jobs in a process of their own, and the files that are uploaded for them."""

import time
from functools import partial

import pytest
from small_field import write_field

from citeloom.app.add import uploads
from citeloom.app.advice import STEPS
from citeloom.app.background import job_process
from citeloom.app.background.job_process import DIED, Task
from citeloom.app.background.worker import Failure
from citeloom.core.advice import Step
from citeloom.core.errors import BusyError
from citeloom.jobs.papers.load import load
from citeloom.jobs.query import query
from citeloom.jobs.runs.assign import assign

ENDLESS = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN max(b)"


@pytest.fixture
def start(graph, workspace):
    def start(work):
        job_process.start(workspace, Task("Working", work))
        return job_process.latest(workspace)

    yield start
    job_process.dismiss(workspace)


def ended(job):
    while job.running:
        time.sleep(0.05)
    return job


def test_progress_and_the_result_arrive_as_objects(start, tmp_path):
    job = ended(start(partial(load, paths=write_field(tmp_path))))
    assert job.outcome.result.added == 120
    assert any(stage.total and stage.done == stage.total for stage in job.stages.values())


def test_a_failure_names_a_page_and_no_command(start):
    assert STEPS[Step.CLUSTER] in ended(start(assign)).outcome.message
    assert set(STEPS) == set(Step)


def test_one_job_at_a_time_and_stopping_ends_its_process(start, workspace):
    job = start(partial(query, text_or_name=ENDLESS))
    with pytest.raises(BusyError, match="Working"):
        start(assign)
    job_process.stop(workspace)
    assert job.process.poll() is not None
    assert ended(job).outcome is None


def test_a_process_that_dies_is_a_failure(start):
    job = start(partial(query, text_or_name=ENDLESS))
    job.process.kill()
    assert ended(job).outcome == Failure(DIED)


def test_an_upload_cannot_choose_its_path_or_replace_another(tmp_path):
    names = ["../../a.csv", "..", "/b/c.ris", "C:\\d.bib", "-w", "é" * 300 + ".csv", "same", "same"]
    files = [(name, str(number).encode()) for number, name in enumerate(names)]
    paths = uploads.save(tmp_path, files)
    assert {path.resolve().parents[1] for path in paths} == {tmp_path / "uploads"}
    assert [path.read_bytes() for path in paths] == [content for _, content in files]
