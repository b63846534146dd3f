"""Times the edits, tables and exports, as commands and as calls in a warm Python process.

    python -m benchmarks.features              capture
    python -m benchmarks.features DIR DIR ...  workspaces that have a run

`--only edits` leaves out the search index, the tables and the exports, which read the whole corpus.
Each edit is undone. Each workspace's commands are also given as multiples of the first one's.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from citeloom.api import Workspace
from citeloom.cli.common import print_table
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.cluster import cluster

from .dashboard import await_search_index
from .support.corpora import SHARED, scratch_workspace
from .support.timing import Cost, command, timed

TYPICAL = "MATCH (c:Cluster:Current {topic: $topic}) RETURN c.central_papers[..5] AS papers"


class Feature(NamedTuple):
    name: str
    arguments: tuple[object, ...]
    call: Callable[[], object]
    is_edit: bool = False


def edits(workspace: Workspace) -> Iterator[Feature]:
    """Of two topics of middle size."""
    topics = sorted(workspace.topics(), key=lambda topic: topic["size"])
    one, other = (topic["topic"] for topic in topics[len(topics) // 2 - 1 :][:2])
    part = workspace.subtopics(one)[0]["subtopic"]
    papers = workspace.query(TYPICAL, {"topic": one}).rows[0]["papers"]
    for name, job, arguments in (
        ("rename", workspace.rename_topic, (one, "Mine")),
        ("pin", workspace.pin_paper, (papers[0], other)),
        ("rename-subtopic", workspace.rename_subtopic, (part, "Mine")),
        ("move", workspace.move_subtopic, (part, other)),
        ("merge", workspace.merge_topics, (one, other)),
        ("split", workspace.split_topic, (one,)),
    ):
        yield Feature(
            f"topics {name}", ("topics", name, *arguments), partial(job, *arguments), True
        )
    examples = [word for paper in papers for word in ("--paper", paper)]
    call = partial(workspace.create_topic, "Mine", papers)
    yield Feature("topics create", ("topics", "create", "Mine", *examples), call, True)
    call = partial(workspace.exclude, papers[0], reason="Odd")
    yield Feature("exclude a paper", ("exclude", papers[0], "--reason", "Odd"), call, True)
    call = partial(workspace.exclude, topic=one, reason="Odd")
    yield Feature("exclude a topic", ("exclude", "--topic", one, "--reason", "Odd"), call, True)


def results(workspace: Workspace, folder: Path) -> Iterator[Feature]:
    yield Feature("topics", ("topics",), workspace.topics)
    paper = workspace.query(TYPICAL, {"topic": workspace.topics()[0]["topic"]}).rows[0]["papers"][0]
    await_search_index(workspace.folder)
    yield Feature("similar", ("similar", paper), partial(workspace.similar, paper))
    for table in ("authors", "summary", "bursts"):
        call = partial(workspace.stats, table, limit=20)
        yield Feature(f"stats {table}", ("stats", table, "--limit", 20), call)
    for file in ("cocitation.json", "report.html"):
        call = partial(workspace.export, folder / file, force=True)
        yield Feature(f"export {file}", ("export", folder / file, "--force"), call)


def measure(folder: Path, only: str | None, first: dict[str, Cost]) -> dict[str, Cost]:
    """The call comes first, so that the server has planned the command's queries."""
    costs, rows = {}, []
    with Workspace(folder) as workspace, tempfile.TemporaryDirectory() as scratch:
        parts = {"edits": edits(workspace), "results": results(workspace, Path(scratch))}
        for name, arguments, call, is_edit in parts[only] if only else chain(*parts.values()):
            called = timed(call)
            if is_edit:
                workspace.undo()
            cost = costs[name] = command(folder, *arguments)
            undo = f"{timed(workspace.undo).seconds:.1f}" if is_edit else ""
            figures = f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}", f"{called.seconds:.1f}", undo
            rows.append((name, *figures, cost.against(first[name]) if first else ""))
    print_table(
        [folder.name, "Command, s", "GB", "Call, s", "Its undo, s", "Against the first"], rows
    )
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspaces", nargs="*", type=Path, metavar="DIR")
    parser.add_argument("--only", choices=["edits", "results"])
    options = parser.parse_args()
    first: dict[str, Cost] = {}
    for folder in options.workspaces:
        costs = measure(folder, options.only, first)
        first = first or costs
    if not options.workspaces:
        with scratch_workspace() as (folder, graph):
            load(graph, SHARED / "exports/capture/savedrecs.zip")
            cluster(graph, model="none")
            measure(folder, options.only, first)


if __name__ == "__main__":
    main()
