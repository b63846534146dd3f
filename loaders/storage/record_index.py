"""Every stored record of a workspace, as tables of hashes. Text is read only when asked for."""

from collections.abc import Callable, Container, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, get_args

import numpy as np
import pandas as pd

from ..records import Record
from .keys import hash_of
from .page_cache import PageCache
from .pages import RECORD_KEYS, REFERENCE_KEYS, Packed, Page, unpack

NONE, AMBIGUOUS = -1, -2
REMOVED = "citeloom:removed"
"""The path of a source of citeloom's own, which holds the records of the removed papers."""


@dataclass(frozen=True)
class StoredPage:
    """A page's place, and the keys of its records."""

    id: str
    path: str
    """The path of its source."""
    file: str
    layout: str
    record_keys: bytes

    @classmethod
    def of(cls, page: Page, id_: str, path: str) -> "StoredPage":
        return cls(id_, path, page.file, page.layout, page.record_keys)


Part = Literal["records", "reference_keys", "cited_keys"]
"""The fields of a `Page` that are read only when they are needed."""


class RecordIndex:
    """Row i of `keys` is record i."""

    def __init__(self, pages: Sequence[StoredPage], read: Callable[[str, Part], Packed]) -> None:
        """`read` gives a part of the page with an id."""
        self.pages = pages
        self._read = lambda page, part: read(pages[page].id, part)
        self._cache = PageCache(partial(self._read, part="records"))
        table, sizes = bytearray(), np.zeros(len(pages), np.int64)
        for number, page in enumerate(pages):
            table += (keys := unpack(page.record_keys))
            sizes[number] = len(keys) // RECORD_KEYS.itemsize
        self.keys = np.frombuffer(table, RECORD_KEYS)
        self.page_of = np.repeat(np.arange(len(pages), dtype=np.int32), sizes)
        self.first_row = np.concatenate([[0], np.cumsum(sizes)])
        """The row at which each page starts, and then the number of rows."""
        self.live = np.ones(len(self.keys), bool)
        """Which records count. Whoever makes the index may set some aside."""

    @classmethod
    def of(cls, pages: Sequence[Page]) -> "RecordIndex":
        """An index of pages that are in memory. Each file is a source of its own."""
        stored = [StoredPage.of(page, str(n), page.file) for n, page in enumerate(pages)]
        return cls(stored, lambda id_, part: getattr(pages[int(id_)], part))

    def of_pages(self, ids: Container[str]) -> "RecordIndex":
        """The same rows, of which only those in these pages are live."""
        index = copy(self)
        index.live = self.by_row([page.id in ids for page in self.pages]) > 0
        return index

    def references(self, page: int) -> np.ndarray:
        """The keys of the references in a page, record after record."""
        return np.frombuffer(self._lists(page, "reference_keys", "references"), REFERENCE_KEYS)

    def cited_ids(self, page: int) -> np.ndarray:
        """The hashed ids that a page's records cite, likewise."""
        return np.frombuffer(self._lists(page, "cited_keys", "cites"), "<i8")

    def _lists(self, page: int, part: Part, sizes: str) -> bytes:
        is_empty = not self.keys[sizes][self.first_row[page] : self.first_row[page + 1]].any()
        return b"" if is_empty else unpack(self._read(page, part))

    @cached_property
    def file_of(self) -> np.ndarray:
        """For each record, a hash of where it came from."""
        return self.by_row([hash_of(f"{page.path}\n{page.file}") for page in self.pages])

    @cached_property
    def file_name_of(self) -> np.ndarray:
        """For each record, a hash of its file's name, which stays the same when a folder moves."""
        return self.by_row([hash_of(page.file) for page in self.pages])

    @cached_property
    def removed(self) -> np.ndarray:
        """Which records only stand for a paper that the user removed."""
        return self.by_row([page.path == REMOVED for page in self.pages]) > 0

    def by_row(self, page_values: Sequence[int]) -> np.ndarray:
        return np.array(page_values, np.int64)[self.page_of]

    def page(self, row: int) -> StoredPage:
        return self.pages[self.page_of[row]]

    def record(self, row: int) -> Record:
        page = int(self.page_of[row])
        return self._cache.record(page, int(row - self.first_row[page]))

    def whole_page(self, number: int) -> Page:
        page = self.pages[number]
        records, references, cited = (self._read(number, part) for part in get_args(Part))
        return Page(page.file, page.layout, records, page.record_keys, references, bytes(cited))


def look_up(wanted: np.ndarray, keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The one value of each wanted key, else NONE or AMBIGUOUS. Key 0 matches nothing."""
    present = keys != 0
    if len(wanted) < len(keys):  # A table of the wanted keys is then quicker to make.
        present &= is_among(keys, wanted)
    values = values[present]
    slots, distinct = pd.factorize(keys[present])
    found = np.full(len(distinct) + 1, NONE)
    found[slots] = values
    found[slots[found[slots] != values]] = AMBIGUOUS
    return found[pd.Index(distinct).get_indexer(pd.Index(wanted))]


def is_among(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """np.isin for hashes, which that would sort."""
    return pd.Index(keys, copy=False).isin(wanted)


def group_sizes(keys: np.ndarray) -> np.ndarray:
    """For each row, how many rows have its key."""
    slots = pd.factorize(keys)[0]
    return np.bincount(slots)[slots]


def starts_of_runs(ordered: np.ndarray) -> np.ndarray:
    """Which items of a sorted array differ from the one before."""
    return np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]


def runs_of(values: np.ndarray, groups: np.ndarray, count: int) -> Callable[[int], list[int]]:
    """A function that lists the values in one of `count` groups."""
    ordered = values[np.argsort(groups, kind="stable")]
    starts = np.concatenate([[0], np.cumsum(np.bincount(groups, minlength=count))])
    return lambda group: ordered[starts[group] : starts[group + 1]].tolist()
