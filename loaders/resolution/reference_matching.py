"""Finds the paper or outside work that each reference means, by joins on hashed keys."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..storage.keys import mix
from ..storage.record_index import AMBIGUOUS, NONE, group_sizes, look_up
from .candidates import CROWD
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
    """Which of the record's references that is, or -1 minus which of its `cites`."""
    waiting: np.ndarray
    """For each record, how many of its `cites` lack a paper at either end."""


def match_references(papers: Papers) -> Links:
    index, count = papers.index, papers.count
    keys, paper_of = index.keys, papers.paper_of

    id_rows = np.repeat(np.arange(len(keys), dtype=np.int32), keys["cites"])
    id_citing, id_cited = paper_of[id_rows], papers.identified(index.cited)
    id_inside = (id_citing >= 0) & (id_cited >= 0)
    id_outside = np.flatnonzero((id_citing >= 0) & (id_cited < 0))

    rows = np.repeat(np.arange(len(keys), dtype=np.int32), keys["references"])
    entries = np.flatnonzero(paper_of[rows] >= 0)
    citing, cited = paper_of[rows[entries]], _cited_papers(index.references[entries], papers)
    inside = (cited >= 0) & ~_tabled(papers)[citing]
    outside = entries[cited < 0]

    unmatched = index.references[outside]
    work_keys = np.concatenate([_work_keys(unmatched), index.cited[id_outside]])
    work_rows = np.concatenate([rows[outside], id_rows[id_outside]])
    places = np.concatenate(
        [
            outside - _starts(keys["references"])[rows[outside]],
            -1 - (id_outside - _starts(keys["cites"])[id_rows[id_outside]]),
        ]
    )
    fullness = sum((unmatched[column] != 0) * 1 for column in ("title", "title", "doi", "year"))
    fullness = np.concatenate([fullness, np.full(len(id_outside), -1)])
    order = np.lexsort((places, keys["digest"][work_rows], -fullness, work_keys))
    works, best = np.unique(work_keys[order], return_index=True)

    width = count + len(works)
    pairs = [
        id_citing[id_inside] * width + id_cited[id_inside],
        citing[inside] * width + cited[inside],
        paper_of[work_rows] * width + count + np.searchsorted(works, work_keys),
    ]
    link_citing, link_cited = np.divmod(_distinct(np.concatenate(pairs)), max(width, 1))
    other = link_citing != link_cited
    waiting = np.bincount(id_rows[~id_inside], minlength=len(keys))
    shown = order[best]
    return Links(
        link_citing[other], link_cited[other], works, work_rows[shown], places[shown], waiting
    )


def _distinct(values: np.ndarray) -> np.ndarray:
    """Like np.unique, whose hashing is ten times slower on millions of values."""
    values.sort()
    return values[np.diff(values, prepend=-1) != 0]


def _starts(sizes: np.ndarray) -> np.ndarray:
    return np.cumsum(sizes, dtype=np.int64) - sizes


def _tabled(papers: Papers) -> np.ndarray:
    """Which papers come from a corpus that brings its own table of citations."""
    keys, file_of, paper_of = papers.index.keys, papers.index.file_of, papers.paper_of
    listed = paper_of[keys["list_only"] & (keys["cites"] > 0)]
    own = papers.rows[keys["own_id"][papers.rows]]
    files = np.unique(file_of[own[np.isin(paper_of[own], listed)]])
    tabled = np.zeros(papers.count, bool)
    tabled[paper_of[own[np.isin(file_of[own], files)]]] = True
    return tabled


def _cited_papers(entries: np.ndarray, papers: Papers) -> np.ndarray:
    """By identifier, then by author, year, volume and page, then by title."""
    if not len(entries):
        return np.empty(0, np.int64)
    known = papers.index.keys[papers.rows]
    found = papers.identified(entries["doi"])
    found = np.where(found < 0, papers.identified(entries["other_id"]), found)
    places = np.concatenate([_place(known, "page"), _place(known, "article_number")])
    by_place = look_up(_place(entries, "page"), places, np.tile(papers.papers, 2))
    found = np.where(found < 0, by_place, found)
    for column in ("title", "title_start"):
        rest = np.flatnonzero((found < 0) & np.isin(entries[column], known[column]))
        rest = rest[entries[column][rest] != 0]
        found[rest] = _by_title(entries[rest], known, papers.papers, column)
    return found


def _place(works: np.ndarray, page: str) -> np.ndarray:
    whole = (works["author"] != 0) & (works["year"] != 0) & (works[page] != 0)
    place = mix(works["author"], works["year"], works["volume"], works[page])
    return np.where(whole & (works["volume"] != 0), place, 0)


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
    fit = np.where(against, -1, 1 * agree("year") + agree("volume") + agree("page"))
    best = np.zeros(len(entries), np.int64)
    np.maximum.at(best, entry, fit)
    chosen = fit == best[entry]
    return look_up(np.arange(len(entries)) + 1, entry[chosen] + 1, papers[row[chosen]])


def _work_keys(entries: np.ndarray) -> np.ndarray:
    """One key for each cited work. An entry takes the better key of the others that are like it."""
    keys = np.zeros(len(entries), np.int64)
    # With its author, because what looks like a title may be the name of a conference.
    title = np.where(entries["title"] != 0, mix(entries["title"], entries["author"]), 0)
    for weaker in (entries["doi"], entries["other_id"], _place(entries, "page"), title):
        sure, open_ = np.flatnonzero(keys != 0), np.flatnonzero(keys == 0)
        lender = look_up(weaker[open_], weaker[sure], pd.factorize(keys[sure])[0])
        lent = np.append(pd.unique(keys[sure]), [0, 0])[lender]
        keys[open_] = np.where(np.isin(lender, (NONE, AMBIGUOUS)), weaker[open_], lent)
    return np.where(keys != 0, keys, entries["text"])
