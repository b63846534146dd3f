"""Finds the paper or outside work that each reference means, by joins on hashed keys."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..storage.keys import mix
from ..storage.record_index import NONE, group_sizes, look_up
from .candidates import CROWD
from .cited_works import exact_keys, join_vague, place_keys
from .complete_tables import defer_to_tables
from .grouping import Papers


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
class _Mentions:
    """Entries of the records' `references`, or of their `cites`, in columns."""

    rows: np.ndarray
    """The record that each is in."""
    places: np.ndarray
    """Which of the record's entries it is."""
    cited: np.ndarray
    """The paper that it means, or a negative number."""
    work_keys: np.ndarray
    """Or else the key of the outside work."""


def match_references(papers: Papers) -> Links:
    index, count, paper_of = papers.index, papers.count, papers.paper_of
    rows, places = _positions(index.keys["references"])
    used = paper_of[rows] >= 0
    entries = index.references[used]
    written = _Mentions(rows[used], places[used], *_resolve(entries, rows[used], papers))
    listed = _resolve_ids(papers, entries, written)

    def citations(mentions: _Mentions) -> np.ndarray:
        citing = paper_of[mentions.rows]
        inside = (citing >= 0) & (mentions.cited >= 0)
        return np.stack([citing[inside], mentions.cited[inside]])

    matched, notes = defer_to_tables(papers, citations(written), listed.rows, listed.cited)
    has_citing = paper_of[listed.rows] >= 0
    in_words, by_id = written.cited < 0, has_citing & (listed.cited < 0)
    work_keys = np.concatenate([written.work_keys[in_words], listed.work_keys[by_id]])
    work_rows = np.concatenate([written.rows[in_words], listed.rows[by_id]])
    places = np.concatenate([written.places[in_words], ~listed.places[by_id]])
    merit = np.concatenate([_merit(entries[in_words]), np.zeros(by_id.sum(), np.int64)])
    order = np.lexsort((places, index.keys["digest"][work_rows], -merit, work_keys))
    works, best = np.unique(work_keys[order], return_index=True)

    outside = np.stack([paper_of[work_rows], count + np.searchsorted(works, work_keys)])
    citing, cited = _distinct([citations(listed), matched, outside], count + len(works))
    waiting = np.bincount(listed.rows[~has_citing | by_id], minlength=len(index.keys))
    return Links(citing, cited, works, work_rows[order[best]], places[order[best]], waiting, notes)


def _positions(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For lists of these sizes laid end to end, each item's list and its place in it."""
    rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    starts = np.cumsum(sizes, dtype=np.int64) - sizes
    return rows, (np.arange(len(rows)) - starts[rows]).astype(np.int32)


def _distinct(links: list[np.ndarray], width: int) -> tuple[np.ndarray, np.ndarray]:
    """Sorted, without repeats and self-citations. np.unique is ten times slower on millions."""
    pairs = np.concatenate([(citing * width + cited)[citing != cited] for citing, cited in links])
    pairs.sort()
    return np.divmod(pairs[np.diff(pairs, prepend=-1) != 0], max(width, 1))


def _merit(entries: np.ndarray) -> np.ndarray:
    """A work is shown by its fullest entry, and among those by the commonest spelling."""
    fullness = 2 * (entries["title"] != 0) + (entries["doi"] != 0) + (entries["year"] != 0)
    return fullness * len(entries) + group_sizes(entries["text"])


def _resolve(entries: np.ndarray, rows: np.ndarray, papers: Papers) -> tuple[np.ndarray, ...]:
    """For references in words, the paper of each or a negative number, and its work's key."""
    works = _cited_papers(entries, papers)
    outside = np.flatnonzero(works < 0)
    numbers, keys = pd.factorize(exact_keys(entries[outside]))
    works[outside] = papers.count + numbers
    works = join_vague(entries, works, rows, papers.count)
    keys = np.concatenate([np.zeros(papers.count, np.int64), keys])
    return np.where(works < papers.count, works, NONE), keys[works]


def _resolve_ids(papers: Papers, entries: np.ndarray, written: _Mentions) -> _Mentions:
    """An id that no paper has may be known from a reference that gives it beside a DOI."""
    ids = papers.index.cited
    cited, work_keys = papers.identified(ids), ids.copy()
    described = np.flatnonzero(entries["other_id"] != 0)
    if len(described):
        meanings = mix(written.cited[described], written.work_keys[described])
        _, first, meaning = np.unique(meanings, return_index=True, return_inverse=True)
        found = look_up(ids, entries["other_id"][described], meaning)
        known = np.flatnonzero((cited < 0) & (found >= 0))
        entry = described[first[found[known]]]
        cited[known], work_keys[known] = written.cited[entry], written.work_keys[entry]
    return _Mentions(*_positions(papers.index.keys["cites"]), cited, work_keys)


def _cited_papers(entries: np.ndarray, papers: Papers) -> np.ndarray:
    """By identifier, then by author, year, volume and page, then by title."""
    if not len(entries):
        return np.empty(0, np.int64)
    known = papers.index.keys[papers.rows]
    found = papers.identified(entries["doi"])
    found = np.where(found < 0, papers.identified(entries["other_id"]), found)
    places = np.concatenate([place_keys(known), place_keys(known, "article_number")])
    by_place = look_up(place_keys(entries), places, np.tile(papers.papers, 2))
    found = np.where(found < 0, by_place, found)
    for column in ("title", "title_start"):
        rest = np.flatnonzero((found < 0) & np.isin(entries[column], known[column]))
        rest = rest[entries[column][rest] != 0]
        found[rest] = _by_title(entries[rest], known, papers.papers, column)
    # An entry that has only a database's id means what the fuller entries with that id mean.
    matched, rest = np.flatnonzero(found >= 0), np.flatnonzero(found < 0)
    found[rest] = look_up(entries["other_id"][rest], entries["other_id"][matched], found[matched])
    return found


def _by_title(
    entries: np.ndarray, known: np.ndarray, papers: np.ndarray, column: str
) -> np.ndarray:
    """The one paper with an entry's title that nothing speaks against, or that fits best."""
    rows = np.flatnonzero(group_sizes(known[column]) <= CROWD)
    titles = pd.DataFrame({"key": known[column][rows], "row": rows})
    pairs = pd.DataFrame({"key": entries[column], "entry": np.arange(len(entries))}).merge(titles)
    entry, row = np.asarray(pairs["entry"]), np.asarray(pairs["row"])
    a, b = entries[entry], known[row]

    def agree(field: str) -> np.ndarray:
        return (a[field] != 0) & (a[field] == b[field])

    def differ(field: str) -> np.ndarray:
        return (a[field] != 0) & (b[field] != 0) & (a[field] != b[field])

    same_place = ~(differ("volume") | differ("page"))
    against = differ("year") & (abs(a["year"] - b["year"]) > 1)
    against |= differ("doi") & ~(agree("volume") & agree("year"))
    against |= differ("volume") & differ("page")
    against |= differ("author") & ~(agree("volume") | agree("page") | (agree("year") & same_place))
    if column == "title_start":  # "..., part I" and "..., part II" start alike.
        against |= ~(agree("author") & agree("year") & same_place)
    # A pair with anything against it falls below the 0 that `best` starts from.
    fit = np.where(against, -1, 1 * agree("year") + agree("volume") + agree("page"))
    best = np.zeros(len(entries), np.int64)
    np.maximum.at(best, entry, fit)
    chosen = fit == best[entry]
    # Entries count from 1 here, because `look_up` takes 0 for a missing key.
    return look_up(np.arange(len(entries)) + 1, entry[chosen] + 1, papers[row[chosen]])
