"""Puts each pinned paper in its topic, with the fit that it really has there."""

import numpy as np

from ...clustering.assignment.options import Options
from ...clustering.corrections.moving import fit_of
from ...graph.connection import Graph, batches
from ...graph.runs.assignments import read_new_papers
from ...graph.runs.pins import MisplacedPin, misplaced_pins
from ...graph.runs.reading import read_cluster_members, read_clusters
from ...graph.runs.rows import Run
from ...graph.runs.shelf import Move, add_layer, drop_layer
from ...graph.runs.vectors import read_vectors
from ..runs.placer import Placer

BATCH_PAPERS = 2_000
CENTRE_PAPERS = 5_000  # Enough to find a topic's centre.


def apply_pins(graph: Graph, run: Run) -> None:
    """A pin sleeps while the run lacks its topic."""
    misplaced = misplaced_pins(graph, run["id"])
    drop_layer(graph, [pin.paper for pin in misplaced if not pin.cluster], run["id"], None)
    if waking := [pin for pin in misplaced if pin.cluster]:
        fits = _fits_by_vector(graph, run, waking)
        fits |= _fits_by_assignment(graph, run, [pin for pin in waking if pin.paper not in fits])
        moves = [Move(p.paper, p.cluster, None, fits.get(p.paper, 0)) for p in waking if p.cluster]
        add_layer(graph, run["id"], moves, None)


def _fits_by_vector(graph: Graph, run: Run, pins: list[MisplacedPin]) -> dict[str, float]:
    """The measure of the papers that were clustered: the cosine with the topic's centre."""
    members = {}
    for cluster in {pin.cluster for pin in pins if pin.cluster}:
        pinned = [pin.paper for pin in pins if pin.cluster == cluster]
        members[cluster] = pinned, read_cluster_members(graph, cluster, CENTRE_PAPERS) or pinned
    ids = sorted({paper for lists in members.values() for papers in lists for paper in papers})
    vectors, known = read_vectors(graph, run["id"], ids)
    row_of, fits = {paper: row for row, paper in enumerate(ids)}, {}
    for pinned, others in members.values():
        rows, centre = (np.array([row_of[p] for p in papers]) for papers in (pinned, others))
        if known[centre].any():
            scores = fit_of(vectors[rows], vectors[centre]).tolist()
            fits |= {p: fit for p, fit in zip(pinned, scores, strict=True) if known[row_of[p]]}
    return fits


def _fits_by_assignment(graph: Graph, run: Run, pins: list[MisplacedPin]) -> dict[str, float]:
    """The measure of the papers that came after the run: the probability of the topic."""
    clusters = read_clusters(graph, run["id"]) if pins else []
    if not clusters:
        return {}
    placer = Placer(graph, run, Options(top=len(clusters)))
    topic_of, fits = {pin.paper: pin.topic for pin in pins}, {}
    for ids in batches(topic_of, BATCH_PAPERS):
        for found in filter(None, placer.place(read_new_papers(graph, run["id"], ids))[1]):
            scores = {choice.topic: choice.score for choice in found.topics}
            fits[found.paper] = scores.get(topic_of[found.paper], 0)
    return fits
