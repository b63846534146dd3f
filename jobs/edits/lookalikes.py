"""Offers new papers for exclusion if they are like the papers that the user has excluded."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from ...clustering.arrays.vectors import spread
from ...clustering.corrections.lookalikes import nearest_groups
from ...core.errors import CiteloomError
from ...core.filters import Filters
from ...core.plurals import count
from ...core.progress import log
from ...graph.connection import Graph, batches
from ...graph.edits.exclusions import offer, read_excluded, read_offers, retracted_ids
from ...graph.edits.log import Entry, read_entries
from ...graph.papers.corpus import PaperReader
from ...graph.papers.filtering import filtered_ids
from ...graph.runs.assignments import waiting_ids
from ...graph.runs.reading import member_columns, read_clusters, values_for
from ...graph.runs.rows import Run
from ..runs.learnt import stop_words_of

SAMPLE = 150  # Papers that stand for each topic, and for each exclusion.
SAMPLED_FROM = 3_000  # The most papers of a topic that are read to choose them.
BATCH_PAPERS = 20_000


def matching_papers(
    graph: Graph, filters: Filters, *, retracted: bool, excluded: bool = False
) -> list[str]:
    ids = filtered_ids(graph, filters, excluded=excluded)
    return sorted(set(retracted_ids(graph)).intersection(ids)) if retracted else ids


def offer_lookalikes(graph: Graph, run: Run | None) -> None:
    """After a load. No paper is excluded until the user says so."""
    exclusions = read_entries(graph, ["exclude"])
    if not exclusions:
        return
    excluded, before = read_excluded(graph), len(read_offers(graph))
    in_force = [entry for entry in exclusions if entry.number in set(excluded.values())]
    for entry in in_force:
        if entry.details.filters:
            filters = dict(entry.details.filters)
            retracted = filters.pop("retracted")
            try:
                matches = matching_papers(graph, cast(Filters, filters), retracted=retracted)
            except CiteloomError:  # Such as a venue that is gone.
                continue
            offer(graph, entry.number, matches)
    if run and (by_content := [entry for entry in in_force if entry.details.by_content]):
        _offer_by_content(graph, run, by_content, excluded)
    if (new := len(read_offers(graph)) - before) > 0:
        log.warning(
            "Offered for exclusion: %s like those that you excluded. They stay until you decide.",
            count(new, "new paper"),
        )


def _offer_by_content(
    graph: Graph, run: Run, exclusions: Sequence[Entry], excluded: dict[str, int]
) -> None:
    """A waiting paper is offered if its words are nearer to an exclusion's than to any topic's."""
    if not (waiting := waiting_ids(graph)):
        return
    groups = [[p for p, edit in excluded.items() if edit == e.number] for e in exclusions]
    clusters = read_clusters(graph, run["id"])
    pages = member_columns(graph, clusters, {c["topic"]: SAMPLED_FROM for c in clusters})
    groups += [sorted(page["ids"]) for page in pages]
    samples = [[ids[row] for row in spread(len(ids), SAMPLE)] for ids in groups]
    guides = [paper for sample in samples for paper in sample]
    group_of_guide = np.repeat(range(len(samples)), list(map(len, samples)))
    for batch in batches(waiting, BATCH_PAPERS):
        corpus = PaperReader(graph, guides + batch).corpus()
        known = values_for(corpus.ids, guides, group_of_guide)
        new = np.array(corpus.ids, object)[known < 0]
        nearest = nearest_groups(corpus, known, stop_words_of(run))
        for group, entry in enumerate(exclusions):
            offer(graph, entry.number, new[nearest == group].tolist())
