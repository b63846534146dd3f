"""Reads the history of runs, what changed between them, and how they meet the labels."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import cast

import numpy as np

from ...clustering.linkage.folding import fold
from ...core.pipeline import pipelined
from ...graph.connection import READERS, Row
from ...graph.papers.corpus import PaperReader
from ...graph.runs.reading import list_runs, read_clusters, read_members
from ...graph.runs.rows import Cluster, Run
from ...jobs.runs.evaluate import evaluate, read_dendrogram
from .rows import RunFlow
from .view import WorkspaceView

BRANCHES = 30


@dataclass(frozen=True)
class Branch:
    """A leaf of a dendrogram whose lower part is folded away."""

    topic: int
    """The topic that most of its papers have."""
    papers: int
    labels: Counter[str]


@lru_cache(maxsize=2)
def read_runs(workspace: WorkspaceView) -> list[Run]:
    return list_runs(workspace.graph)


@lru_cache(maxsize=32)
def topics_of_run(workspace: WorkspaceView, run: int) -> dict[int, Cluster]:
    """Its clusters by topic, in the order of their `index`."""
    return {cluster["topic"]: cluster for cluster in read_clusters(workspace.graph, run)}


@lru_cache(maxsize=16)
def read_run_flows(workspace: WorkspaceView, run: int) -> list[RunFlow]:
    """Largest first."""
    return cast(list[RunFlow], workspace.graph.read("app/run_flows", run=run))


@lru_cache(maxsize=32)
def read_scores(workspace: WorkspaceView, run: int) -> dict[str, float]:
    """Against the labels that the papers have now. Empty if none of the run's papers has one."""
    return evaluate(workspace.graph, run) if read_label_counts(workspace, run) else {}


@lru_cache(maxsize=16)
def read_label_counts(workspace: WorkspaceView, run: int) -> dict[int, Counter[str]]:
    """The labels in each topic."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    ids = [cluster["id"] for cluster in topics_of_run(workspace, run).values()]

    def read(first: int) -> list[Row]:
        return workspace.graph.read("app/label_counts", clusters=ids[first::READERS])

    for row in chain.from_iterable(pipelined(read, range(READERS), READERS)):
        counts[row["topic"]][row["label"]] = row["papers"]
    return dict(counts)


@lru_cache(maxsize=16)
def read_branches(workspace: WorkspaceView, run: int) -> tuple[np.ndarray, list[Branch]] | None:
    """The top of the papers' dendrogram, in scipy's format, if the run's method made one."""
    ids, merges = read_dendrogram(workspace.graph, run)
    if merges is None:
        return None
    members, reader = read_members(workspace.graph, run), PaperReader(workspace.graph)
    topic_of = dict(zip(members.ids, members.topics.tolist(), strict=True))
    label_of = dict(zip(reader.ids, reader.labels(), strict=True))
    top, groups = fold(merges, BRANCHES)
    if len(groups) < 2:
        return None
    branches = []
    for group in groups:
        papers = [ids[leaf] for leaf in group if ids[leaf] in topic_of]
        topics = Counter(topic_of[paper] for paper in papers)
        labels = Counter(filter(None, map(label_of.get, papers)))
        branches.append(Branch(max(topics, key=topics.__getitem__, default=0), len(papers), labels))
    return top, branches
