"""Finds references by their keys, in sorted files, without reading the others.

The files only repeat what the stored pages hold. A page's id is a hash of its content, so a file
is never out of date, and one that is missing is made again.
"""

from pathlib import Path
from uuid import uuid4

import numpy as np

from ...core.pipeline import by_weight
from ..storage.record_index import RecordIndex
from ..storage.reference_entries import entries_by_page, entries_in
from .search_keys import entry_keys
from .whole_files import writing_whole

FILE_ENTRIES = 500_000
MOST_SMALL_FILES = 8
"""Each small load adds a file. When there are more than this, they are made into one."""
POSITION = np.int64(2**26 - 1)
"""The low bits of a stored key give way to the position of its entry."""


class EntryFile:
    """The entries of some pages, and their keys in ascending order.

    An entry's keys are its `entry_keys` and the digest of its record.
    """

    def __init__(self, path: Path, index: RecordIndex, page_numbers: dict[str, int]) -> None:
        self.path = path
        self._first_rows = self._mapped("first_rows").copy()
        pages = np.array([page_numbers.get(id_, -1) for id_ in self._mapped("pages").tolist()])
        self.pages = pages[pages >= 0]
        """Those of its pages that the index has."""
        self._is_needed, self._shift = pages >= 0, index.first_row[pages] - self._first_rows
        self.has_unused_pages = not self._is_needed.all()

    def find(self, keys: np.ndarray) -> np.ndarray:
        """The positions of the entries with any of these keys, and very seldom of another."""
        stored = self._mapped("keys")
        starts = stored.searchsorted(keys & ~POSITION)
        sizes = stored.searchsorted(keys | POSITION, "right") - starts
        found = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        return np.unique(stored[found] & POSITION)

    def read(self, positions: np.ndarray) -> np.ndarray:
        """A table of ENTRY, with the index's rows."""
        entries = self._mapped("entries").take(positions)
        page = np.searchsorted(self._first_rows, entries["row"], "right") - 1
        entries["row"] += self._shift[page]
        return entries.compress(self._is_needed[page])

    def _mapped(self, part: str) -> np.ndarray:
        """Only what is looked at is read, and it leaves memory with the array."""
        return np.asarray(np.load(self.path, mmap_mode="r"))[part]


def entry_files(cache: Path, index: RecordIndex) -> list[EntryFile]:
    """Files that hold every entry of the index once. Those that are missing are written now."""
    sizes, numbers = entries_by_page(index), {page.id: n for n, page in enumerate(index.pages)}
    files = [EntryFile(path, index, numbers) for path in cache.glob("*.npy")]
    small = [file for file in files if sizes[file.pages].sum() < FILE_ENTRIES / 2]
    for file in small:
        if file.has_unused_pages or len(small) > MOST_SMALL_FILES:
            files.remove(file)
            file.path.unlink()
    missing = sizes > 0
    for file in files:
        missing[file.pages] = False
    for pages in by_weight(np.flatnonzero(missing), sizes, FILE_ENTRIES):
        files.append(EntryFile(_write(cache, index, pages), index, numbers))
    return files


def _write(cache: Path, index: RecordIndex, pages: np.ndarray) -> Path:
    entries = entries_in(index, pages)
    # The references to one work then lie together, and are read together.
    entries = entries.take(np.argsort(entries["author"]))
    keys = []
    for column in (*entry_keys(entries), index.keys["digest"][entries["row"]]):
        positions = np.flatnonzero(column)
        keys.append(column[positions] & ~POSITION | positions)
    keys = np.concatenate(keys)
    keys.sort()
    parts = {
        "keys": keys,
        "entries": entries,
        "first_rows": index.first_row[pages],
        "pages": np.array([index.pages[page].id for page in pages]),
    }
    whole = np.empty((), [(name, part.dtype, part.shape) for name, part in parts.items()])
    for name, part in parts.items():
        whole[name] = part
    path = cache / f"{uuid4().hex}.npy"
    with writing_whole(path) as stream:
        np.save(stream, whole)
    return path
