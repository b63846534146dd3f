"""Every stored record of a workspace, as tables of hashes. Text is read only when asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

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
    """A page's place and keys, without its records."""

    id: str
    path: str
    """The path of its source."""
    file: str
    layout: str
    record_keys: bytes
    reference_keys: Packed
    cited_keys: bytes

    @classmethod
    def of(cls, page: Page, id_: str, path: str) -> "StoredPage":
        keys = page.record_keys, page.reference_keys, page.cited_keys
        return cls(id_, path, page.file, page.layout, *keys)


class RecordIndex:
    """Row i of `keys` is record i. The ids that the records cite follow each other in `cited`."""

    def __init__(self, pages: Sequence[StoredPage], read_page: Callable[[str], Packed]) -> None:
        """`read_page` gives the packed records of the page with an id."""
        self.pages = pages
        self._read_page = read_page
        self._cache = PageCache(lambda page: read_page(pages[page].id))
        tables = [unpack(page.record_keys) for page in pages]
        sizes = np.array([len(table) // RECORD_KEYS.itemsize for table in tables], np.int64)
        self.keys = np.frombuffer(b"".join(tables), RECORD_KEYS)
        self.page_of = np.repeat(np.arange(len(pages)), sizes)
        self.first_row = np.concatenate([[0], np.cumsum(sizes)])
        """The row at which each page starts, and then the number of rows."""
        self.live = np.ones(len(self.keys), bool)
        """Which records count. Whoever makes the index may set some aside."""

    @classmethod
    def of(cls, pages: Sequence[Page]) -> "RecordIndex":
        """An index of pages that are in memory. Each file is a source of its own."""
        stored = [StoredPage.of(page, str(n), page.file) for n, page in enumerate(pages)]
        return cls(stored, lambda id_: pages[int(id_)].records)

    def references(self, first_page: int, end_page: int) -> np.ndarray:
        """The keys of the references in these pages, record after record."""
        tables = (unpack(page.reference_keys) for page in self.pages[first_page:end_page])
        return np.frombuffer(b"".join(tables), REFERENCE_KEYS)

    @cached_property
    def cited(self) -> np.ndarray:
        return np.frombuffer(b"".join(unpack(page.cited_keys) for page in self.pages), "<i8")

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
        keys = page.record_keys, page.reference_keys, page.cited_keys
        return Page(page.file, page.layout, self._read_page(page.id), *keys)


def look_up(wanted: np.ndarray, keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The one value of each wanted key, else NONE or AMBIGUOUS. Key 0 matches nothing."""
    present = keys != 0
    values = values[present]
    slots, distinct = pd.factorize(keys[present])
    found = np.full(len(distinct) + 1, NONE)
    found[slots] = values
    found[slots[found[slots] != values]] = AMBIGUOUS
    return found[pd.Index(distinct).get_indexer(pd.Index(wanted))]


def group_sizes(keys: np.ndarray) -> np.ndarray:
    """For each row, how many rows have its key."""
    slots = pd.factorize(keys)[0]
    return np.bincount(slots)[slots]


def runs_of(values: np.ndarray, groups: np.ndarray, count: int) -> Callable[[int], list[int]]:
    """A function that lists the values in one of `count` groups."""
    ordered = values[np.argsort(groups, kind="stable")]
    starts = np.concatenate([[0], np.cumsum(np.bincount(groups, minlength=count))]).tolist()
    return lambda group: ordered[starts[group] : starts[group + 1]].tolist()
