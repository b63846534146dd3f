"""What records cite, as tables of hashes with one entry for each reference or cited id."""

from collections.abc import Iterator

import numpy as np

from ...core.pipeline import by_weight
from .keys import mix
from .pages import REFERENCE_KEYS
from .record_index import RecordIndex

BLOCK_ENTRIES = 300_000

ENTRY = np.dtype([*REFERENCE_KEYS.descr, ("row", "<i4"), ("place", "<i4")])
"""An entry's keys, the row of the record that it is in, and its place in that record's list.

An id from the record's `cites` has only `other_id`. Its place is -1 if it is the first there, -2
if it is the second, and so on.
"""


def entries_in(index: RecordIndex, pages: np.ndarray) -> np.ndarray:
    """A table of ENTRY for the pages with these numbers."""
    return joined([_entries_of_page(index, page) for page in pages.tolist()])


def entries_by_page(index: RecordIndex) -> np.ndarray:
    """How many entries each page has."""
    sizes = index.keys["references"] + index.keys["cites"]
    return np.bincount(index.page_of, sizes, len(index.pages)).astype(np.int64)


def all_entries(index: RecordIndex) -> Iterator[np.ndarray]:
    """A few pages at a time."""
    blocks = by_weight(np.arange(len(index.pages)), entries_by_page(index), BLOCK_ENTRIES)
    return (entries_in(index, pages) for pages in blocks)


def whole_keys(entries: np.ndarray) -> np.ndarray:
    """One hash of all that each entry says."""
    return mix(*(entries[column] for column in REFERENCE_KEYS.names or ()))


def joined(tables: list[np.ndarray]) -> np.ndarray:
    """One table of ENTRY. np.concatenate would copy a column at a time, which is far slower."""
    return np.frombuffer(bytearray().join(table.data for table in tables), ENTRY)


def _entries_of_page(index: RecordIndex, page: int) -> np.ndarray:
    first, end = index.first_row[page : page + 2]
    references, ids = index.references(page), index.cited_ids(page)
    entries = np.zeros(len(references) + len(ids), ENTRY)
    in_words, by_id = entries[: len(references)], entries[len(references) :]
    in_words[list(REFERENCE_KEYS.names or ())] = references
    in_words["row"], in_words["place"] = _positions(index.keys["references"][first:end])
    rows, places = _positions(index.keys["cites"][first:end])
    by_id["other_id"], by_id["row"], by_id["place"] = ids, rows, ~places
    entries["row"] += first
    return entries


def _positions(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For lists of these sizes laid end to end, each item's list and its place in it."""
    rows = np.repeat(np.arange(len(sizes)), sizes)
    return rows, np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows]
