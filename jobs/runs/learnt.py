"""What a run has learnt of its papers: their vectors, and how to assign new ones.

Both are stored with the run. Where they are missing or out of date, they are learnt again here.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from threadpoolctl import threadpool_limits

from ...clustering.arrays.vectors import rows_by_label, spread
from ...clustering.assignment.model import PREFIX, Model
from ...clustering.corpus import Corpus
from ...clustering.field_map import FieldMap, Name
from ...core.errors import BusyError
from ...core.progress import stage
from ...graph import lease
from ...graph.connection import Graph
from ...graph.papers.corpus import PaperReader
from ...graph.runs.arrays import read_arrays
from ...graph.runs.publishing import add_arrays
from ...graph.runs.reading import Members, read_members, values_for
from ...graph.runs.rows import Run
from ...graph.runs.vectors import read_vectors, write_vectors
from ...graph.status import revision
from ..meaning.vectors import Meaning
from .settings import RunSettings

SAMPLE = 40_000  # Papers that are read to learn assignment again...
SAMPLE_PER_CLUSTER = 100  # ...but at least this many of each cluster.


def read_corpus(graph: Graph, run: Run, ids: Sequence[str] | None = None) -> Corpus:
    """All papers or the named ones, in the order of their ids, as this run would see them."""
    return Meaning.of_run(graph, run).add_to(PaperReader(graph, ids).corpus())


def stop_words_of(run: Run) -> tuple[str, ...]:
    return RunSettings.from_json(run["settings"]).stop_words


def read_model(graph: Graph, run: Run) -> Model:
    """Removing, excluding or moving papers discards the stored model."""
    if not (arrays := read_arrays(graph, run["id"], PREFIX)):
        seen = revision(graph)
        with stage("Learning the topics as they are now"):
            arrays = _learn_model(graph, run)
        _keep(graph, seen, lambda: add_arrays(graph, run["id"], arrays))
    return Model.from_arrays(arrays)


def learn_vectors(graph: Graph, run: Run, ids: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """As `read_vectors`, after comparing all papers again: those that came after the run too."""
    from ...clustering.describe.mapping import gather_evidence
    from ...clustering.embedding.subject_vectors import embed

    seen, corpus = revision(graph), read_corpus(graph, run)
    with threadpool_limits(1):
        evidence = gather_evidence(corpus, stop_words_of(run))
        vectors = evidence.restore(embed(evidence).vectors[:])
    if _keep(graph, seen, lambda: write_vectors(graph, run["id"], corpus.ids, vectors)):
        return read_vectors(graph, run["id"], ids)
    rows = values_for(ids, corpus.ids, np.arange(len(corpus)))
    return vectors[rows] * (rows >= 0)[:, None], rows >= 0


def _keep(graph: Graph, seen: str, store: Callable[[], None]) -> bool:
    """Store what was learnt, unless another job is writing or has written since."""
    with suppress(BusyError):
        if lease.holds_lease(graph) or revision(graph) == seen:
            with lease.writing(graph, "learn the topics"):
                store()
            return True
    return False


def _learn_model(graph: Graph, run: Run) -> dict[str, np.ndarray]:
    from ...clustering.assignment.learning import fit_arrays

    everyone = read_members(graph, run["id"])
    clusters = int(everyone.clusters.max()) + 1
    members = _sample(everyone, clusters)
    corpus = read_corpus(graph, run, members.ids)
    members = members.where(values_for(corpus.ids, members.ids, np.arange(len(members.ids))))
    divided = everyone.subclusters >= 0
    parents = np.full(everyone.subclusters.max(initial=-1) + 1, -1)
    parents[everyone.subclusters[divided]] = everyone.clusters[divided]
    unused = np.empty(0)
    field_map = FieldMap(
        labels=members.clusters,
        sublabels=members.subclusters,
        subcluster_parents=parents,
        positions=members.positions,
        names=[Name("", [])] * clusters,
        subcluster_names=[],
        **dict.fromkeys(("scores", "second_labels", "second_scores", "cohesion", "tree"), unused),
    )
    return fit_arrays(corpus, field_map, stop_words_of(run))


def _sample(members: Members, clusters: int) -> Members:
    """Assigned poor fits are left out. Else the papers of another field would come to fit."""
    members = members.where(np.argsort(members.ids))
    strangers = members.poor_fits & (members.via == "assignment")
    chosen = []
    for rows in rows_by_label(members.clusters, clusters):
        fitting = rows if strangers[rows].all() else rows[~strangers[rows]]
        count = max(SAMPLE * len(rows) // len(members.ids), SAMPLE_PER_CLUSTER)
        chosen.append(fitting[spread(len(fitting), count)])
    return members.where(np.concatenate(chosen))
