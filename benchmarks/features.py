"""Times the tables, the networks and the report: beside a load, and at ten times the papers.

python -m benchmarks.analysis [capture|growth] [--papers N]
"""

import argparse
import random
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from citeloom.analysis.all_tables import TABLES
from citeloom.analysis.field import LackingError
from citeloom.analysis.networks import NETWORKS, NODES
from citeloom.graph.connection import Graph
from citeloom.graph.papers.literature import StoredLiterature
from citeloom.jobs.export import export_bytes
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.cluster import cluster
from tests.support.empty import empty
from tests.support.surveyed_field import COUNTRIES, Made, write_export

from .support.corpora import SHARED, scratch_workspace
from .support.timing import show, timed

REPEATS = 3
ROWS = 20
SYLLABLES = "ba de fi go ku la me ni po ru".split()
SUBJECTS = 12
CONSORTIUM = 3_000


def tables_and_networks(graph: Graph) -> None:
    """From a fresh read of the database."""
    field = StoredLiterature(graph).field({})
    for entry in TABLES.values():
        with suppress(LackingError):
            entry.make(field, ROWS if entry.is_ranking else None)
    for make in NETWORKS.values():
        make(field, NODES)


def measure(graph: Graph, name: str, export: Path) -> dict[str, float]:
    empty(graph)
    costs = {"load": timed(lambda: load(graph, export))}
    cluster(graph, model="none")
    costs["all tables and networks"] = timed(lambda: tables_and_networks(graph), REPEATS)
    sizes = {}
    for file in ("report.html", "report.docx"):
        costs[file] = timed(lambda f=file: sizes.update({f: len(export_bytes(graph, f))}), REPEATS)
    for step, cost in costs.items():
        size = f", {sizes[step] / 1e6:.1f} MB" if step in sizes else ""
        show(
            f"{name}: {step}", cost, f"{cost.seconds / costs['load'].seconds:.2f} of the load{size}"
        )
    return {step: cost.seconds for step, cost in costs.items()}


def made_up_papers(count: int) -> list[Made]:
    """Authors, keywords and cited works follow Zipf's law, and their numbers grow with `count`."""
    rng = random.Random(0)
    weights = list(accumulate(1 / (rank + 5) for rank in range(count)))

    def word(number: int) -> str:
        return "".join(SYLLABLES[int(digit)] for digit in f"{number:04}")

    def draw(subject: int, size: int) -> list[str]:
        ranks = rng.choices(range(count), cum_weights=weights, k=size)
        return [word(SUBJECTS * rank + subject) for rank in dict.fromkeys(ranks)]

    papers = []
    for number in range(count):
        subject = number % SUBJECTS
        names = draw(subject, rng.randint(1, 7)) if number else map(word, range(CONSORTIUM))
        authors = [f"{name.title()}, Jo" for name in names]
        earlier = range(subject, number, SUBJECTS)
        papers.append(
            Made(
                id=f"WOS:{number:015}",
                doi=f"10.1000/{number}",
                year=2010 + 10 * number // count,
                title=" ".join(draw(subject, 10)),
                venue=f"Journal of {draw(subject, 1)[0]}",
                type="Article",
                times_cited=int(rng.paretovariate(1.2)),
                authors=authors,
                countries=rng.choices(list(COUNTRIES), k=len(authors)),
                keywords=draw(subject, 6),
                cites=[f"10.1000/{n}" for n in rng.sample(earlier, min(3, len(earlier)))],
                books=[
                    f"{name.title()} A, 1999, BOOK {name.upper()}" for name in draw(subject, 25)
                ],
            )
        )
    return papers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["capture", "growth"])
    parser.add_argument("--papers", type=int, default=5_000, help="The smaller made-up corpus.")
    options = parser.parse_args()
    with scratch_workspace() as (folder, graph):
        if options.part != "growth":
            measure(graph, "capture", SHARED / "exports/capture/savedrecs.zip")
        if options.part != "capture":
            small, large = (
                measure(
                    graph, f"{n:,} papers", write_export(folder / f"{n}.txt", made_up_papers(n))
                )
                for n in (options.papers, 10 * options.papers)
            )
            for step in small:
                print(f"Ten times the papers, {step}: {large[step] / small[step]:.1f} × the time")


if __name__ == "__main__":
    main()
