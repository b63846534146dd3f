"""The main path: the chain of citations that the most routes through the field share.

A citation's weight is its search path count (V. Batagelj, 2003): how many routes from a paper
that nobody cites to a paper that cites nothing pass through it. The main path is the route with
the largest sum of weights.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from .field import Field, LackingError, lacking, links_per_paper, papers_per_column
from .rankings import paper_cells
from .table import CITED_IN_CORPUS, TOPIC, Column, Table, number


def main_path(field: Field, limit: int | None = None) -> Table:
    if not field.literature.citations.nnz:
        raise lacking("citations")
    citations = without_cycles(
        field.literature.citations[field.rows][:, field.rows], field.papers.years
    )
    if not citations.nnz:
        raise LackingError("None of these papers cites another of them, so there is no main path.")
    path, shares = heaviest_route(citations)
    rows = [
        {"step": step} | cells | {"route_share": number(share, 4)}
        for step, (cells, share) in enumerate(
            zip(paper_cells(field, path), [np.nan, *shares], strict=True), 1
        )
    ]
    columns = [Column("step", "Step"), Column("name", "Paper", "work")]
    columns += [Column("route_share", "Share of routes", "share"), CITED_IN_CORPUS, TOPIC]
    explanation = (
        "Each paper cites the one before it. Of all chains of citations among these papers, this "
        "one has the largest search path count. The share is of the routes that use that citation."
    )
    return Table("Main path", columns, rows[:limit], explanation)


def without_cycles(citations: csr_array, years: np.ndarray) -> csr_array:
    """Among papers that cite each other in a circle, keeps only citations of earlier ones.

    Within a year, the paper that is cited more counts as the earlier.
    """
    circles = connected_components(citations, connection="strong")[1]
    age_rank = np.argsort(np.lexsort((-papers_per_column(citations), years)))
    citing, cited = citations.tocoo().coords
    kept = (circles[citing] != circles[cited]) | (age_rank[cited] < age_rank[citing])
    return csr_array((np.ones(kept.sum(), np.int8), (citing[kept], cited[kept])), citations.shape)


def heaviest_route(citations: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The papers, cited before citing, and the share of all routes through each citation."""
    steps = list(_steps(citations))
    # As logarithms, since the counts grow exponentially with the length of the routes.
    from_newest = np.where(papers_per_column(citations) == 0, 0, -np.inf)
    for citing, cited in steps:
        np.logaddexp.at(from_newest, cited, from_newest[citing])
    is_oldest = links_per_paper(citations) == 0
    to_oldest = np.where(is_oldest, 0, -np.inf)
    for citing, cited in reversed(steps):
        np.logaddexp.at(to_oldest, citing, to_oldest[cited])
    routes = np.logaddexp.reduce(from_newest[is_oldest & (papers_per_column(citations) > 0)])

    def share(citing: np.ndarray, cited: np.ndarray) -> np.ndarray:
        return np.exp(from_newest[citing] + to_oldest[cited] - routes)

    best, onward = np.zeros(len(is_oldest)), np.full(len(is_oldest), -1)
    for citing, cited in reversed(steps):
        sums = best[cited] + share(citing, cited)
        np.maximum.at(best, citing, sums)
        wins = sums == best[citing]
        onward[citing[wins]] = cited[wins]
    path = [int(best.argmax())]
    while onward[path[-1]] >= 0:
        path.append(onward[path[-1]])
    oldest_first = np.array(path[::-1])
    return oldest_first, share(oldest_first[1:], oldest_first[:-1])


def _steps(citations: csr_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The citations in groups, such that those of a paper come before those that it makes."""
    waiting = papers_per_column(citations)
    ready = np.flatnonzero(waiting == 0)
    while len(ready):
        made = citations[ready]
        yield np.repeat(ready, links_per_paper(made)), made.indices
        cited, times = np.unique(made.indices, return_counts=True)
        waiting[cited] -= times
        ready = cited[waiting[cited] == 0]
