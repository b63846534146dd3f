"""Whole commands on real-shaped exports of several sizes, with time and peak memory for each.

python -m benchmarks.scale [--records 5000 50000] [--keep FOLDER]
"""

import argparse
import tempfile
from pathlib import Path

from sklearn.metrics import normalized_mutual_info_score

from citeloom.api import Workspace

from .support.real_shaped import paper_id, write_exports
from .support.synthetic import TOPICS
from .support.timing import Cost, command, in_new_process, show

NEW_PAPERS = 10
PLANTED = """
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
RETURN collect(toInteger(split(p.categories[0], ' ')[1])) AS planted, collect(c.topic) AS found
"""


def commands(folder: Path) -> dict[str, tuple[object, ...]]:
    """The words are made up, so a sentence model could make nothing of them."""
    return {
        "load": ("load", folder / "exports"),
        "cluster": ("cluster", "--clusters", TOPICS, "--model", "none"),
        f"load {NEW_PAPERS} more": ("load", folder / "later.txt"),
        "assign them": ("assign",),
        "remove one": ("remove", paper_id(500)),
        "pin one": ("topics", "pin", paper_id(501), 2),
        "merge two topics": ("topics", "merge", TOPICS - 1, TOPICS),
        "similar papers": ("similar", paper_id(502)),
        "the authors' table": ("stats", "authors"),
        "the report": ("export", folder / "report.html"),
    }


def measure(folder: Path, records: int, smallest: dict[str, Cost]) -> dict[str, Cost]:
    in_new_process(write_exports, folder / "exports", records, NEW_PAPERS)
    print(f"\n{records:,} records", flush=True)
    figures = {}
    with Workspace(folder / "workspace") as workspace:
        try:
            workspace.status()
            for name, arguments in commands(folder).items():
                figures[name] = cost = command(workspace.folder, *arguments)
                show(name, cost, cost.against(smallest[name]) if smallest else "")
                if name == "cluster":
                    score = normalized_mutual_info_score(*workspace.query(PLANTED).rows[0].values())
                    print(f"    NMI with the planted topics: {100 * score:.1f}")
        finally:
            workspace.stop()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, nargs="+", default=[5_000, 50_000])
    parser.add_argument("--keep", type=Path, help="a new folder in which the workspaces stay")
    options = parser.parse_args()
    smallest: dict[str, Cost] = {}
    with tempfile.TemporaryDirectory(prefix="citeloom-") as scratch:
        for records in options.records:
            figures = measure((options.keep or Path(scratch)) / str(records), records, smallest)
            smallest = smallest or figures


if __name__ == "__main__":
    main()
