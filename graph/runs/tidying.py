"""Takes emptied clusters out of their runs, and puts back those that have papers again."""

import json
from itertools import chain

import numpy as np

from ...clustering.assignment.model import PREFIX
from ...clustering.lineage import tree_over
from ...loaders.entities.thesaurus import Thesaurus
from ...loaders.entities.topic_names import TopicNames
from ..connection import Transaction
from .memberships import first_index

FEW_PAPERS = 10
FEW_SHARE = 0.001


def tidy(tx: Transaction) -> None:
    """Afterwards each run's clusters are numbered from 0 without gaps, and its tree fits them."""
    tx.run("tidy/hide_subclusters")
    tx.run("tidy/show_subclusters")
    changed = [*tx.run("tidy/hide_clusters"), *tx.run("tidy/show_clusters")]
    for run in {row["run"] for row in changed}:
        # Second choices are in force only while their cluster has papers.
        papers = list({*chain.from_iterable(r["papers"] for r in changed if r["run"] == run)})
        tx.run("shelf/shelve", papers=papers, run=run)
        tx.run("shelf/unshelve", papers=papers, run=run)
        _renumber(tx, run)
        discard_model(tx, run)
    if changed:
        name_current_clusters(tx)


def discard_model(tx: Transaction, run: int | None = None) -> None:
    """The assignment model of one run, or of all, no longer fits. The next use learns it anew."""
    tx.run("arrays/delete", run=run, prefix=PREFIX)


def discard_swayed_models(tx: Transaction, papers: int) -> None:
    """So many papers have left or returned. A few do not change what a large run has learnt."""
    for row in tx.run("runs/list"):
        if papers > min(FEW_PAPERS, FEW_SHARE * row["run"]["papers"]):
            discard_model(tx, row["run"]["id"])


def name_current_clusters(tx: Transaction) -> None:
    """Each gets the user's name, or else its own in the words of the user's thesaurus.

    A name that would repeat another gets the topic's number added.
    """
    entries = json.loads(tx.run("entities/thesaurus")[0]["entries"])
    wording = TopicNames(Thesaurus(entries))
    names: dict[str, str] = {}
    for row in tx.run("tidy/names"):
        name = row["own_name"] or wording.reword(row["auto_name"], row["terms"])
        while name in names.values():
            name = f"{name} (topic {row['topic']})"
        names[str(row["topic"])] = name
    tx.run("tidy/set_names", names=names)


def _renumber(tx: Transaction, run: int) -> None:
    stored = tx.run("tidy/read", run=run)[0]
    clusters = sorted(stored["clusters"], key=lambda cluster: first_index(cluster["id"]))
    first_tree = np.reshape(stored["first_tree"], (-1, 4))
    leaves = [first_index(c["id"]) if c["origin"] is None else c["origin"] for c in clusters]
    as_made = leaves == list(range(len(first_tree) + 1))
    tx.run(
        "tidy/renumber",
        run=run,
        clusters=[cluster["id"] for cluster in clusters],
        tree=(first_tree if as_made else tree_over(first_tree, leaves)).ravel().tolist(),
        first_tree=None if as_made else stored["first_tree"],
    )
