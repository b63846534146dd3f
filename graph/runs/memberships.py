"""Writes memberships, and keeps the counts on their clusters in step."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..connection import Row, Transaction

_NOT_PROPERTIES = ("paper", "cluster", "subcluster")


def node_id(run: int, index: int) -> str:
    """The id of a cluster or subcluster. A cluster keeps it when its `index` changes later."""
    return f"{run}:{index}"


def first_index(id_: str) -> int:
    """The number in a `node_id`."""
    return int(id_.partition(":")[2])


def on_map(paper: str, share: float) -> bool:
    """Whether the paper is among the share of all papers that the map draws."""
    return zlib.crc32(paper.encode()) < share * 2**32


def add_memberships(tx: Transaction, run: int, rows: Sequence[Row]) -> None:
    """Place papers that the run lacks, count them, and take away their `Unassigned` label.

    A row has `paper` (an id), `cluster` and optionally `subcluster` (each a `first_index`).
    Its other keys become the membership's properties: `rank`, `score`, `via` and any more.
    """
    create_memberships(tx, run, rows)
    papers = [row["paper"] for row in rows if row["rank"] == 1]
    count_members(tx, papers, +1, run)
    tx.run("memberships/unmark_placed", papers=papers)


def create_memberships(tx: Transaction, run: int, rows: Iterable[Row]) -> None:
    """The nodes alone, for a new run whose counts are known."""
    share = tx.run("memberships/map_share", run=run)[0]["share"]
    groups: dict[tuple[int, int | None], list[Row]] = defaultdict(list)
    for row in rows:
        groups[row["cluster"], row.get("subcluster")].append(
            {
                "paper": row["paper"],
                "properties": {k: v for k, v in row.items() if k not in _NOT_PROPERTIES},
                "on_map": row["rank"] == 1 and on_map(row["paper"], share),
            }
        )
    tx.run(
        "memberships/create",
        groups=[
            {
                "cluster": node_id(run, cluster),
                "subcluster": None if subcluster is None else node_id(run, subcluster),
                "members": members,
            }
            for (cluster, subcluster), members in groups.items()
        ],
    )


def count_members(
    tx: Transaction, papers: Sequence[str], sign: int, run: int | None = None
) -> None:
    """Add these papers to their clusters' sizes and timelines (+1), or take them out (-1)."""
    rows = []
    for row in tx.run("memberships/tally", papers=list(papers), run=run):
        timeline = Counter(dict(zip(row["years"], row["year_counts"], strict=True)))
        timeline.update({year: sign * n for year, n in Counter(row["added"]).items()})
        years = sorted(+timeline)
        rows.append(
            {
                "cluster": row["cluster"],
                "change": sign * row["papers"],
                "years": years,
                "year_counts": [timeline[year] for year in years],
                "subclusters": [(id_, sign * n) for id_, n in Counter(row["subclusters"]).items()],
            }
        )
    if rows:
        tx.run("memberships/recount", rows=rows)
