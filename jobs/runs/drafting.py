"""Turns what a method found into the nodes of a run."""

import json
import platform
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version

import numpy as np

from ...clustering.arrays.vectors import blocks
from ...clustering.corpus import Corpus
from ...clustering.describe.summaries import (
    citation_flows,
    summarise_clusters,
    summarise_subclusters,
)
from ...clustering.field_map import FieldMap
from ...graph.connection import BATCH_ROWS, Row
from ...graph.runs.publishing import Draft, MembershipPage

MAP_PAPERS = 10_000
LIBRARIES = ("citeloom", "numpy", "scipy", "scikit-learn", "opentsne", "neo4j")


def draft_run(run: Row, corpus: Corpus, field_map: FieldMap, topics: Sequence[int]) -> Draft:
    papers = int((field_map.labels >= 0).sum())
    facts = {
        "clusters": len(field_map.names),
        "papers": papers,
        "clustered": papers,
        "citations": corpus.citations.nnz,
        "map_share": min(1.0, MAP_PAPERS / papers),
        "tree": field_map.tree.ravel().astype(float).tolist(),
        "versions": json.dumps(_versions(with_model=bool(run.get("model")))),
        "kept": False,
    }
    subclusters = [
        (int(parent), s | {"name": s["name"] or f"Subtopic {s['index'] + 1}"})
        for parent, s in zip(
            field_map.subcluster_parents, summarise_subclusters(field_map), strict=True
        )
    ]
    return Draft(
        run=run | facts,
        clusters=_clusters(field_map, topics),
        subclusters=subclusters,
        flows=citation_flows(corpus.citations, field_map.labels),
        memberships=_membership_pages(corpus.ids, field_map),
    )


def _versions(with_model: bool) -> dict[str, str]:
    versions = {"python": platform.python_version()} | {name: version(name) for name in LIBRARIES}
    if with_model:
        with suppress(PackageNotFoundError):  # Stored vectors can be all that a run needs.
            versions["onnxruntime"] = version("onnxruntime")
    return versions


def _clusters(field_map: FieldMap, topics: Sequence[int]) -> list[Row]:
    clusters = summarise_clusters(field_map)
    for cluster, topic in zip(clusters, topics, strict=True):
        name = cluster["auto_name"] or f"Topic {topic}"
        cluster |= {"topic": topic, "auto_name": name, "change": "continued"}
    for index, steadiness in enumerate(field_map.steadiness.tolist()):
        other = field_map.blurs_into.item(index)
        clusters[index]["steadiness"] = None if np.isnan(steadiness) else steadiness
        clusters[index]["blurs_into"] = topics[other] if other >= 0 else None
    return clusters


def _membership_pages(ids: Sequence[str], field_map: FieldMap) -> Iterator[MembershipPage]:
    poor_fits = field_map.poor_fits if len(field_map.poor_fits) else np.zeros(len(ids), bool)
    columns = (
        *(field_map.labels, field_map.sublabels, field_map.scores, field_map.positions),
        *(poor_fits, field_map.second_labels, field_map.second_scores),
    )
    for rows in blocks(len(ids), BATCH_ROWS):
        yield partial(_memberships, ids[rows], [column[rows] for column in columns])


def _memberships(ids: Sequence[str], columns: Sequence[np.ndarray]) -> Iterator[Row]:
    papers = zip(ids, *(column.tolist() for column in columns), strict=True)
    for paper, cluster, subcluster, score, (x, y), poor_fit, second, second_score in papers:
        if cluster < 0:
            continue
        shared = {"paper": paper, "via": "clustering"}
        first = {"rank": 1, "cluster": cluster, "score": score, "x": x, "y": y}
        first["subcluster"] = subcluster if subcluster >= 0 else None
        yield shared | first | ({"poor_fit": True} if poor_fit else {})
        if second >= 0:
            yield shared | {"rank": 2, "cluster": second, "score": second_score}
