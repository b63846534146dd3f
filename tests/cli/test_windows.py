"""What Windows does differently, played on any system."""

import os
import subprocess
import sys

from citeloom.cli.main import _with_paths_expanded


def test_redirected_output_is_utf_8_whatever_the_code_page(graph, workspace):
    command = [sys.executable, "-m", "citeloom.cli", "query", "RETURN 'α'", "-w", workspace]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "α" in output.decode()


def test_paths_are_expanded_and_cypher_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("name", "changed")
    (tmp_path / "a.ris").touch()
    words = ["*.ris", "RETURN $name, count(*)"]
    assert _with_paths_expanded(words) == ["a.ris", words[1]]
