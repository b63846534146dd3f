import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BELOW_GRAPH = {"analysis", "core", "cypher", "clustering", "loaders", "exports"}
ALLOWED = {
    "core": set(),
    "cypher": set(),
    "clustering": {"core"},
    "loaders": {"core"},
    "analysis": {"core"},
    "exports": {"core", "analysis", "loaders"},
    "graph": BELOW_GRAPH | {"neo4j", "py2neo"},
    "jobs": BELOW_GRAPH | {"graph"},
    "api": BELOW_GRAPH | {"graph", "jobs"},
    "app": BELOW_GRAPH | {"graph", "jobs"},
    "cli": BELOW_GRAPH | {"graph", "jobs", "app"},
}
SOURCE = [file for folder in ALLOWED for file in (ROOT / folder).rglob("*.py")]
MOST_FILES = 16


def syntax(file):
    return ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def package_of(file):
    return ".".join(["citeloom", *file.relative_to(ROOT).parent.parts])


def imported(file):
    """The top-level folders and the libraries that a file imports."""
    names = []
    for node in syntax(file):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package_of(file))
            names += [f"{module}.{alias.name}" for alias in node.names]
    return {name.removeprefix("citeloom.").split(".")[0] for name in names}


@pytest.mark.parametrize("folder", ALLOWED)
def test_imports_run_one_way(folder):
    forbidden = {*ALLOWED, "neo4j", "py2neo"} - ALLOWED[folder] - {folder}
    files = (ROOT / folder).rglob("*.py")
    assert {(f.name, name) for f in files for name in imported(f) & forbidden} == set()


def test_every_query_is_used():
    """The source names each query in full. Two folders are read as a whole instead."""
    texts = {node.value for f in SOURCE for node in syntax(f) if isinstance(node, ast.Constant)}
    queries = [q.relative_to(ROOT / "cypher") for q in ROOT.glob("cypher/**/*.cypher")]
    named = [q for q in queries if q.parts[0] not in ("library", "schema")]
    assert {q.with_suffix("").as_posix() for q in named} - texts == set()


def test_the_wheel_holds_every_package():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    assert set(settings["tool"]["setuptools"]["packages"]) == set(map(package_of, SOURCE))


def test_no_folder_is_crowded():
    files = [*SOURCE, *(ROOT / "tests").rglob("*.py"), *(ROOT / "benchmarks").rglob("*.py")]
    sizes = Counter(file.parent for file in files if not file.name.startswith("__"))
    assert [folder for folder, size in sizes.items() if size > MOST_FILES] == []


def test_help_imports_nothing_heavy():
    code = "import sys, citeloom.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "neo4j", "streamlit", "rich", "psutil"} & set(loaded) == set()


def test_only_the_command_line_names_commands_and_flags():
    """Other code words its advice through `core/advice.py`, unless it is about the terminal."""
    about_the_terminal = ("cli/", "graph/server/", "graph/workspace.py", "app/server/")
    found = set()
    for file in SOURCE:
        if not file.relative_to(ROOT).as_posix().startswith(about_the_terminal):
            nodes = list(syntax(file))
            docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
            texts = [
                n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in docstrings
            ]
            found |= {(file.name, t) for t in texts if re.search(r"`citeloom |[ `]--[a-z]", str(t))}
    assert found == set()
