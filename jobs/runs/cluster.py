"""Reads the corpus, clusters it, applies the user's corrections, and publishes the run."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Literal, cast

import numpy as np

from ...clustering.assignment.learning import fit_arrays
from ...clustering.corpus import Corpus
from ...clustering.lineage import orient
from ...core.advice import Step, advice, option
from ...core.errors import CiteloomError
from ...core.workers import using_dask
from ...graph.connection import Graph, Row
from ...graph.edits.log import CORRECTIONS, read_entries
from ...graph.papers.corpus import PaperReader
from ...graph.runs.layers import Layers
from ...graph.runs.memberships import node_id
from ...graph.runs.publishing import add_arrays, next_run_id, publish, update_run, write_draft
from ...graph.runs.reading import list_runs, read_clusters, require_run
from ...graph.runs.rows import Cluster, Run
from ...graph.runs.vectors import write_vectors
from ...graph.status import Counts, counts
from ..edits.applying import notes_on
from ..meaning.choice import choose_model
from ..writing import writing
from .assign import assign
from .drafting import MAP_PAPERS as MAP_PAPERS
from .drafting import draft_run
from .evaluate import dendrogram_arrays, number_classes, score_run
from .history import prune_after_run
from .methods import METHODS, Result, Task
from .settings import RunSettings
from .succession import Numbering, Previous, number_clusters, trace_changes
from .upkeep import prepare, settling

BYTES_PER_PAPER = 1_000  # About what a run's memberships and their log take on disk.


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
    model: str | None = None,
    fresh: bool = False,
    dask: str | None = None,
) -> RunReport:
    """Make and publish a run. With the current run's method, an option left out keeps its value.

    `clusters="auto"` and `stop_words=()` go back to the defaults. `dask` is the address of a Dask
    scheduler, whose workers then do the heavy work.
    """
    with using_dask(dask), writing(graph, "cluster"):
        current = current_settings(graph)
        if method == current.method and _is_corrected_count(graph, clusters):
            clusters = None
        settings = current.changed(
            method, clusters, stop_words, seed=seed, content_weight=content_weight, linkage=linkage
        )
        return make_run(graph, settings, model=model, fresh=fresh)


def cluster_and_assign(graph: Graph, **options: Any) -> RunReport:
    """`cluster`, and then place the papers that it left out: those without a label."""
    with writing(graph, "cluster"):
        report = cluster(graph, **options)
        return _report(graph) if counts(graph)["unassigned"] and assign(graph).assigned else report


def recluster(graph: Graph) -> RunReport:
    """`cluster_and_assign` with the current run's settings."""
    return cluster_and_assign(graph, method=current_settings(graph).method)


def current_settings(graph: Graph) -> RunSettings:
    run = _published(graph)
    return RunSettings.from_json(run["settings"]) if run else RunSettings()


def make_run(
    graph: Graph,
    settings: RunSettings,
    *,
    model: str | None = None,
    fresh: bool = False,
    papers: Sequence[str] | None = None,
) -> RunReport:
    """With `papers`, the run holds only those, and leaves the rest to `assign`."""
    started = time.monotonic()
    with settling(graph, "cluster"):
        _check_size(counts(graph), settings)
        choice = choose_model(graph, _published(graph), model, fresh=fresh)
        reader = PaperReader(graph, papers)
        graph.require_room(BYTES_PER_PAPER * len(reader.ids))
        corpus = choice.meaning.add_to(reader.corpus())
        previous = Previous.read(graph, corpus.ids)
        start = None if fresh or choice.changed else _warm_start(previous, settings)
        same_number = previous and previous.settings.clusters == settings.clusters
        set_aside = previous.set_aside if previous and same_number and settings.clusters else []
        asked = _without(settings, len(set_aside))
        result = METHODS[settings.method].run(Task(corpus, asked, start, reader.labels))
        if previous:
            positions = orient(result.field_map.positions, previous.positions)
            result = replace(result, field_map=replace(result.field_map, positions=positions))
        numbering = number_clusters(graph, corpus.ids, result.field_map.labels, settings)
        properties = _scores(reader, result) | choice.properties()
        properties |= {
            "id": next_run_id(graph),
            "method": settings.method,
            "seed": settings.seed,
            "settings": settings.to_json(),
            "warm": start is not None,
            "previous": previous.run["id"] if previous else None,
            "set_aside": set_aside or None,
            "created": datetime.now(UTC).isoformat(timespec="seconds"),
        }
        run, events = _write(graph, properties, corpus, result, numbering, previous)
        missing = [corpus.ids[row] for row in np.flatnonzero(result.field_map.labels < 0).tolist()]
        if papers is not None:
            missing += sorted(set(PaperReader(graph).ids) - set(corpus.ids))
        ended = [event["topic"] for event in events if event["change"] == "ended"]
        update_run(graph, run["id"], ended_topics=ended, seconds=time.monotonic() - started)
        left = _published(graph)
        publish(graph, run, numbering.snapshot, missing, numbering.new_topics, events)
        prune_after_run(graph, left and left["id"])
        choice.meaning.forget_unused()
    return _report(graph)


