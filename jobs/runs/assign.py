"""Places the papers that the current run lacks, without moving the others."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...clustering.arrays.sparse_rows import row_entries
from ...clustering.assignment import cs2cs
from ...clustering.assignment.map_spots import find_spot, subcluster_similarities
from ...clustering.assignment.model import PREFIX, Model
from ...clustering.assignment.neighbourhood import Neighbourhood
from ...clustering.assignment.options import Options
from ...clustering.assignment.placement import Batch
from ...clustering.corpus import Corpus
from ...clustering.text.paper_terms import paper_terms
from ...core.errors import CiteloomError
from ...core.progress import stage
from ...graph.connection import Graph, Row, Transaction
from ...graph.lease import writing
from ...graph.runs.arrays import read_arrays, write_arrays
from ...graph.runs.assignments import (
    NewPapers,
    mark_unplaced,
    read_new_papers,
    read_spots,
    waiting_ids,
)
from ...graph.runs.memberships import add_memberships
from ...graph.runs.reading import read_clusters, require_run
from .settings import RunSettings

BATCH_PAPERS = 2_000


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


@dataclass(frozen=True)
class AssignReport:
    run: int
    assigned: int
    poor_fits: int
    """How many of the assigned papers fit their cluster poorly."""
    unassigned: int
    """The papers left out, for having no usable words or links."""
    placements: list[Placement]
    unassigned_ids: list[str]


def assign(graph: Graph, **options: Any) -> AssignReport:
    """Add the new papers to the current run. The options are the fields of `Options`."""
    chosen = Options(**options)
    with writing(graph, "assign"):
        run = require_run(graph)
        ids = waiting_ids(graph)
        placements = list(_assign_all(graph, Placer(graph, run, chosen), ids)) if ids else []
        left = sorted(set(ids) - {placement.paper for placement in placements})
        mark_unplaced(graph, run["id"], left)
    placements.sort(key=lambda placement: placement.paper)
    poor_fits = sum(placement.poor_fit for placement in placements)
    return AssignReport(run["id"], len(placements), poor_fits, len(left), placements, left)


def place_text(graph: Graph, text: str, **options: Any) -> Placement:
    """Where a title or abstract would go. Nothing is stored."""
    chosen = Options(**options)
    placer = Placer(graph, require_run(graph), chosen)
    text = text.encode(errors="replace").decode()  # A terminal can pass bytes that are no text.
    papers = NewPapers(Corpus.of([""], abstracts=[text]), Neighbourhood.empty(1), [], [[]])
    if placement := placer.place(papers)[1][0]:
        return placement
    if not any(placer.model.surface):
        raise CiteloomError(
            f"The papers of run {placer.run} have no text to compare with. "
            "Load their titles or abstracts, and run `citeloom cluster`."
        )
    raise CiteloomError(
        f"The text {text[:60]!r} has no word that the clusters use. Give a longer one, "
        "such as a title with its abstract."
    )


class Placer:
    """A run's model, and its clusters' names."""

    def __init__(self, graph: Graph, run: Row, options: Options) -> None:
        self._graph, self.run, self.options = graph, run["id"], options
        self._stop_words = RunSettings.from_json(run["settings"]).stop_words
        self.model = Model.from_arrays(read_arrays(graph, self.run, PREFIX))
        self.clusters = read_clusters(graph, self.run)
        if options.method == "cs2cs":
            self._check_rank()

    def place(self, papers: NewPapers) -> tuple[Batch, list[Placement | None]]:
        corpus, auto = papers.corpus, self.options.method == "auto"
        terms = paper_terms(corpus, self._stop_words)
        batch = Batch(self.model, terms, papers.neighbourhood, self.options)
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
                f"CS2CS needs text, and run {self.run} has none. Use `--method auto`, "
                "which follows citations."
            )
        vectors = cs2cs.cluster_vectors(self.model.sums + self.model.added)
        if alike := [self.clusters[index] for index in cs2cs.dependent_clusters(vectors)]:
            topics = ", ".join(f"{cluster['topic']} ({cluster['name']})" for cluster in alike)
            raise CiteloomError(
                f"CS2CS cannot tell these topics apart by their terms, at any length: {topics}. "
                "Use `--method auto`, which also follows citations, or make fewer clusters."
            )


def _assign_all(graph: Graph, placer: Placer, ids: list[str]) -> Iterator[Placement]:
    """Batch by batch, in the order of ids.

    A paper with nothing to go on gets another turn once a paper that it shares a link or a term
    with is placed. So whatever is left over, assigning again cannot place either.
    """
    queue, stuck = deque(ids), set()
    waiting_on: dict[int, list[str]] = defaultdict(list)
    with stage(f"Assigning {len(ids):,} papers", len(ids)) as advance:
        while queue:
            turn = [queue.popleft() for _ in range(min(BATCH_PAPERS, len(queue)))]
            papers = read_new_papers(graph, placer.run, turn)
            batch, placements = placer.place(papers)
            placed = {row: found for row, found in enumerate(placements) if found}
            if placed:
                _store(graph, placer, batch, list(placed.values()))
            advance(len(placed))
            yield from placed.values()

            for row, paper in enumerate(papers.corpus.ids):
                if row not in placed:
                    stuck.add(paper)
                    for key in _keys(papers, batch, row):
                        waiting_on[key].append(paper)
            keys = (key for row in placed if stuck for key in _keys(papers, batch, row))
            woken = stuck & {paper for key in keys for paper in waiting_on.pop(key, ())}
            stuck -= woken
            queue.extend(sorted(woken))


def _keys(papers: NewPapers, batch: Batch, row: int) -> list[int]:
    """A paper's nodes, and its terms as negative numbers."""
    return papers.nodes[row] + (-1 - row_entries(batch.vectors, row)[0]).tolist()


def _store(graph: Graph, placer: Placer, batch: Batch, placements: list[Placement]) -> None:
    """Memberships, sizes and cluster vectors change in one transaction."""
    model = batch.updated_model()
    index_of = {cluster["topic"]: cluster["index"] for cluster in placer.clusters}
    rows = [
        {"paper": found.paper, "cluster": index_of[choice.topic], "via": "assignment"}
        | {"rank": rank, "score": choice.score}
        | (_evidence(found, placer.options) if rank == 1 else {})
        for found in placements
        for rank, choice in enumerate(found.topics, 1)
    ]

    def work(tx: Transaction) -> None:
        # The driver repeats a transaction whose commit went unanswered.
        if tx.run("assign/is_waiting", id=placements[0].paper):
            add_memberships(tx, placer.run, rows)
            write_arrays(tx, placer.run, model.to_arrays("added"))

    graph.transaction(work)
    placer.model = model


def _evidence(placement: Placement, options: Options) -> Row:
    names = ("subcluster", "x", "y", "poor_fit", "terms", "neighbours")
    evidence = {name: getattr(placement, name) for name in names} | {"method": options.method}
    if second := placement.runner_up:
        evidence |= {"runner_up": second.topic, "runner_up_score": second.score}
    return evidence
