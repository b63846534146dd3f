"""Decides where papers belong in a run, and why. It stores no membership."""

from dataclasses import dataclass

from ...clustering.assignment import cs2cs
from ...clustering.assignment.map_spots import find_spot, subcluster_similarities
from ...clustering.assignment.options import Options
from ...clustering.assignment.placement import Batch
from ...clustering.text.paper_terms import paper_terms
from ...core.advice import option
from ...core.errors import CiteloomError
from ...graph.connection import Graph
from ...graph.runs.assignments import (
    NewPapers,
    read_spots,
)
from ...graph.runs.reading import read_clusters
from ...graph.runs.rows import Run
from ..meaning.vectors import Meaning
from .learnt import read_model
from .settings import RunSettings


@dataclass(frozen=True)
class Choice:
    topic: int
    name: str
    score: float
    """From 0 to 1: a probability under `auto`, a cosine under `cs2cs`."""


@dataclass(frozen=True)
class Placement:
    paper: str
    title: str
    topics: list[Choice]
    """The best first."""
    runner_up: Choice | None
    poor_fit: bool
    terms: list[str]
    """The terms that spoke most for the best topic."""
    neighbours: list[str]
    """The ids of the papers that did."""
    subcluster: int | None
    x: float
    y: float
    length: int | None
    """The length that CS2CS compared at."""
    curve: list[tuple[int, float]]
    """Each length that CS2CS tried, with its ratio."""


class Placer:
    """A run's model, and its clusters' names."""

    def __init__(self, graph: Graph, run: Run, options: Options) -> None:
        self._graph, self.run, self.options = graph, run["id"], options
        self._stop_words = RunSettings.from_json(run["settings"]).stop_words
        self.model = read_model(graph, run)
        self._meaning = Meaning.of_run(graph, run)
        self.clusters = read_clusters(graph, self.run)
        if options.method == "cs2cs":
            self._check_rank()

    def place(self, papers: NewPapers) -> tuple[Batch, list[Placement | None]]:
        corpus, auto = self._meaning.add_to(papers.corpus), self.options.method == "auto"
        terms = paper_terms(corpus, self._stop_words)
        batch = Batch(self.model, terms, papers.neighbourhood, self.options, corpus.meanings)
        near = [
            [papers.neighbour_ids[i] for i in d.neighbours] if d else [] for d in batch.decisions
        ]
        spots = read_spots(self._graph, self.run, {id_ for ids in near for id_ in ids})
        similarities = subcluster_similarities(self.model, batch.vectors)

        def placement(row: int) -> Placement | None:
            if not (decision := batch.decisions[row]):
                return None
            around = [spots[id_] for id_ in near[row] if id_ in spots]
            paper, best = corpus.ids[row], decision.ranking[0][0]
            return Placement(
                paper=paper,
                title=corpus.titles[row],
                topics=[self._choice(*ranked) for ranked in decision.ranking],
                runner_up=self._choice(*decision.runner_up) if decision.runner_up else None,
                poor_fit=decision.poor_fit,
                terms=decision.terms,
                neighbours=near[row] if auto else [],
                **find_spot(self.model, paper, best, similarities[row], around)._asdict(),
                length=decision.length,
                curve=decision.curve,
            )

        return batch, [placement(row) for row in range(len(corpus))]

    def _choice(self, cluster: int, score: float) -> Choice:
        return Choice(self.clusters[cluster]["topic"], self.clusters[cluster]["name"], score)

    def _check_rank(self) -> None:
        if not self.model.terms:
            raise CiteloomError(
                f"CS2CS needs text, and run {self.run} has none. "
                f"Use {option('method', 'auto')}, which follows citations."
            )
        vectors = cs2cs.cluster_vectors(self.model.sums + self.model.added)
        if alike := [self.clusters[index] for index in cs2cs.dependent_clusters(vectors)]:
            topics = ", ".join(f"{cluster['topic']} ({cluster['name']})" for cluster in alike)
            raise CiteloomError(
                f"CS2CS cannot tell these topics apart by their terms, at any length: {topics}. "
                f"Use {option('method', 'auto')}, which also follows citations, "
                "or make fewer clusters."
            )
