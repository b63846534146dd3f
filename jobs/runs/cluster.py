"""Reads the corpus, clusters it, and publishes the result as a run."""

import json
import platform
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version

import numpy as np

from ...clustering import thesis
from ...clustering.arrays.vectors import close_gaps
from ...clustering.assignment.learning import fit_arrays
from ...clustering.auto import cluster_papers
from ...clustering.consensus.partition import readable_number
from ...clustering.corpus import Corpus
from ...clustering.describe.mapping import map_partition
from ...clustering.describe.summaries import (
    citation_flows,
    summarise_clusters,
    summarise_subclusters,
)
from ...clustering.field_map import FieldMap, Name
from ...clustering.lineage import orient
from ...core.errors import CiteloomError
from ...graph.connection import Graph, Row
from ...graph.lease import writing
from ...graph.papers.corpus import PaperReader
from ...graph.runs.publishing import Draft, add_arrays, next_run_id, publish, write_draft
from ...graph.runs.reading import read_clusters, require_run
from ...graph.status import counts
from .evaluate import dendrogram_arrays, number_classes, score_run
from .history import prune_runs
from .settings import THESIS_METHODS, RunSettings
from .succession import Previous, Succession, succeed

MAP_PAPERS = 10_000
LIBRARIES = ("citeloom", "numpy", "scipy", "scikit-learn", "opentsne", "neo4j")


@dataclass(frozen=True)
class RunReport:
    run: Row
    """The properties of the published `Run`."""
    clusters: list[Row]
    """The properties of its clusters, by topic."""


def cluster(
    graph: Graph,
    *,
    method: str = "auto",
    clusters: int | None = None,
    seed: int = 0,
    content_weight: float = 0.5,
    linkage: str = "average",
    stop_words: Sequence[str] = (),
    fresh: bool = False,
) -> RunReport:
    """Make and publish a run. `auto` starts from a current run with the same settings."""
    words = tuple(sorted({word.lower() for entry in stop_words for word in entry.split()}))
    settings = RunSettings(method, clusters, seed, content_weight, linkage, words)
    return make_run(graph, settings, fresh=fresh)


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
        field_map, dendrogram = _run_method(reader, corpus, settings, start)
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
        published = require_run(graph)
        by_topic = sorted(read_clusters(graph, published["id"]), key=lambda c: c["topic"])
        return RunReport(published, by_topic)


def _check_size(papers: int, settings: RunSettings) -> None:
    if not papers:
        raise CiteloomError("This workspace has no papers. Add some with `citeloom load PATH`.")
    if (settings.clusters or 1) > papers:
        raise CiteloomError(
            f"Cannot make {settings.clusters:,} clusters of {papers:,} papers. "
            f"Give --clusters {papers} or fewer."
        )
    if settings.method in THESIS_METHODS:
        thesis.check_size(papers, settings.linkage)


def _warm_start(previous: Previous | None, settings: RunSettings) -> np.ndarray | None:
    """The current clusters, numbered without the gaps that emptied ones leave."""
    if not previous or settings.method != "auto" or previous.run["settings"] != settings.to_json():
        return None
    start = close_gaps(previous.clusters)
    return start if (start >= 0).any() else None


def _run_method(
    reader: PaperReader, corpus: Corpus, settings: RunSettings, start: np.ndarray | None
) -> tuple[FieldMap, np.ndarray | None]:
    """The clusters, and the papers' dendrogram if the method makes one."""
    seed, stop_words = settings.seed, settings.stop_words
    if settings.method == "auto":
        k = settings.clusters
        return cluster_papers(corpus, k, seed=seed, stop_words=stop_words, previous=start), None
    if settings.method == "labels":
        classes, labels = number_classes(reader.labels())
        if not classes:
            raise CiteloomError(
                "No paper has a label. Load a table with the columns `id` and `label`."
            )
        field_map = map_partition(corpus, labels, seed=seed, stop_words=stop_words)
        names = [Name(label, n.terms) for label, n in zip(classes, field_map.names, strict=True)]
        return replace(field_map, names=names), None
    labels, dendrogram = thesis.cluster_by_similarity(
        corpus,
        settings.clusters or readable_number(len(corpus)),
        similarity=settings.method,
        content_weight=settings.content_weight,
        linkage=settings.linkage,
        stop_words=stop_words,
    )
    return map_partition(corpus, labels, seed=seed, stop_words=stop_words), dendrogram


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