def _write(
    graph: Graph,
    properties: Row,
    corpus: Corpus,
    result: Result,
    numbering: Numbering,
    previous: Previous | None,
) -> tuple[Run, list[Row]]:
    """Write the run as a draft, with the corrections. Returns it, and its topics' events."""
    field_map = result.field_map
    draft = draft_run(properties, corpus, field_map, numbering.topics)
    run = cast(Run, draft.run)
    is_corrected = bool(read_entries(graph, CORRECTIONS))
    with ThreadPoolExecutor(1) as pool:
        # Learns to assign while Neo4j writes. A corrected run learns it when it first assigns.
        stop_words = RunSettings.from_json(run["settings"]).stop_words
        model = None if is_corrected else pool.submit(fit_arrays, corpus, field_map, stop_words)
        write_draft(graph, draft)
    tree = {} if result.dendrogram is None else dendrogram_arrays(corpus.ids, result.dendrogram)
    add_arrays(graph, run["id"], (model.result() if model else {}) | tree)
    write_vectors(graph, run["id"], corpus.ids, field_map.vectors)
    prepare(graph, run)

    if is_corrected:
        layers = Layers.read(graph, run["id"])
        shown = layers.shown()
        ids, topics = shown.ids, shown.topics
        cluster_ids = {topic: cluster["id"] for topic, cluster in layers.clusters.items()}
    else:
        rows = np.flatnonzero(field_map.labels >= 0)
        ids = [corpus.ids[row] for row in rows.tolist()]
        topics = np.array(numbering.topics)[field_map.labels[rows]]
        cluster_ids = {topic: node_id(run["id"], i) for i, topic in enumerate(numbering.topics)}
    return run, trace_changes(graph, ids, topics, cluster_ids, previous)


def _published(graph: Graph) -> Run | None:
    """The current run, even if all its papers have left."""
    return next((run for run in list_runs(graph) if run.get("current")), None)


def _is_corrected_count(graph: Graph, clusters: object) -> bool:
    """Whether the number asked for is just what the user's edits have made of the current run's."""
    run = _published(graph)
    if not run or clusters != run["clusters"] or not current_settings(graph).clusters:
        return False
    return bool(read_entries(graph, (*CORRECTIONS, "exclude")))


def _report(graph: Graph) -> RunReport:
    run = require_run(graph)
    by_topic = sorted(read_clusters(graph, run["id"]), key=lambda cluster: cluster["topic"])
    return RunReport(run, by_topic, notes_on(graph, run))


def _check_size(totals: Counts, settings: RunSettings) -> None:
    papers = totals["papers"]
    if not papers and totals["excluded"]:
        raise CiteloomError("Every paper is excluded. Include some of them again first.")
    if not papers:
        raise CiteloomError(f"This workspace has no papers. {advice(Step.LOAD)}")
    if (settings.clusters or 1) > papers:
        raise CiteloomError(
            f"Cannot make {settings.clusters:,} clusters of {papers:,} papers. "
            f"Give {option('clusters', papers)} or fewer, or {option('clusters', 'auto')}."
        )
    METHODS[settings.method].check_size(papers, settings)


def _warm_start(previous: Previous | None, settings: RunSettings) -> np.ndarray | None:
    if not previous or not METHODS[settings.method].starts_warm:
        return None
    alike = previous.settings.granularity() == settings.granularity()
    return previous.start if alike and (previous.start >= 0).any() else None


def _without(settings: RunSettings, excluded_clusters: int) -> RunSettings:
    """An excluded cluster keeps its place in the count, so that no other is split to fill it."""
    if settings.clusters is None:
        return settings
    return replace(settings, clusters=max(settings.clusters - excluded_clusters, 1))


def _scores(reader: PaperReader, result: Result) -> Row:
    found, classes = result.field_map, number_classes(reader.labels())[1]
    return score_run(classes, found.labels, found.sublabels, found.tree, result.dendrogram)
