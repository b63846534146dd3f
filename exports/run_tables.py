"""The two tables of a run, its memberships and its clusters, and what its figures draw."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ..analysis.field import Field, Work
from .citations import doi_url
from .rows import Cluster, Counts, DescribedCluster, Paper

Row = dict[str, Any]

MEMBERSHIP_COLUMNS = (
    *("paper", "topic", "topic_name", "subtopic", "rank", "score", "via", "poor_fit"),
    *("title", "year", "authors", "venue", "doi", "label", "citations", "x", "y"),
    *("times_cited", "type", "retracted"),
)
CLUSTER_COLUMNS = (
    *("topic", "name", "papers", "cohesion", "terms", "first_year", "last_year"),
    *("authors", "central_papers", "cited_papers", "change", "colour", "run"),
    *("central_paper_ids", "cited_paper_ids"),
)


def membership_rows(papers: Iterable[Paper]) -> Iterator[list[Any]]:
    for paper in papers:
        for membership in paper["memberships"]:
            row = {**paper, **membership, "paper": paper["id"]}
            yield [row[column] for column in MEMBERSHIP_COLUMNS]


def cluster_rows(
    clusters: Iterable[DescribedCluster], works: Mapping[str, Work]
) -> Iterator[list[Any]]:
    """`works` has the central and the most cited papers that are still in the corpus."""
    for cluster in clusters:
        years = year_counts(cluster)
        row = {**cluster, "papers": cluster["size"]}
        row |= {"first_year": min(years, default=None), "last_year": max(years, default=None)}
        for kind, ids in (
            ("central", cluster["central_papers"]),
            ("cited", cluster["cited_papers"]),
        ):
            row[f"{kind}_paper_ids"] = present = [paper for paper in ids if paper in works]
            row[f"{kind}_papers"] = [_with_link(works[paper]) for paper in present]
        yield [row.get(column) for column in CLUSTER_COLUMNS]


def _with_link(work: Work) -> str:
    return f"{work.citation} {doi_url(work.doi)}" if work.doi else work.citation


def year_counts(cluster: Counts) -> dict[int, int]:
    pairs = zip(cluster["years"], cluster["year_counts"], strict=True)
    return {year: count for year, count in pairs if count}


def papers_a_year(clusters: Iterable[Counts]) -> Counter[int]:
    return sum((Counter(year_counts(cluster)) for cluster in clusters), Counter[int]())


def counted(field: Field) -> dict[int, Counts]:
    """By topic, counting only the field's papers."""
    counts = {}
    for topic in field.topics:
        papers = field.papers.take(np.flatnonzero(field.papers.topics == topic["topic"]))
        years = dict(sorted(papers.a_year().items()))
        counts[topic["topic"]] = Counts(
            size=len(papers), years=list(years), year_counts=list(years.values())
        )
    return counts


def clusters_of(field: Field) -> list[Cluster]:
    counts = counted(field)
    return [Cluster(**{**topic, **counts[topic["topic"]]}) for topic in field.topics]


def positions_of(field: Field) -> list[np.ndarray]:
    """For each topic, its papers' places on the map."""
    return [field.papers.positions[field.papers.topics == t["topic"]] for t in field.topics]
