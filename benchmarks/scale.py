"""Whole commands on synthetic corpora of two sizes, with time and peak memory for each.

python -m benchmarks.scale [--papers 100000 1000000] [--keep FOLDER]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.parquet as pq

from citeloom.api import Workspace
from citeloom.graph.papers.corpus import PaperReader
from citeloom.graph.workspace import connect

from .synthetic import write_tables
from .timing import Cost, command, in_new_process, show, timed

NEW_PAPERS = 1_000
Figures = dict[str, Cost]


def write_corpus(folder: Path, papers: int) -> None:
    """The corpus in `old`, and the papers that came after it in `new`."""
    write_tables(folder / "old", papers + NEW_PAPERS)
    (folder / "new").mkdir()
    table = pq.read_table(folder / "old/papers.parquet")
    citations = pq.read_table(folder / "old/citations.parquet")
    new_ids = table["id"][papers:].combine_chunks()
    is_new = pc.or_(*(pc.is_in(citations[end], new_ids) for end in ("citing", "cited")))
    pq.write_table(table[:papers], folder / "old/papers.parquet")
    pq.write_table(table[papers:], folder / "new/papers.parquet")
    pq.write_table(citations.filter(pc.invert(is_new)), folder / "old/citations.parquet")
    pq.write_table(citations.filter(is_new), folder / "new/citations.parquet")


def read_citations(folder: Path) -> Figures:
    def row_by_row() -> list:
        with graph.session() as session:
            return session.run("MATCH (a:Paper)-[:CITES]->(b:Paper) RETURN a.id, b.id").values()

    with connect(folder) as graph:
        return {
            "read citations": timed(lambda: PaperReader(graph).citations(), 3),
            "read citations, one row each (baseline)": timed(row_by_row),
        }


def measure(folder: Path, papers: int, with_baseline: bool) -> tuple[Figures, dict[str, float]]:
    in_new_process(write_corpus, folder, papers)
    text = pq.read_table(folder / "new/papers.parquet")["abstract"][0].as_py()
    with Workspace(folder / "workspace") as workspace:
        try:
            workspace.status()
            figures: Figures = {
                "load": command(workspace.folder, "load", folder / "old"),
                "cluster and publish": command(workspace.folder, "cluster", "--clusters", 20),
            }
            figures["load, cluster and publish"] = Cost(sum(c.seconds for c in figures.values()))
            run = workspace.status()["run"]
            figures["load 1,000 more"] = command(workspace.folder, "load", folder / "new")
            figures["assign them"] = command(workspace.folder, "assign")
            figures["place one abstract"] = command(workspace.folder, "assign", "--text", text)
            figures["the same from Python"] = timed(lambda: workspace.place_text(text), 9)
            figures["status"] = command(workspace.folder, "status")
            figures["similar papers"] = command(workspace.folder, "similar", "p0000500")
            figures["export memberships"] = command(workspace.folder, "export", folder / "all.csv")
            if with_baseline:
                figures |= read_citations(workspace.folder)
        finally:
            workspace.stop()
    return figures, {score: round(run[score], 3) for score in ("accuracy", "nmi")}


def start_up() -> None:
    for name, words in {
        "citeloom --help": [shutil.which("citeloom", path=Path(sys.executable).parent), "--help"],
        "import typer (baseline)": [sys.executable, "-c", "import typer"],
    }.items():
        show(name, timed(lambda words=words: subprocess.run(words, capture_output=True), 21))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--keep", type=Path, help="a new folder in which the workspaces stay")
    options = parser.parse_args()
    start_up()
    first: Figures = {}
    with tempfile.TemporaryDirectory(prefix="citeloom-") as scratch:
        for papers in options.papers:
            folder = (options.keep or Path(scratch)) / str(papers)
            figures, scores = measure(folder, papers, with_baseline=not first)
            print(f"\n{papers:,} papers; planted topics: {json.dumps(scores)}")
            for name, cost in figures.items():
                show(name, cost, f"{cost.seconds / first[name].seconds:5.1f}×" if first else "")
            first = first or figures


if __name__ == "__main__":
    main()
