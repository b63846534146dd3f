import os
import subprocess
import sys

import pytest

from citeloom.core import workers
from citeloom.core.advice import option


@pytest.mark.skipif(workers.CORES < 2, reason="needs two cores")
def test_long_work_goes_to_other_processes_which_word_their_advice_alike(monkeypatch):
    monkeypatch.setattr(workers, "ALONE_SECONDS", -1)
    results = list(workers.in_processes(lambda n: (option("seed", n), os.getpid()), range(9)))
    assert [text for text, _ in results] == [f"--seed {n}" for n in range(9)]
    assert [pid == os.getpid() for _, pid in results] == [True] + [False] * 8


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "from citeloom.core import workers\n"
        "workers.ALONE_SECONDS = -1\n"
        "print(list(workers.in_processes(abs, [-1, -2, -3])))\n"
    )
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"]).strip() == b"[1, 2, 3]"
