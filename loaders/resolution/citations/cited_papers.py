"""Finds the loaded paper that a reference means, from that reference alone."""

import numpy as np
import pandas as pd

from ...storage.record_index import group_sizes, is_among, look_up
from ..candidates import CROWD
from ..grouping import Papers
from .cited_works import place_keys


def cited_papers(entries: np.ndarray, papers: Papers) -> np.ndarray:
    """For each entry, its paper or a negative number.

    It is sought by identifier, then by author, year, volume and page, and then by title.
    """
    if not len(entries):
        return np.empty(0, np.int64)
    keys = papers.index.keys
    found = papers.identified(entries["doi"])
    found = np.where(found < 0, papers.identified(entries["other_id"]), found)
    places = [place_keys(keys, page)[papers.rows] for page in ("page", "article_number")]
    by_place = look_up(place_keys(entries), np.concatenate(places), np.tile(papers.papers, 2))
    found = np.where(found < 0, by_place, found)
    for column in ("title", "title_start"):
        rest = np.flatnonzero((found < 0) & (entries[column] != 0))
        same = is_among(keys[column][papers.rows], entries[column][rest])
        known = keys[papers.rows[same]]
        rest = rest[is_among(entries[column][rest], known[column])]
        found[rest] = _by_title(entries[rest], known, papers.papers[same], column)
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
