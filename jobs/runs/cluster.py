"""Reads the corpus, clusters it, and publishes the result as a run."""

import json
import platform
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any, Literal

import numpy as np

from ...clustering.arrays.vectors import close_gaps
from ...clustering.assignment.learning import fit_arrays
from ...clustering.corpus import Corpus
from ...clustering.describe.summaries import (
    citation_flows,
    summarise_clusters,
    summarise_subclusters,
)
from ...clustering.field_map import FieldMap
from ...clustering.lineage import orient
from ...core.errors import CiteloomError
from ...graph.connection import Graph, Row
from ...graph.lease import writing
from ...graph.papers.corpus import PaperReader
from ...graph.runs.publishing import Draft, add_arrays, next_run_id, publish, write_draft
from ...graph.runs.reading import list_runs, read_clusters, require_run
from ...graph.runs.rows import Cluster, Run
from ...graph.status import counts
from .assign import assign
from .evaluate import dendrogram_arrays, number_classes, score_run
from .history import prune_runs
from .methods import METHODS, Task
from .settings import RunSettings
from .succession import Previous, Succession, succeed

MAP_PAPERS = 10_000
LIBRARIES = ("citeloom", "numpy", "scipy", "scikit-learn", "opentsne", "neo4j")


@dataclass(frozen=True)
class RunReport:
    run: Run
    clusters: list[Cluster]
    """By topic."""
    notes: list[str] = field(default_factory=list)
    """What the user should know, such as the corrections that cannot hold in this run."""


def cluster(
    graph: Graph,
    *,
    method: str = "auto",
    clusters: int | Literal["auto"] | None = None,
    seed: int | None = None,
    content_weight: float | None = None,
    linkage: str | None = None,
    stop_words: Sequence[str] | str | None = None,
    fresh: bool = False,
) -> RunReport:
    """Make and publish a run. With the current run's method, an option left out keeps its value.

    `clusters="auto"` and `stop_words=()` go back to the defaults.
    """
    with writing(graph, "cluster"):
        settings = current_settings(graph).changed(
            method, clusters, stop_words, seed=seed, content_weight=content_weight, linkage=linkage
        )
        return make_run(graph, settings, fresh=fresh)


def cluster_and_assign(graph: Graph, **options: Any) -> RunReport:
    """`cluster`, and then place the papers that it left out: those without a label."""
    with writing(graph, "cluster"):
        report = cluster(graph, **options)
        return _report(graph, report.notes) if assign(graph).assigned else report


def recluster(graph: Graph) -> RunReport:
    """`cluster_and_assign` with the current run's settings."""
    return cluster_and_assign(graph, method=current_settings(graph).method)


def current_settings(graph: Graph) -> RunSettings:
    run = next((run for run in list_runs(graph) if run.get("current")), None)
    return RunSettings.from_json(run["settings"]) if run else RunSettings()


def _report(graph: Graph, notes: list[str]) -> RunReport:
    run = require_run(graph)
    return RunReport(run, sorted(read_clusters(graph, run["id"]), key=lambda c: c["topic"]), notes)


def make_run(
    graph: Graph, settings: RunSettings, *, fresh: bool = False, papers: Sequence[str] | None = None
) -> RunReport:
    """With `papers`, the run holds only those, and leaves the rest to `assign`."""
    started = time.monotonic()
    with writing(graph, "cluster"):
        _check_size(counts(graph)["papers"], settings)
        reader = PaperReader(graph, papers)
        corpus = reader.corpus()
        previous = Previous.read(graph, corpus.ids)
        start = None if fresh else _warm_start(previous, settings)
        result = METHODS[settings.method].run(Task(corpus, settings, start, reader.labels))
        field_map, dendrogram = result.field_map, result.dendrogram
        if previous:
            field_map = replace(
                field_map, positions=orient(field_map.positions, previous.positions)
            )
        succession = succeed(graph, corpus.ids, field_map.labels, settings.to_json(), previous)
        classes = number_classes(reader.labels())[1]
        run: Row = score_run(
            classes, field_map.labels, field_map.sublabels, field_map.tree, dendrogram
        ) | {
            "id": next_run_id(graph),
            "method": settings.method,
            "seed": settings.seed,
            "settings": settings.to_json(),
            "warm": start is not None,
            "previous": previous.run["id"] if previous else None,
            "created": datetime.now(UTC).isoformat(timespec="seconds"),
        }
        with ThreadPoolExecutor(1) as pool:  # Learns to assign while Neo4j writes.
            model = pool.submit(fit_arrays, corpus, field_map, settings.stop_words)
            write_draft(graph, draft_run(run, reader, corpus, field_map, succession))
        tree = {} if dendrogram is None else dendrogram_arrays(corpus.ids, dendrogram)
        add_arrays(graph, run["id"], model.result() | tree)
        placed = {corpus.ids[row] for row in np.flatnonzero(field_map.labels >= 0).tolist()}
        everyone = corpus.ids if papers is None else PaperReader(graph).ids
        missing = [paper for paper in everyone if paper not in placed]
        graph.write("runs/set_seconds", run=run["id"], seconds=time.monotonic() - started)
        publish(graph, run, succession.snapshot, missing, succession.new_topics, succession.events)
        prune_runs(graph)
        return _report(graph, [])


def _check_size(papers: int, settings: RunSettings) -> None:
    if not papers:
        raise CiteloomError("This workspace has no papers. Add some with `citeloom load PATH`.")
    if (settings.clusters or 1) > papers:
        raise CiteloomError(
            f"Cannot make {settings.clusters:,} clusters of {papers:,} papers. "
            f"Give --clusters {papers} or fewer."
        )
    METHODS[settings.method].check_size(papers, settings)


def _warm_start(previous: Previous | None, settings: RunSettings) -> np.ndarray | None:
    """The current clusters, numbered without the gaps that emptied ones leave."""
    if not previous or settings.method != "auto" or previous.run["settings"] != settings.to_json():
        return None
    start = close_gaps(previous.clusters)
    return start if (start >= 0).any() else None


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
