"""A run's division into topics, in memory, and how a changed division is written back."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import cast

import numpy as np

from ...clustering.arrays.vectors import spread, unit
from ...clustering.corrections.moving import commonest, fit_of, groups
from ...clustering.corrections.subtopics import NONE, Copy, follow_topics
from ...clustering.field_map import Name
from ...clustering.lineage import Snapshot
from ...graph.connection import Graph, Row
from ...graph.edits.corrections import Layer, write_layer
from ...graph.runs.layers import Layers
from ...graph.runs.memberships import first_index, node_id
from ...graph.runs.reading import values_for
from ...graph.runs.rows import Run, StoredCluster
from ...graph.runs.shelf import Move
from ...graph.runs.topics import read_run_snapshot
from ...graph.runs.vectors import read_vectors
from ..runs.learnt import learn_vectors, read_corpus, stop_words_of

WHOLE_PAPERS = 20_000  # A run up to this size is always read whole.
# Papers that came after the run have no vector, and borrow that of their subtopic. If they are
# more than this share, all papers are compared again.
BORROWING = 0.25
RENAMED_AFTER = 0.2  # A topic is named anew when this share of its papers has come or gone.
NAMING_PAPERS = 200  # Of each topic that is named...
BACKGROUND_PAPERS = 400  # ...and of the rest of the field.


class Division:
    """The corrected layer of one run. Each array has an entry for each of `ids`.

    That covers excluded and absent papers, so that they come back to the right topic.
    An edit that concerns only some `topics` names them. Of a large run, little else is then read.
    """

    def __init__(self, graph: Graph, run: Run, topics: Collection[int] | None = None) -> None:
        self._graph, self.run = graph, run
        is_partial = topics is not None and run["papers"] > WHOLE_PAPERS
        self._unedited = read_run_snapshot(graph, run["id"]) if is_partial else None
        layers = Layers.read(graph, run["id"], topics if self._unedited else None)
        members = layers.corrected()
        self.ids, self.positions = members.ids, members.positions
        self.topics, self.subtopics = members.topics, members.subclusters
        shown = set(layers.every.ids[: layers.in_force])
        self.present = np.array([paper in shown for paper in self.ids], bool)
        self.clusters = layers.clusters
        self.subclusters = {s["index"]: s for c in self.clusters.values() for s in c["subclusters"]}

    def rows_of(self, ids: Sequence[str]) -> np.ndarray:
        """-1 for a paper that the run lacks."""
        return values_for(ids, self.ids, np.arange(len(self.ids)))

    def topic_count(self, topics: np.ndarray) -> int:
        return len(np.unique(topics[self.present]))

    def outcome(self, topics: np.ndarray) -> Snapshot:
        """What a correction remembers. A paper that was not read is where the run put it."""
        snapshot = Snapshot.of(self.ids, topics)
        return snapshot.over(self._unedited) if self._unedited else snapshot

    def subtopic_outcome(self, papers: np.ndarray) -> Snapshot:
        """The same for a subtopic: 1 for its papers, and 0 for all others."""
        whole = self.outcome(np.where(papers, 0, self.topics))  # No topic has the number 0.
        return Snapshot(whole.papers, (whole.groups == 0).astype("<i4"))

    def true_vectors(self, ids: Sequence[str]) -> np.ndarray:
        """The papers' own vectors, even if all papers must be compared again to get them."""
        vectors, known = read_vectors(self._graph, self.run["id"], ids)
        if not known.all():
            every, have = learn_vectors(self._graph, self.run, [*ids, *self.ids])
            vectors, self._stored = every[: len(ids)], (every[len(ids) :], have[len(ids) :])
            vars(self).pop("vectors", None)
        return vectors

    @cached_property
    def _stored(self) -> tuple[np.ndarray, np.ndarray]:
        vectors, known = read_vectors(self._graph, self.run["id"], self.ids)
        papers = max(self.present.sum(), self.run["papers"] if self._unedited else 0)
        if not known.any() or (~known[self.present]).sum() > BORROWING * papers:
            return learn_vectors(self._graph, self.run, self.ids)
        return vectors, known

    @cached_property
    def vectors(self) -> np.ndarray:
        vectors, known = self._stored
        if not known.all():
            vectors = vectors.copy()
            for _, rows in groups(self.topics * (len(self.subclusters) + 1) + self.subtopics):
                vectors[rows[~known[rows]]] = unit(vectors[rows].sum(axis=0, keepdims=True))
        return vectors

    def write(self, edit: int, topics: np.ndarray, settled: Collection[int]) -> None:
        """Make these the papers' topics. The `settled` topics' papers all get their fit anew."""
        subtopics, copies = follow_topics(
            self.topics, topics, self.subtopics, settled, self._next_subtopic, self.vectors
        )
        rewritten = (topics != self.topics) | np.isin(topics, list(settled))
        new, changed = self._describe(topics, np.unique(topics[rewritten]).tolist())
        for cluster in new:
            named = cluster | {"name": cluster["auto_name"]}
            self.clusters[cluster["topic"]] = cast(StoredCluster, named)
        subclusters = [self._copy(copy, subtopics == copy.index) for copy in copies]
        scores = np.full(len(topics), np.nan)
        for topic in np.unique(topics[rewritten]).tolist():
            rows = (topics == topic) & self._stored[1]
            scores[rows] = fit_of(self.vectors[rows], self.vectors[rows & self.present])
        self.topics, self.subtopics = topics, subtopics
        self._write(edit, Layer(new, changed, subclusters, self._moves(rewritten, scores)))

    def write_subtopic(self, edit: int, papers: np.ndarray, name: str | None) -> None:
        """Make these papers, all of one topic, a subtopic. None is its automatic name."""
        topic, old = commonest(self.topics[papers]), commonest(self.subtopics[papers])
        index = self._next_subtopic
        subcluster = self._copy(Copy(index, topic, topic, old), papers)
        automatic = subcluster.pop("auto_name", subcluster["name"])
        subcluster |= {"name": name, "auto_name": automatic} if name else {"name": automatic}
        self.subtopics = np.where(papers, index, self.subtopics)
        moves = self._moves(papers, np.full(len(papers), np.nan))
        self._write(edit, Layer([], [{"id": self.clusters[topic]["id"]}], [subcluster], moves))

    @property
    def _next_subtopic(self) -> int:
        return max(self.subclusters, default=-1) + 1

    def _write(self, edit: int, layer: Layer) -> None:
        write_layer(self._graph, self.run["id"], edit, layer)
        self.subclusters |= {row["index"]: row for row in layer.new_subclusters}

    def _moves(self, papers: np.ndarray, scores: np.ndarray) -> list[Move]:
        columns = (column[papers].tolist() for column in (self.topics, self.subtopics, scores))
        return [
            Move(
                self.ids[row],
                self.clusters[topic]["id"],
                None if subtopic == NONE else node_id(self.run["id"], subtopic),
                None if np.isnan(score) else score,
            )
            for row, topic, subtopic, score in zip(np.flatnonzero(papers), *columns, strict=True)
        ]

    def _copy(self, copy: Copy, papers: np.ndarray) -> Row:
        source = self.subclusters.get(copy.from_subtopic)
        whole = self.clusters[copy.from_topic]
        row: Row = {"name": (source or whole)["name"], "terms": (source or whole)["terms"]}
        if source and "auto_name" in source:
            row["auto_name"] = source["auto_name"]
        x, y = np.median(self.positions[papers], axis=0).tolist()
        ids = {
            "id": node_id(self.run["id"], copy.index),
            "cluster": self.clusters[copy.topic]["id"],
        }
        return row | ids | {"index": copy.index, "x": x, "y": y}

    def _describe(self, topics: np.ndarray, receiving: list[int]) -> tuple[list[Row], list[Row]]:
        """The clusters to add to the run, and what changes in the others."""
        touched = sorted({*receiving, *np.unique(self.topics[topics != self.topics]).tolist()})
        rows: dict[int, Row] = {}
        renamed = []
        for topic in touched:
            was, now = self.topics == topic, topics == topic
            if topic in receiving:
                rows[topic] = {}
            if not (now & self.present).any() or (was == now).all():
                continue
            x, y = np.median(self.positions[now & self.present], axis=0).tolist()
            cohesion = min(float(np.linalg.norm(self.vectors[now & self.present].mean(axis=0))), 1)
            rows[topic] = {"x": x, "y": y, "cohesion": cohesion}
            if (was != now).sum() >= RENAMED_AFTER * was.sum():
                rows[topic] |= {"steadiness": None, "blurs_into": None}
                if self.run["method"] != "labels" or topic not in self.clusters:
                    renamed.append(topic)
        for topic, name in zip(renamed, self._name(topics, renamed), strict=True):
            rows[topic] |= {"auto_name": name.name or f"Topic {topic}", "terms": name.terms}
        added = [topic for topic in rows if topic not in self.clusters]
        first = max(first_index(cluster["id"]) for cluster in self.clusters.values()) + 1
        return (
            [self._new(topic, first + i, topics) | rows[topic] for i, topic in enumerate(added)],
            [row | {"id": self.clusters[t]["id"]} for t, row in rows.items() if t not in added],
        )

    def _new(self, topic: int, index: int, topics: np.ndarray) -> Row:
        source = self.clusters[commonest(self.topics[topics == topic])]
        origin = first_index(source["id"]) if source["origin"] is None else source["origin"]
        return {
            "id": node_id(self.run["id"], index),
            "topic": topic,
            "origin": origin,
            "change": "new",
            "auto_name": f"Topic {topic}",
            "terms": [],
        }

    def _name(self, topics: np.ndarray, named: list[int]) -> list[Name]:
        """By a sample of each topic's papers, against a sample of all the others."""
        if not named:
            return []
        from ...clustering.describe.names import name_clusters  # Slow to import.

        parts = [np.flatnonzero(self.present & (topics == topic)) for topic in named]
        parts = [rows[spread(len(rows), NAMING_PAPERS)] for rows in parts]
        rest = np.flatnonzero(self.present & ~np.isin(topics, named))
        parts.append(rest[spread(len(rest), BACKGROUND_PAPERS)])
        ids = [self.ids[row] for row in np.concatenate(parts).tolist()]
        corpus = read_corpus(self._graph, self.run, ids)
        labels = values_for(corpus.ids, ids, np.repeat(range(len(parts)), list(map(len, parts))))
        order, none = np.arange(len(labels)), np.empty(0, np.int64)
        no_subtopics, stop_words = np.full(len(labels), NONE), stop_words_of(self.run)
        return name_clusters(corpus, order, labels, no_subtopics, none, stop_words)[0][: len(named)]
