"""Finds the pairs of records that are worth comparing, from their hashes alone.

Each record is paired with a bounded number of others, so the time grows in step with the corpus.
"""

from collections.abc import Iterator

import numpy as np

from ..storage.keys import mix
from ..storage.record_index import group_sizes, is_among, starts_of_runs

CROWD = 30
"""When more records than this share a key, only those that agree in all else are paired."""
SHARED_BITS = 0.6
"""The share of the smaller title sketch that the other must have too."""

# Records that agree in all the columns of one entry are compared, whatever their titles.
_SURE_KEYS = (("doi",), ("other_id",), ("title",), ("author", "volume", "page"))
# Many unrelated records agree in these, so their titles must also share most words.
_LOOSE_KEYS = (
    ("author", "year"),
    ("author", "title_head"),
    ("author", "title_tail"),
    ("year", "title_head"),
    ("volume", "page"),
)


def candidate_pairs(keys: np.ndarray, names: np.ndarray) -> list[tuple[int, int]]:
    """Distinct pairs of names, the lower first.

    `names` numbers the name of each row of `keys`, and is negative for a row that is left out.
    """
    details = mix(*(keys[column] for column in ("title", "author", "year", "volume", "page")))
    sketches, found = keys["title_sketch"], [np.empty((2, 0), np.int64)]
    for columns in (*_SURE_KEYS, *_LOOSE_KEYS):
        rows = np.flatnonzero(
            np.all([names >= 0, *(keys[column] != 0 for column in columns)], axis=0)
        )
        key = mix(*(keys[column][rows] for column in columns))
        ordered = np.sort(key)
        shared = is_among(key, ordered[~starts_of_runs(ordered)])
        for a, b in _rows_sharing_a_key(rows[shared], key[shared], names, details, sketches):
            alike = _share_words(sketches[a], sketches[b]) if columns in _LOOSE_KEYS else ...
            found.append(np.sort([names[a[alike]], names[b[alike]]], axis=0))
    low, high = np.concatenate(found, axis=1)
    width = int(names.max(initial=0)) + 1
    low, high = np.divmod(np.unique((low * width + high)[low != high]), width)
    return list(zip(low.tolist(), high.tolist(), strict=True))


def _rows_sharing_a_key(
    rows: np.ndarray, key: np.ndarray, names: np.ndarray, details: np.ndarray, sketches: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Arrays of rows and their partners. The rows are ordered by content, never by position."""
    # Copies of one record count once.
    content = mix(key, mix(names[rows], details[rows], sketches[rows]))
    order = np.argsort(content)
    kept = order[starts_of_runs(content[order])]
    rows, key = rows[kept], key[kept]
    key = np.where(group_sizes(key) > CROWD, mix(key, details[rows]), key)
    order = np.argsort(key, kind="stable")
    rows, key = rows[order], key[order]
    # In what is still a crowd, each record is paired only with the next.
    uncrowded = group_sizes(key) <= CROWD
    places = np.arange(len(rows))
    for distance in range(1, CROWD):
        places = places[places + distance < len(rows)]
        places = places[key[places] == key[places + distance]]
        yield rows[places], rows[places + distance]
        places = places[uncrowded[places]]


def _share_words(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    smaller = np.minimum(np.bitwise_count(a), np.bitwise_count(b))
    return (smaller > 0) & (np.bitwise_count(a & b) >= SHARED_BITS * smaller)
