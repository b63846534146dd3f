"""Finds the paper or outside work that each reference means, by joins on hashed keys."""

import numpy as np
import pandas as pd

from ...storage.keys import mix
from ...storage.record_index import NONE, group_sizes, look_up
from ...storage.reference_entries import all_entries, entries_by_page
from ..grouping import Papers
from .cited_papers import cited_papers
from .cited_works import exact_keys, join_vague
from .complete_tables import defer_to_tables
from .links import Links, Referrals
from .reference_shards import Shards


def match_references(papers: Papers, entries: np.ndarray | None = None) -> Links:
    """The links that some entries make, by default those of all records."""
    index = papers.index
    if entries is None:
        shards = Shards(papers, all_entries(index), int(entries_by_page(index).sum()))
    else:
        shards = Shards(papers, [entries], len(entries))
    ids, referrals = _DatabaseIds(shards.with_id, papers), Referrals(papers)
    waiting = np.zeros(len(index.keys), np.int64)

    def collect(some: np.ndarray, cited: np.ndarray, *work: np.ndarray) -> np.ndarray:
        """Notes the entries that cite an outside work. Gives the others' records and papers."""
        has_paper = papers.paper_of[some["row"]] >= 0
        outside, inside = has_paper & (cited < 0), has_paper & (cited >= 0)
        referrals.add(some[["row", "place"]][outside], *(column[outside] for column in work))
        return np.array([some["row"][inside], cited[inside]], np.int32)

    matched, listed = [], []
    for in_words, by_id in shards:
        matched.append(collect(in_words, *_match_in_words(in_words, papers, ids)))
        cited, keys = ids.resolve(by_id["other_id"])
        listed.append(collect(by_id, cited, keys, 0 * keys))
        np.add.at(waiting, by_id["row"][(papers.paper_of[by_id["row"]] < 0) | (cited < 0)], 1)

    matched, listed = np.hstack(matched), np.hstack(listed)
    kept, notes = defer_to_tables(papers, matched, listed)
    citations = np.hstack([matched[:, kept], listed])
    citations[0] = papers.paper_of[citations[0]]
    return referrals.with_citations(citations, waiting, notes)


class _DatabaseIds:
    """An id such as Dimensions' `pub.123` means what the fuller entries with that id mean."""

    def __init__(self, entries: np.ndarray, papers: Papers) -> None:
        self._papers = papers
        cited = cited_papers(entries, papers)
        self._ids_of_papers, self._cited = entries["other_id"][cited >= 0], cited[cited >= 0]
        lends = (cited < 0) & (entries["doi"] != 0)
        self._ids_of_works = entries["other_id"][lends]
        self._doi_numbers, dois = pd.factorize(entries["doi"][lends])
        self._dois = np.append(dois, 0)

    def paper_of(self, ids: np.ndarray) -> np.ndarray:
        """Negative if there is none."""
        return look_up(ids, self._ids_of_papers, self._cited)

    def doi_of(self, ids: np.ndarray) -> np.ndarray:
        """0 if there is none."""
        return self._dois[np.maximum(look_up(ids, self._ids_of_works, self._doi_numbers), NONE)]

    def resolve(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For the ids that records cite, the paper or a negative number, and the work's key."""
        cited, dois = self._papers.identified(ids), self.doi_of(ids)
        return np.where(cited < 0, self.paper_of(ids), cited), np.where(dois != 0, dois, ids)


def _match_in_words(
    entries: np.ndarray, papers: Papers, ids: _DatabaseIds
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each entry: its paper or NONE, else its work's key, and its rank among that work's."""
    fullness = 2 * (entries["title"] != 0) + (entries["doi"] != 0) + (entries["year"] != 0)

    cited = cited_papers(entries, papers)
    cited = np.maximum(np.where(cited < 0, ids.paper_of(entries["other_id"]), cited), NONE)
    entries["doi"] = np.where(entries["doi"] != 0, entries["doi"], ids.doi_of(entries["other_id"]))
    keys = np.zeros(len(entries), np.int64)
    keys[cited < 0] = exact_keys(entries.compress(cited < 0))

    forms = pd.factorize(mix(cited, keys, entries["author"]))[0]
    an_entry_of = np.zeros(len(entries), np.int64)
    an_entry_of[forms] = np.arange(len(entries))
    like = an_entry_of[join_vague(entries, forms, entries["row"], cited >= 0)]
    # A work is shown by its fullest entry, and among those by the commonest spelling.
    alike = group_sizes(mix(entries["text"], like))
    return cited[like], keys[like], -((fullness << 32) + alike)
