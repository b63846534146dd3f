"""Places the papers that the current run lacks, without moving the others."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from ...clustering.arrays.sparse_rows import row_entries
from ...clustering.assignment.neighbourhood import Neighbourhood
from ...clustering.assignment.options import Options
from ...clustering.assignment.placement import Batch
from ...clustering.corpus import Corpus
from ...core.errors import CiteloomError
from ...core.progress import stage
from ...graph.connection import Graph, Row, Transaction
from ...graph.runs.arrays import write_arrays
from ...graph.runs.assignments import (
    NewPapers,
    is_waiting,
    mark_unplaced,
    read_new_papers,
    waiting_ids,
)
from ...graph.runs.memberships import add_memberships, first_index
from ...graph.runs.reading import current_run, require_run
from .placer import Placement, Placer
from .upkeep import settling

BATCH_PAPERS = 2_000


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
    with settling(graph, "assign"):
        return _assign(graph, waiting_ids(graph), chosen)


def assign_some(graph: Graph, papers: Collection[str]) -> None:
    """Those of these papers that are waiting, if there is a run. The caller holds the lease."""
    if papers and current_run(graph):
        _assign(graph, sorted(set(waiting_ids(graph)).intersection(papers)), Options())


def _assign(graph: Graph, ids: list[str], options: Options) -> AssignReport:
    run = require_run(graph)
    placements = list(_assign_all(graph, Placer(graph, run, options), ids)) if ids else []
    placements.sort(key=lambda placement: placement.paper)
    left = sorted(set(ids) - {placement.paper for placement in placements})
    mark_unplaced(graph, run["id"], left)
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
            "Load their titles or abstracts, and cluster them again."
        )
    raise CiteloomError(
        f"The text {text[:60]!r} has no word that the clusters use. Give a longer one, "
        "such as a title with its abstract."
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
    """What a paper can share with another: its nodes, and its terms.

    A term counts as -1 minus its column, which keeps it apart from every node's number.
    """
    return papers.nodes[row] + (-1 - row_entries(batch.vectors, row)[0]).tolist()


def _store(graph: Graph, placer: Placer, batch: Batch, placements: list[Placement]) -> None:
    """Memberships, sizes and cluster vectors change in one transaction."""
    model = batch.updated_model()
    clusters = {cluster["topic"]: cluster for cluster in placer.clusters}
    rows = []
    for found in placements:
        chosen = [clusters[choice.topic] for choice in found.topics]
        # A choice of a topic that an edit shaped is part of that edit's layer, and goes with it.
        edit = max(cluster.get("edit", 0) for cluster in chosen) or None
        rows += [
            {"paper": found.paper, "cluster": first_index(cluster["id"]), "via": "assignment"}
            | {"rank": rank, "score": choice.score, "edit": edit}
            | (_evidence(found, placer.options) if rank == 1 else {})
            for rank, (cluster, choice) in enumerate(zip(chosen, found.topics, strict=True), 1)
        ]

    def work(tx: Transaction) -> None:
        # The driver repeats a transaction whose commit went unanswered.
        if is_waiting(tx, placements[0].paper):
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
