"""Names for clusters and subclusters, from a sample of their papers."""

from collections.abc import Iterable

import numpy as np

from ..arrays.vectors import rows_by_label, spread
from ..corpus import Corpus
from ..field_map import Name
from ..meanings import Meanings
from .candidates import Candidate, Usage
from .name_choice import Group, Parts, choose_by_meaning, choose_by_words
from .phrases import Phrases

READ = 9000  # The papers that are read in all, shared equally between the groups.
READ_EACH = 30  # However many groups there are, this many papers of each are read.
TERMS = 10
MOST_COMPARED = 600  # With more groups than this, their phrases would take too long to encode.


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
    finest = np.where(sublabels >= 0, k + sublabels, labels)
    rows, weights = _sample(finest, k + len(parents), corpus.meanings.known[order])
    labels, sublabels = labels[rows], sublabels[rows]
    texts = corpus.page(order[rows], "titles", "keywords", "abstracts")()
    heads = [
        " . ".join(filter(None, [title, *keywords]))
        for title, keywords in zip(texts["titles"], texts["keywords"], strict=True)
    ]
    phrases = Phrases(heads, texts["abstracts"], stop_words, labels)
    meanings = corpus.meanings.subset(order[rows])
    namer = _Namer(
        meanings if k + len(parents) <= MOST_COMPARED else Meanings.none(len(rows)), weights
    )

    clusters = Usage(phrases, labels, weights, k)
    all_uses = weights @ phrases.counts
    found = [clusters.candidates(cluster, all_uses, weights.sum()) for cluster in range(k)]
    subclusters = Usage(phrases, sublabels, weights, len(parents))
    found_within = [
        subclusters.candidates(
            sub, clusters.uses[[parent]].toarray()[0], clusters.sizes.item(parent)
        )
        for sub, parent in enumerate(parents.tolist())
    ]
    chosen = namer.choose(found, labels, [list(range(k))])
    names = list(map(namer.spell, chosen, found))

    options = [_without(found_within[sub], chosen[parent]) for sub, parent in enumerate(parents)]
    families = [subs.tolist() for subs in rows_by_label(parents, k)]
    return names, list(map(namer.spell, namer.choose(options, sublabels, families), found_within))


def _sample(groups: np.ndarray, count: int, encoded: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Some rows of each group, and the number of papers that each one stands for."""
    everyone = [rows for rows in rows_by_label(groups, count) if len(rows)]
    limit = len(groups) if len(groups) <= READ else max(READ // max(len(everyone), 1), READ_EACH)
    weights = np.zeros(len(groups))
    for rows in everyone:
        among = rows[encoded[rows]] if encoded[rows].sum() >= limit else rows
        weights[among[spread(len(among), limit)]] = max(len(rows) / limit, 1)
    return np.flatnonzero(weights), weights[weights > 0]


def _without(candidates: list[Candidate], taken: Parts) -> list[Candidate]:
    """A subcluster's name should not repeat its cluster's, unless it has nothing else."""
    stems = frozenset[int]().union(*(part.stems for part in taken))
    return [candidate for candidate in candidates if not candidate.stems <= stems] or candidates


class _Namer:
    """Names the groups of one sample of papers, each differently."""

    def __init__(self, meanings: Meanings, weights: np.ndarray) -> None:
        self._meanings, self._weights = meanings, weights
        self._taken: set[str] = set()

    def choose(
        self, candidates: list[list[Candidate]], labels: np.ndarray, families: list[list[int]]
    ) -> list[Parts]:
        """The phrases for each group. Its name must set it apart from the rest of its family."""
        members = rows_by_label(labels, len(candidates))
        groups = [Group(found, len(rows)) for found, rows in zip(candidates, members, strict=True)]
        chosen = list(map(choose_by_words, groups))
        known = self._meanings.known
        # The model cannot judge the names of papers in a language that it does not read.
        readable = [
            [i for i in family if chosen[i] and known[members[i]].mean() > 0.5]
            for family in families
        ]
        rivals = [family for family in readable if len(family) > 1]
        if not self._meanings.encode or not rivals:
            return chosen
        texts = sorted({c.text for family in rivals for i in family for c in groups[i].strong})
        vectors = self._meanings.encode(texts)
        vector_of = dict(zip(texts, vectors, strict=True))
        for family in rivals if vectors.size else ():
            encoded = [members[i][known[members[i]]] for i in family]
            rows = np.concatenate(encoded)
            better = choose_by_meaning(
                [groups[i] for i in family],
                vector_of,
                self._meanings[rows],
                np.repeat(np.arange(len(family)), list(map(len, encoded))),
                self._weights[rows],
            )
            for i, parts in zip(family, better, strict=True):
                chosen[i] = parts
        return chosen

    def spell(self, chosen: Parts, candidates: list[Candidate]) -> Name:
        """The chosen phrases, with as many more as it takes to differ from the earlier names."""
        if not chosen:
            return Name("", [])
        terms = list(chosen)
        for candidate in candidates:
            if len(terms) < TERMS and not any(map(candidate.repeats, terms)):
                terms.append(candidate)
        parts = [part.text for part in chosen]
        spare = [term.text for term in terms[len(chosen) :][:2]]
        while spare and _key(parts) in self._taken:
            parts.append(spare.pop(0))
        last, copy = parts[-1], 1
        while _key(parts) in self._taken:
            copy += 1
            parts[-1] = f"{last} ({copy})"
        self._taken.add(_key(parts))
        return Name(", ".join(parts), [term.text for term in terms])


def _key(parts: list[str]) -> str:
    return ", ".join(sorted(parts)).lower()
