"""Turns a method's result into the nodes of a run."""

import json
import platform
from collections.abc import Iterator, Sequence
from importlib.metadata import version

import numpy as np

from ..clustering.corpus import Corpus
from ..clustering.field_map import FieldMap
from ..clustering.summaries import citation_flows, summarise_clusters, summarise_subclusters
from ..graph.connection import Row
from ..graph.corpus import PaperReader
from ..graph.publishing import Draft
from .succession import Succession

MAP_PAPERS = 10_000
LIBRARIES = ("citeloom", "numpy", "scipy", "scikit-learn", "opentsne", "neo4j")


def draft_run(
    run: Row,
    reader: PaperReader,
    corpus: Corpus,
    field_map: FieldMap,
    succession: Succession,
) -> Draft:
    papers = int((field_map.labels >= 0).sum())
    versions = {"python": platform.python_version()} | {name: version(name) for name in LIBRARIES}
    facts = {
        "clusters": len(field_map.names),
        "papers": papers,
        "clustered": papers,
        "citations": corpus.citations.nnz,
        "map_share": min(1.0, MAP_PAPERS / papers),
        "tree": field_map.tree.ravel().astype(float).tolist(),
        "ended_topics": succession.ended_topics,
        "versions": json.dumps(versions),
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
        clusters=_clusters(reader, corpus, field_map, succession),
        subclusters=subclusters,
        flows=citation_flows(corpus.citations, field_map.labels),
        predecessors=succession.predecessors,
        memberships=_memberships(corpus.ids, field_map),
    )


def _clusters(
    reader: PaperReader, corpus: Corpus, field_map: FieldMap, succession: Succession
) -> list[Row]:
    summaries = summarise_clusters(corpus, field_map, *reader.years_and_authors())
    texts = reader.reference_texts([work for s in summaries for work in s["shared_references"]])
    return [
        summary
        | {
            "topic": topic,
            "change": change.kind,
            "auto_name": summary["auto_name"] or f"Topic {topic}",
            "shared_references": [texts[work] for work in summary["shared_references"]],
        }
        for summary, topic, change in zip(
            summaries, succession.topics, succession.changes, strict=True
        )
    ]


def _memberships(ids: Sequence[str], field_map: FieldMap) -> Iterator[Row]:
    for row in np.flatnonzero(field_map.labels >= 0).tolist():
        shared = {"paper": ids[row], "via": "clustering"}
        subcluster = field_map.sublabels.item(row)
        yield shared | {
            "rank": 1,
            "cluster": field_map.labels.item(row),
            "subcluster": subcluster if subcluster >= 0 else None,
            "score": field_map.scores.item(row),
            "x": field_map.positions.item(row, 0),
            "y": field_map.positions.item(row, 1),
        }
        if (second := field_map.second_labels.item(row)) >= 0:
            yield shared | {
                "rank": 2,
                "cluster": second,
                "score": field_map.second_scores.item(row),
            }
