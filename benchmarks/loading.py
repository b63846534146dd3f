"""Times a first load of plain tables, against batched MERGE.

python -m benchmarks.loading [--papers N]
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from pyarrow import parquet

from citeloom.graph.connection import Graph, Row, batches
from citeloom.graph.status import counts
from citeloom.jobs.papers.load import load
from tests.support.empty import empty

from .support.corpora import scratch_workspace
from .support.synthetic import write_tables
from .support.timing import Cost, in_new_process, show, watching

WARM_UP_PAPERS = 2_000
MERGE_PAPERS = "UNWIND $rows AS row MERGE (p:Paper {id: row.id}) SET p += row"
MERGE_CITATIONS = """UNWIND $rows AS row
MATCH (a:Paper {id: row.citing}) MATCH (b:Paper {id: row.cited}) MERGE (a)-[:CITES]->(b)"""

Loader = Callable[[Graph, Path], Callable[[], object]]
"""Does what is not timed, and gives what is."""


def citeloom(graph: Graph, folder: Path) -> Callable[[], object]:
    return lambda: load(graph, folder)


def merge_rows(graph: Graph, folder: Path) -> Callable[[], object]:
    """The baseline. Its parsing is not timed."""
    papers, citations = (
        parquet.read_table(folder / f"{name}.parquet").to_pylist()
        for name in ("papers", "citations")
    )

    def write() -> None:
        with graph.session() as session:
            for query, rows in ((MERGE_PAPERS, papers), (MERGE_CITATIONS, citations)):
                for batch in batches(rows):
                    session.run(query, rows=batch).consume()

    return write


def measure(loader: Loader, size: int) -> Cost:
    """In a new process and a new database, whose server has run the same queries once."""
    with tempfile.TemporaryDirectory() as name:
        small, full = Path(name, "small"), Path(name, "full")
        write_tables(small, WARM_UP_PAPERS)
        write_tables(full, size)
        cost, totals = in_new_process(_measure, loader, small, full)
    loaded = "{citations:,} citations, {references:,} references".format_map(totals)
    show(f"  {loader.__name__}, {totals['papers']:,} papers", cost, loaded)
    return cost


def _measure(loader: Loader, small: Path, full: Path) -> tuple[Cost, Row]:
    with scratch_workspace() as (_, graph):
        loader(graph, small)()
        empty(graph)
        work = loader(graph, full)
        with watching() as cost:
            work()
        return cost, counts(graph)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=100_000)
    papers = parser.parse_args().papers
    ours, baseline = (measure(loader, papers) for loader in (citeloom, merge_rows))
    print(f"  {baseline.seconds / ours.seconds:.2f} times as fast")


if __name__ == "__main__":
    main()
