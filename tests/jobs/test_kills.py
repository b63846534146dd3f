"""Kills a job or the server at random moments. KILLS=200 runs the long version."""

import os
import time

from interruptions import Trials

from citeloom.graph.server.local import LocalServer

KILLS = int(os.environ.get("KILLS", 4))


def test_kills_lose_nothing(tmp_path, request):
    request.addfinalizer(LocalServer(tmp_path / "workspace").stop)
    trials = Trials(tmp_path / "workspace", tmp_path)
    interrupted = too_late = 0

    def kill(job, go_on):
        target = trials.server.process() if interrupted % 10 == 2 else job
        go_on()
        time.sleep(trials.rng.uniform(0, 0.02))  # Before, during or after the commit.
        target.kill()

    while interrupted < KILLS:
        outcome = trials.run(kill)
        # Only a job that still held its lease was at work when the kill came.
        if outcome.kept_lease and not outcome.done:
            interrupted += 1
        else:
            too_late += 1
            assert too_late <= KILLS
    print(f"{interrupted} kills interrupted a job, and {too_late} more came too late.")
