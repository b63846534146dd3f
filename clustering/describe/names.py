"""Names for clusters and subclusters: phrases that are common inside and rare outside."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from ..arrays.vectors import members, rows_by_label, spread
from ..corpus import Corpus
from ..field_map import Name
from .phrases import Phrases

READ = 9000  # Papers read in all, shared equally between the groups...
READ_EACH = 30  # ...but at least this many of each.
TERMS = 10
CANDIDATES = 60
NAME_LENGTH = 60
SECOND_PHRASE = 0.35  # The least score of a name's second phrase, as a share of the first's.


def name_clusters(
    corpus: Corpus,
    order: np.ndarray,
    labels: np.ndarray,
    sublabels: np.ndarray,
    parents: np.ndarray,
    stop_words: Iterable[str],
) -> tuple[list[Name], list[Name]]:
    """The clusters' names and the subclusters'. Label i is that of the paper at `order[i]`."""
    k = int(labels.max(initial=-1)) + 1
    rows, weights = _sample(np.where(sublabels >= 0, k + sublabels, labels), k + len(parents))
    papers: list[int] = order[rows].tolist()
    heads = [" . ".join(filter(None, [corpus.titles[p], *corpus.keywords[p]])) for p in papers]
    phrases = Phrases(heads, [corpus.abstracts[p] for p in papers], stop_words)
    clusters = _Usage(phrases, labels[rows], weights, k)
    subclusters = _Usage(phrases, sublabels[rows], weights, len(parents))
    overall = weights @ phrases.counts / max(weights.sum(), 1)
    taken: set[str] = set()
    names: list[Name] = []
    for cluster in range(k):
        leads = [name.name.split(", ")[0] for name in names]
        names.append(_name(clusters.terms(cluster, overall), leads, taken))
    subcluster_names = []
    for sub, parent in enumerate(parents.tolist()):
        terms = subclusters.terms(sub, (clusters.shares[[parent]].toarray()[0] + overall) / 2)
        subcluster_names.append(_name(terms, names[parent].name.split(", "), taken))
    return names, subcluster_names


def _sample(groups: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Some rows of each group, and the number of papers that each one stands for."""
    everyone = [rows for rows in rows_by_label(groups, count) if len(rows)]
    limit = len(groups) if len(groups) <= READ else max(READ // max(len(everyone), 1), READ_EACH)
    weights = np.zeros(len(groups))
    for rows in everyone:
        weights[rows[spread(len(rows), limit)]] = max(len(rows) / limit, 1)
    return np.flatnonzero(weights), weights[weights > 0]


class _Usage:
    """How much each group of papers uses each phrase."""

    def __init__(self, phrases: Phrases, labels: np.ndarray, weights: np.ndarray, k: int) -> None:
        groups = members(labels, k).T
        sizes = groups @ weights
        self.phrases = phrases
        self.shares = csr_array((groups * weights) @ phrases.counts / sizes[:, None])
        self.papers = csr_array(groups @ phrases.counts.sign())
        self.shares.sort_indices()
        self.papers.sort_indices()

    def terms(self, group: int, background: np.ndarray) -> dict[str, float]:
        """The group's best phrases with their scores, best first, without near-repeats."""
        entries = slice(*self.shares.indptr[group : group + 2])
        found, shares = self.shares.indices[entries], self.shares.data[entries]
        # The floor ranks phrases by use where nothing is distinctive, as in a lone cluster.
        contrast = np.maximum(np.log(shares / background[found]), 0.01) ** 1.25
        repeated = 1 - 0.95 / self.papers.data[entries]
        form = self.phrases.substance[found] * np.where(self.phrases.lengths[found] > 1, 3, 1)
        scores = shares * contrast * repeated * form
        best: list[int] = np.argsort(-scores, kind="stable")[:CANDIDATES].tolist()
        stems = {place: self.phrases.stems(found[place]) for place in best}
        chosen: dict[int, float] = {}
        for place in best:
            fuller = (p for p in best if stems[p] > stems[place] and shares[p] > shares[place] / 2)
            whole = next(fuller, place)
            if not any(_repeats(stems[whole], stems[other]) for other in chosen):
                chosen[whole] = scores[place]
            if len(chosen) == TERMS:
                break
        return {self.phrases.text(found[place]): score for place, score in chosen.items()}


def _repeats(one: frozenset[int], other: frozenset[int]) -> bool:
    return one <= other or other <= one or len(one & other) > 1


def _name(terms: dict[str, float], spoken_for: list[str], taken: set[str]) -> Name:
    """The best one or two terms, and as many more as it takes to differ from earlier names."""
    if not terms:
        return Name("", [])
    ranked = sorted(terms, key=lambda term: term in spoken_for)
    parts = ranked[:1]
    for term in ranked[1:]:
        strong = terms[term] >= SECOND_PHRASE * terms[parts[0]] and term not in spoken_for
        if strong and not _roots(term) & _roots(parts[0]) and len(parts[0] + term) <= NAME_LENGTH:
            parts.append(term)
            break
    spare = [term for term in ranked if term not in parts][:2]
    while spare and _key(parts) in taken:
        parts.append(spare.pop(0))
    last, copy = parts[-1], 1
    while _key(parts) in taken:
        copy += 1
        parts[-1] = f"{last} ({copy})"
    taken.add(_key(parts))
    return Name(", ".join(parts), list(terms))


def _roots(term: str) -> set[str]:
    return {word[:5] for word in term.lower().replace("-", " ").split()}


def _key(parts: list[str]) -> str:
    return ", ".join(sorted(parts)).lower()
