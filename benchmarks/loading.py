"""Times loading: against batched MERGE, and at ten times the records with references.

python -m benchmarks.loading [first|matching] [--papers N] [--records N]
"""

import argparse
import csv
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from pyarrow import parquet

from citeloom.graph.connection import Graph, Row, batches
from citeloom.graph.status import counts
from citeloom.jobs.papers.load import load
from tests.support.empty import empty

from .corpora import scratch_workspace
from .synthetic import write_tables
from .timing import Cost, in_new_process, show, watching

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


def write_export(folder: Path, records: int) -> None:
    """A Scopus CSV with 40 references a record: 8 within the file, and 32 to other works."""
    rng = random.Random(0)

    def word() -> str:
        return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3))

    words = [word() for _ in range(20_000)]
    works = [
        (
            ", ".join(f"{word().title()} {rng.choice('ABCDEFG')}." for _ in range(3)),
            " ".join(rng.choices(words, k=9)).capitalize(),
            f"Journal of {words[number % 300].title()}",
            *(rng.randint(1, 90), rng.randint(1, 2000), rng.randint(1990, 2025)),
        )
        for number in range(11 * records)
    ]

    def cite(number: int) -> str:
        authors, title, venue, volume, page, year = works[number]
        pages = f"pp. {page}-{page + 9}, " if rng.random() < 0.7 else ""
        return f"{authors}, {title}, {venue}, {volume}, {pages}({year})"

    folder.mkdir(parents=True)
    with (folder / "scopus.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        header = "Authors,Title,Source title,Volume,Page start,Year,Abstract,References,EID"
        table.writerow(header.split(","))
        for number, work in enumerate(works[:records]):
            cited = rng.sample(range(records), 8) + rng.sample(range(records, len(works)), 32)
            abstract = " ".join(rng.choices(words, k=150))
            table.writerow([*work, abstract, "; ".join(map(cite, cited)), f"2-s2.0-{number}"])


def measure(loader: Loader, write: Callable[[Path, int], None], size: int) -> Cost:
    """In a new process and a new database, whose server has run the same queries once."""
    with tempfile.TemporaryDirectory() as name:
        small, full = Path(name, "small"), Path(name, "full")
        write(small, WARM_UP_PAPERS)
        write(full, size)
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
    parser.add_argument("only", nargs="?", choices=["first", "matching"])
    parser.add_argument("--papers", type=int, default=100_000)
    parser.add_argument("--records", type=int, default=50_000)
    options = parser.parse_args()
    if options.only != "matching":
        print("First load of plain tables")
        ours, baseline = (measure(f, write_tables, options.papers) for f in (citeloom, merge_rows))
        print(f"  {baseline.seconds / ours.seconds:.2f} times as fast")
    if options.only != "first":
        print("Parse, match and write 40 references a record")
        sizes = options.records // 10, options.records
        small, large = (measure(citeloom, write_export, size) for size in sizes)
        print(f"  {large.seconds / small.seconds:.1f} times the time")


if __name__ == "__main__":
    main()
