"""Gives each paper its id, so that every id that was ever given stays valid."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ..parsing.values import canonical_id
from ..storage.keys import id_hash
from ..storage.record_index import NONE
from .best_values import names_of
from .grouping import Papers


@dataclass(frozen=True)
class Nodes:
    """The Paper nodes that the database has now, in columns."""

    ids: list[str]
    numbers: list[int]
    """Neo4j's own numbers."""
    digests: list[int]
    """0 for a node that no load made."""
    link_digests: list[int]
    aliases: dict[str, list[str]]


@dataclass(frozen=True)
class Identities:
    """How the papers continue the nodes."""

    node_of: np.ndarray
    """The node that each paper keeps, or NONE."""
    paper_of: np.ndarray
    """The paper that each node is or merges into, or NONE."""
    former_ids: dict[int, set[str]]
    """For a paper, its aliases so far and the ids of the nodes that merge into it."""

    def is_new(self) -> np.ndarray:
        return ~np.isin(np.arange(len(self.node_of)), self.paper_of)


def identify(papers: Papers, nodes: Nodes) -> Identities:
    """A node belongs to the paper that has a record named by its id, or else by an alias."""
    hashes = np.array([id_hash(id_) for id_ in nodes.ids], np.int64)
    paper_of = papers.named(hashes)
    former_ids: dict[int, set[str]] = defaultdict(set)
    aliased = [node for node, id_ in enumerate(nodes.ids) if id_ in nodes.aliases]
    aliases = [(node, alias) for node in aliased for alias in nodes.aliases[nodes.ids[node]]]
    alias_hashes = np.array([id_hash(alias) for _, alias in aliases], np.int64)
    for (node, _), owner in zip(aliases, papers.named(alias_hashes).tolist(), strict=True):
        if paper_of[node] == NONE:
            paper_of[node] = owner
    # An alias stays with its node, unless it is now the id or DOI of another paper.
    for (node, alias), owner in zip(aliases, papers.identified(alias_hashes).tolist(), strict=True):
        if owner < 0 or owner == paper_of[node]:
            former_ids[int(paper_of[node])].add(alias)

    node_of = _keepers(papers, nodes, paper_of, hashes)
    for node in others(np.flatnonzero(paper_of >= 0), node_of).tolist():
        former_ids[int(paper_of[node])].add(nodes.ids[node])
    return Identities(node_of, paper_of, former_ids)


def others(nodes: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """The nodes that are not kept. np.setdiff1d would spend long looking for repeats."""
    return nodes[~np.isin(nodes, kept)]


def _keepers(papers: Papers, nodes: Nodes, paper_of: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """The node that each paper keeps: the best named of those that merge into it.

    A paper that has ids from a table keeps only a node with one of these as its id.
    """
    keys = papers.index.keys[papers.rows]
    candidates = np.flatnonzero(paper_of >= 0)
    needs_own_id = np.isin(paper_of[candidates], papers.papers[keys["own_id"]])
    has_own_id = np.isin(hashes[candidates], keys["name"][keys["own_id"]])
    candidates = candidates[has_own_id | ~needs_own_id]
    node_of = np.full(papers.count, NONE)
    node_of[paper_of[candidates]] = candidates

    for node in candidates[node_of[paper_of[candidates]] != candidates].tolist():
        paper = int(paper_of[node])
        names = names_of([papers.index.record(row) for row in papers.parts_of(paper)])
        rank = {canonical_id(name): place for place, name in enumerate(names)}
        rivals = [
            (rank.get(nodes.ids[n], len(rank)), nodes.ids[n], n) for n in (node, node_of[paper])
        ]
        node_of[paper] = min(rivals)[2]
    return node_of
