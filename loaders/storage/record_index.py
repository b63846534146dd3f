"""Every stored record of a workspace, as tables of hashes. Text is read only when asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd
from msgspec import msgpack

from ..records import Record
from .keys import hash_of, mix
from .pages import RECORD_KEYS, REFERENCE_KEYS, unpack, unpack_records

NONE, AMBIGUOUS = -1, -2

_decode = msgpack.Decoder(Record).decode


@dataclass(frozen=True)
class StoredPage:
    """A page's place and keys. `version` numbers the sources in the order of their loading."""

    id: str
    source: str
    version: int
    path: str
    file: str
    layout: str
    record_keys: bytes
    reference_keys: bytes
    cited_keys: bytes


class RecordIndex:
    """Row i of `keys` is record i. Its entries follow each other in `references` and `cited`."""

    def __init__(
        self,
        pages: Sequence[StoredPage],
        read_page: Callable[[str], bytes],
        removed: Mapping[str, Sequence[int]],
    ) -> None:
        """`removed` has, for a path, the hashed names of the records that were taken out."""
        self.pages = pages
        self._removed = removed
        self._records = cache(lambda page: unpack_records(read_page(pages[page].id)))
        tables = [unpack(page.record_keys) for page in pages]
        sizes = np.array([len(table) // RECORD_KEYS.itemsize for table in tables], np.int64)
        self.keys = np.frombuffer(b"".join(tables), RECORD_KEYS)
        self.page_of = np.repeat(np.arange(len(pages)), sizes)
        self._first_row = np.cumsum(sizes) - sizes

    @cached_property
    def references(self) -> np.ndarray:
        tables = (unpack(page.reference_keys) for page in self.pages)
        return np.frombuffer(b"".join(tables), REFERENCE_KEYS)

    @cached_property
    def cited(self) -> np.ndarray:
        return np.frombuffer(b"".join(unpack(page.cited_keys) for page in self.pages), "<i8")

    @cached_property
    def file_of(self) -> np.ndarray:
        """For each record, a hash of where it came from."""
        return self.by_row([hash_of(f"{page.path}\n{page.file}") for page in self.pages])

    @cached_property
    def latest(self) -> np.ndarray:
        """Which records no later version of their file has replaced."""
        keys = self.keys
        version = self.by_row([page.version for page in self.pages])
        layout = self.by_row([hash_of(page.layout) for page in self.pages])
        slot = mix(self.file_of, layout, np.where(keys["list_only"], keys["digest"], keys["name"]))
        slots = pd.factorize(slot)[0]
        newest = np.zeros(len(keys), np.int64)
        np.maximum.at(newest, slots, version)
        return version == newest[slots]

    @cached_property
    def live(self) -> np.ndarray:
        """Which records count: the latest ones, less those that were removed."""
        path = self.by_row([hash_of(page.path) for page in self.pages])
        live = self.latest.copy()
        for removed_path, names in self._removed.items():
            rows = np.flatnonzero(path == hash_of(removed_path))
            live[rows[np.isin(self.keys["name"][rows], names)]] = False
        return live

    def by_row(self, page_values: Sequence[int]) -> np.ndarray:
        return np.array(page_values, np.int64)[self.page_of]

    def page(self, row: int) -> StoredPage:
        return self.pages[self.page_of[row]]

    def record(self, row: int) -> Record:
        page = int(self.page_of[row])
        return _decode(self._records(page)[row - self._first_row[page]])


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
