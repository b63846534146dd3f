"""Maintenance passes, and the timetable that repeats them."""

import json
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from invariants import faults, places
from small_field import write_field

from citeloom.core.errors import CiteloomError
from citeloom.graph.runs.reading import current_run
from citeloom.jobs.schedule import Timetable, schedule
from citeloom.jobs.update import update


def test_a_pass_does_only_what_is_needed(graph, tmp_path):
    assert update(graph, [tmp_path]).summary() == "nothing changed"
    write_field(tmp_path / "first")
    assert update(graph, [tmp_path]).reason == "there was no run"
    before = places(graph)
    assert update(graph, [tmp_path]).summary() == "nothing changed"

    write_field(tmp_path / "few", ["bees"], range(40, 43))
    report = update(graph, [tmp_path])
    assert (report.added, report.assigned, report.run) == (3, 3, None)
    assert before.items() < places(graph).items()

    write_field(tmp_path / "many", ["stars"], range(40, 55))
    assert update(graph, [tmp_path]).run.run["warm"]
    assert update(graph, [tmp_path]).summary() == "nothing changed"
    assert update(graph, [tmp_path], recluster=True).run.run["id"] == 3
    assert (len(places(graph)), faults(graph)) == (138, [])


def test_a_pass_says_what_it_changed(clustered, tmp_path):
    papers, citations = (tmp_path / "field" / name for name in ("papers.csv", "citations.csv"))
    papers.write_text(papers.read_text().replace(",bees\n", ",insects\n"))
    citations.write_text(citations.read_text() + "bees-1,bread-1\n")
    summary = update(clustered, [tmp_path]).summary()
    assert summary == "2 files read; 40 papers changed; 1 citation added"


def test_a_pass_keeps_the_settings_of_the_last_run(field, cli, tmp_path):
    cli("cluster", "--method", "combined", "--clusters", 4, "--content-weight", 0.3)
    settings = current_run(field)["settings"]
    assert cli("update", "--recluster").exit_code == 0
    assert (current_run(field)["id"], current_run(field)["settings"]) == (2, settings)


def test_a_bad_file_fails_the_pass_visibly_and_the_rest_goes_on(clustered, cli, tmp_path):
    inbox = tmp_path / "inbox"
    write_field(inbox, ["bees"], range(40, 42))
    (inbox / "broken.csv.gz").write_bytes(b"\x1f\x8b\x08\x00broken")
    result = cli("update", "--watch", inbox)
    assert (result.exit_code, "broken.csv.gz" in result.stderr) == (1, True)
    assert len(places(clustered)) == 122
    assert "failed" in cli("status").stdout
    (inbox / "broken.csv.gz").unlink()
    assert cli("update", "--watch", inbox).stdout == "nothing changed\n"
    assert json.loads(cli("status", "--json").stdout)["last_update"]["ok"]


@pytest.mark.parametrize("weekday", ["0", "7", "SUN"])
def test_the_timetable_follows_cron_in_its_zone(weekday):
    due = Timetable(f"0 3 * * {weekday}", "Asia/Tokyo").after(datetime(2026, 6, 1, tzinfo=UTC))
    assert due == datetime(2026, 6, 6, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    ("cron", "zone"), [("often", None), ("0 0 31 2 *", None), ("* * * * *", "Moon")]
)
def test_a_bad_timetable_is_refused(cron, zone):
    with pytest.raises(CiteloomError, match=zone or "cron expression"):
        Timetable(cron, zone)


def test_a_failed_pass_does_not_stop_the_next():
    outcomes = iter([lambda: 1 / 0, lambda: "done"])
    lines = schedule(Timetable("* * * * * *"), lambda: next(outcomes)())
    assert next(lines).endswith("failed: division by zero")
    assert next(lines).endswith("ok: done")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_the_scheduler_catches_up_once_and_stops_cleanly(clustered, workspace):
    long_ago = (datetime.now(UTC) - timedelta(days=4000)).isoformat()
    (workspace / "last-update.json").write_text(json.dumps({"time": long_ago}))
    command = [sys.executable, "-m", "citeloom.cli", "schedule", "--cron", "0 3 29 2 *"]
    with subprocess.Popen([*command, "-w", workspace], stdout=subprocess.PIPE, text=True) as job:
        assert job.stdout.readline().endswith("ok: nothing changed\n")
        job.send_signal(signal.SIGTERM)
        assert (job.stdout.read(), job.wait(30)) == ("", 0)
