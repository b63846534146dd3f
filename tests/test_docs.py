"""The manual's commands parse, its code runs, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
import typer
from small_field import write_field

from citeloom.cli.main import commands
from citeloom.jobs.papers.load import load
from citeloom.jobs.query import query
from citeloom.jobs.runs.assign import assign

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}
MANUAL = "\n".join(PAGES.values())
PROGRAM = typer.main.get_command(commands)


def blocks(language, text=MANUAL):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


def all_commands(command=PROGRAM):
    yield command
    for child in getattr(command, "commands", {}).values():
        yield from all_commands(child)


def examples():
    lines = "\n".join(blocks("sh")).replace("\\\n", " ")
    helps = "\n".join(command.help or "" for command in all_commands())
    return sorted(
        set(re.findall(r"^(?:uv run |Example: )?citeloom (.*)", f"{lines}\n{helps}", re.M))
    )


@pytest.mark.parametrize("line", examples())
def test_an_example_parses(line):
    words = shlex.split(re.split(r" [>|] ", line)[0], comments=True)
    command = PROGRAM
    while words and words[0] in getattr(command, "commands", {}):
        command = command.commands[words.pop(0)]
    assert command is not PROGRAM
    assert command.make_context("citeloom", words).args == []


def test_every_command_and_setting_is_in_the_reference():
    reference = PAGES[ROOT / "docs/commands.md"]
    source = "".join(
        f.read_text("utf-8") for f in ROOT.glob("[a-z]*/**/*.py") if ROOT / "tests" not in f.parents
    )
    wanted = {f"`citeloom {name}`" for name in PROGRAM.commands}
    wanted |= set(re.findall(r'"(CITELOOM_[A-Z0-9_]+)"', source))
    assert {name for name in wanted if name not in reference} == set()


def test_the_queries_give_rows(clustered, tmp_path):
    load(clustered, write_field(tmp_path / "new", ["bees", "ships"], range(40, 43)))
    assign(clustered)
    assert blocks("cypher")
    for text in blocks("cypher"):
        assert query(clustered, text).rows


def test_the_python_examples_run(graph, workspace, tmp_path, monkeypatch, capsys):
    write_field(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CITELOOM_WORKSPACE", str(workspace))
    names = {}
    for code in blocks("python", PAGES[ROOT / "docs/commands.md"]):
        exec(code, names)
    assert "[{'papers': 120}]" in capsys.readouterr().out
    assert names["labels"][0] == names["labels"][1] != names["labels"][2]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
