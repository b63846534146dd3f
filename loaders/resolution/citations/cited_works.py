"""Decides which references mean one work, when that work is not a loaded paper.

Most references say exactly what they cite: by a DOI, by volume and page, or by title. The vague
ones, mostly to books, are then joined to the work that other references make likely.
"""

import numpy as np
import pandas as pd

from ...storage.keys import mix
from ...storage.record_index import NONE, group_sizes, is_among, look_up
from ...storage.reference_entries import whole_keys

CLEAR_SHARE = 0.9
"""The share of citations that one of several candidates needs, to take in a vague reference."""
BOOK_SHARE = 0.8
"""The share of citations without a page that shows a source to be a book, cited as a whole."""
STRAY = 20
"""A form that is cited this many times less than another may be a slip, and cannot absorb it."""
CITED_TOGETHER = 0.1
"""Two forms are different works if this share of the lists that have the first have both."""


def place_keys(works: np.ndarray, page: str = "page") -> np.ndarray:
    """One hash of first author, year, volume and page, or 0 where one of them is missing."""
    columns = [works[column] for column in ("author", "year", "volume", page)]
    return np.where(np.all(columns, axis=0), mix(*columns), 0)


def exact_keys(entries: np.ndarray) -> np.ndarray:
    """The key of the work that each entry names, from the surest thing that it says.

    An entry without a DOI takes the DOI of the entries with its place or title, if they have one.
    """
    # With its author, because what looks like a title may be the name of a conference.
    title = np.where(entries["title"] != 0, mix(entries["title"], entries["author"]), 0)
    source = mix(*(entries[column] for column in ("source", "year", "volume", "page")))
    source = np.where(entries["source"] != 0, source, 0)
    keys = np.where(entries["doi"] != 0, entries["doi"], entries["other_id"])
    for weaker in (place_keys(entries), title):
        known, unknown = np.flatnonzero(keys != 0), np.flatnonzero(keys == 0)
        numbers, distinct = pd.factorize(keys[known])
        lender = look_up(weaker[unknown], weaker[known], numbers)
        keys[unknown] = weaker[unknown]
        keys[unknown[lender >= 0]] = distinct[lender[lender >= 0]]
    return np.where(keys != 0, keys, np.where(source != 0, source, entries["text"]))


def join_vague(
    entries: np.ndarray, works: np.ndarray, lists: np.ndarray, is_paper: np.ndarray
) -> np.ndarray:
    """Each entry's work, after vague forms have joined fuller ones.

    `works` numbers each entry's work so far, and `lists` the reference list that it is in. An
    entry that `is_paper` cites a loaded paper, which joins nothing.
    """
    has_id = (entries["doi"] != 0) | (entries["other_id"] != 0)
    firm = np.bincount(works, is_paper | has_id | (place_keys(entries) != 0)) > 0
    concerned = np.zeros(len(entries), bool)
    for column in ("source", "source_start"):
        family = entries[column]
        concerned |= (family != 0) & is_among(family, family[~firm[works]])
    rows = np.flatnonzero(concerned)
    forms = _Forms(entries.take(rows), works[rows], lists[rows], firm)
    forms.complete_places()
    forms.gather_pages_of_books()
    forms.complete_bare_sources()
    forms.join_spellings()
    renumbered = np.arange(len(firm))
    renumbered[forms.works] = forms.works[forms.joined_to]
    return renumbered[works]


class _Forms:
    """The works so far, each described by its commonest entry. Arrays have one item a form."""

    def __init__(
        self, entries: np.ndarray, works: np.ndarray, lists: np.ndarray, firm: np.ndarray
    ) -> None:
        # Ties go by content, never by the order of loading.
        content, uses = whole_keys(entries), group_sizes(mix(works, entries["text"]))
        order = np.lexsort((content, entries["text"], -uses, works))
        self.works, first = np.unique(works[order], return_index=True)
        self.joined_to = np.arange(len(self.works))
        self._entry = entry = entries[order[first]]
        self._content = content[order[first]]
        self._form_of, self._lists = np.searchsorted(self.works, works), lists.astype(np.int64)
        self._vague = ~firm[self.works]
        self._titled = entry["title"] != 0
        self._volume, self._page = entry["volume"] != 0, entry["page"] != 0
        self._bare = self._vague & ~self._volume & ~self._page

    def complete_places(self) -> None:
        """A form with only a volume, or only a page, joins the work that has both."""
        whole = ~self._vague | (self._volume & self._page)
        for column, given in (("volume", self._volume), ("page", self._page)):
            main = self._main(self._family("source", column), whole & given, CLEAR_SHARE)
            self._join(~whole & given, main)

    def gather_pages_of_books(self) -> None:
        """A page in a book is no other work, as it is in a journal or in proceedings."""
        main = self._main(self._family("source"), np.ones(len(self.works), bool), BOOK_SHARE)
        self._join(self._vague & self._bare[main], main, even_if_cited_together=True)

    def complete_bare_sources(self) -> None:
        """A paper cited while in press, or a book that others cite with its DOI."""
        self._join(self._bare, self._main(self._family("source"), ~self._bare, CLEAR_SHARE))

    def join_spellings(self) -> None:
        """Subtitles, then abbreviations that start alike, then an abbreviation and its title."""
        titled, book = self._titled, ~self._volume
        self._join(self._bare & titled, self._main(self._family("source"), self._bare, 0))
        start, abbreviated = self._family("source_start"), self._bare & ~titled
        self._join(abbreviated, self._main(start, book & ~titled, 1 / 2))
        self._join(abbreviated, self._main(start, book & titled, CLEAR_SHARE))

    def _family(self, source: str, *more: str) -> np.ndarray:
        key = mix(*(self._entry[column] for column in (source, "year", *more)))
        return np.where(self._entry[source] != 0, key, 0)

    def _citations(self) -> np.ndarray:
        """0 for a form that has joined another."""
        return np.bincount(self.joined_to[self._form_of], minlength=len(self.works))

    def _main(self, family: np.ndarray, among: np.ndarray, share: float) -> np.ndarray:
        """For each form, its family's most cited candidate if that has this share, or NONE."""
        families = pd.factorize(family)[0]
        citations = self._citations() * (among & (family != 0))
        order = np.lexsort((self._content, self._entry["text"], -citations, families))
        main = order[np.unique(families[order], return_index=True)[1]][families]
        enough = citations[main] >= share * np.bincount(families, citations)[families]
        return np.where(enough & (citations[main] > 0), main, NONE)

    def _join(
        self, forms: np.ndarray, main: np.ndarray, *, even_if_cited_together: bool = False
    ) -> None:
        citations, each = self._citations(), np.arange(len(self.works))
        moving = forms & (main != NONE) & (main != each) & (citations > 0)
        moving &= citations <= STRAY * citations[main]
        if not even_if_cited_together:
            form = self.joined_to[self._form_of]
            listed = self._lists * len(each)
            both = is_among(listed + main[form], listed + form)
            moving &= np.bincount(form, both, len(each)) <= CITED_TOGETHER * citations
        self.joined_to = np.where(moving, main, each)[self.joined_to]
