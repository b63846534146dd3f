"""Finds the paper or outside work that each reference means, by joins on hashed keys."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...storage.keys import mix
from ...storage.record_index import NONE, group_sizes, look_up
from ..grouping import Papers
from .cited_papers import cited_papers
from .cited_works import exact_keys, join_vague
from .complete_tables import defer_to_tables
from .reference_shards import Shards, positions

# An entry that could show an outside work. The lowest `rank` does, then the lowest `digest`.
_SHOWING = np.dtype(
    [("key", "<i8"), ("rank", "<i8"), ("digest", "<i8"), ("place", "<i4"), ("row", "<i4")]
)


@dataclass(frozen=True)
class Links:
    """Distinct links, sorted by the citing paper."""

    citing: np.ndarray
    cited: np.ndarray
    """A paper's number, or the count of papers plus the number of an outside work."""
    works: np.ndarray
    """The hash that identifies each outside work."""
    shown_by: np.ndarray
    """For each work, the record whose entry describes it."""
    shown_entry: np.ndarray
    """That entry's place in the record's `references`.

    A negative value means the record's `cites` instead: -1 is the first, -2 the second.
    """
    waiting: np.ndarray
    """For each record, how many of its `cites` lack a paper at either end."""
    notes: Sequence[str] = ()
    """Lines for the load's report."""


@dataclass(frozen=True)
class _Found:
    """What some entries cite."""

    citations: np.ndarray
    """A row of citing papers, and a row of the papers that they cite."""
    works: np.ndarray
    """A table of _SHOWING: the best entry for each outside work, by ascending key."""
    referrals: np.ndarray
    """A row of citing papers, and a row of places in `works`."""


def match_references(papers: Papers) -> Links:
    index, shards = papers.index, Shards(papers)
    ids = _DatabaseIds(shards.with_id, papers)
    in_words = [_match_in_words(entries, papers, ids) for entries in shards]

    rows, places = positions(index.keys["cites"])
    cited, keys = ids.resolve(index.cited)
    has_citing = papers.paper_of[rows] >= 0
    by_id = _collect(papers, *(c[has_citing] for c in (rows, ~places, cited, keys, 0 * keys)))
    waiting = np.bincount(rows[~has_citing | (cited < 0)], minlength=len(index.keys))
    matched = np.hstack([found.citations for found in in_words]).astype(np.int64)
    matched, notes = defer_to_tables(papers, matched, rows, cited)

    works = _best(np.concatenate([found.works for found in (*in_words, by_id)]))
    keys = np.ascontiguousarray(works["key"])
    width = max(papers.count + len(works), 1)
    pairs = [_coded(ends[0], ends[1], width) for ends in (matched, by_id.citations)]
    for found in (*in_words, by_id):
        numbers = papers.count + np.searchsorted(keys, found.works["key"])
        pairs.append(_coded(found.referrals[0], numbers[found.referrals[1]], width))
    return Links(*_distinct(pairs, width), keys, works["row"], works["place"], waiting, notes)


class _DatabaseIds:
    """An id such as Dimensions' `pub.123` means what the fuller entries with that id mean."""

    def __init__(self, entries: np.ndarray, papers: Papers) -> None:
        self._entries, self._papers = entries, papers
        self._cited = cited_papers(entries, papers)

    def paper_of(self, ids: np.ndarray) -> np.ndarray:
        """Negative if there is none."""
        matched = self._cited >= 0
        return look_up(ids, self._entries["other_id"][matched], self._cited[matched])

    def doi_of(self, ids: np.ndarray) -> np.ndarray:
        """0 if there is none."""
        lenders = self._entries[(self._cited < 0) & (self._entries["doi"] != 0)]
        numbers, dois = pd.factorize(lenders["doi"])
        return np.append(dois, 0)[np.maximum(look_up(ids, lenders["other_id"], numbers), NONE)]

    def resolve(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For the ids that records cite, the paper or a negative number, and the work's key."""
        cited, dois = self._papers.identified(ids), self.doi_of(ids)
        return np.where(cited < 0, self.paper_of(ids), cited), np.where(dois != 0, dois, ids)


def _match_in_words(entries: np.ndarray, papers: Papers, ids: _DatabaseIds) -> _Found:
    # A work is shown by its fullest entry, and among those by the commonest spelling.
    fullness = 2 * (entries["title"] != 0) + (entries["doi"] != 0) + (entries["year"] != 0)
    rank = -((fullness << 32) + group_sizes(mix(entries["text"], entries["author"])))

    cited = cited_papers(entries, papers)
    cited = np.maximum(np.where(cited < 0, ids.paper_of(entries["other_id"]), cited), NONE)
    entries["doi"] = np.where(entries["doi"] != 0, entries["doi"], ids.doi_of(entries["other_id"]))
    keys = np.zeros(len(entries), np.int64)
    keys[cited < 0] = exact_keys(entries[cited < 0])

    forms = pd.factorize(mix(cited, keys, entries["author"]))[0]
    an_entry_of = np.zeros(len(entries), np.int64)
    an_entry_of[forms] = np.arange(len(entries))
    like = an_entry_of[join_vague(entries, forms, entries["row"], cited >= 0)]
    return _collect(papers, entries["row"], entries["place"], cited[like], keys[like], rank)


def _collect(
    papers: Papers,
    rows: np.ndarray,
    places: np.ndarray,
    cited: np.ndarray,
    keys: np.ndarray,
    ranks: np.ndarray,
) -> _Found:
    """Each entry, at a place in a record's list, cites a paper or else the work with a key."""
    citing, inside = papers.paper_of[rows], cited >= 0
    columns = keys, ranks, papers.index.keys["digest"][rows], places, rows
    showing = np.asarray(np.rec.fromarrays([column[~inside] for column in columns], _SHOWING))
    works = _best(showing)
    referrals = citing[~inside], np.searchsorted(works["key"], showing["key"])
    return _Found(
        np.array([citing[inside], cited[inside]], np.int32), works, np.array(referrals, np.int32)
    )


def _best(showing: np.ndarray) -> np.ndarray:
    order = np.lexsort([showing[column] for column in ("place", "digest", "rank", "key")])
    return showing[order[np.unique(showing["key"][order], return_index=True)[1]]]


def _coded(citing: np.ndarray, cited: np.ndarray, width: int) -> np.ndarray:
    """One number for each link, without self-citations."""
    return (citing.astype(np.int64) * width + cited)[citing != cited]


def _distinct(coded: list[np.ndarray], width: int) -> tuple[np.ndarray, np.ndarray]:
    """Both ends of the links, sorted and without repeats. np.unique is ten times slower."""
    pairs = np.concatenate(coded)
    coded.clear()
    pairs.sort()
    pairs = pairs[np.append(True, pairs[1:] != pairs[:-1])[: len(pairs)]]
    return (pairs // width).astype(np.int32), (pairs % width).astype(np.int32)
