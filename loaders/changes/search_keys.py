"""The hashes through which references and records can affect each other.

Reference matching only ever compares things that share one of these. A new rule that compares
others needs a key here.
"""

import numpy as np

from ..resolution.citations.cited_works import place_keys
from ..storage.keys import mix

_SHARED = ("doi", "other_id", "title", "title_start")


def entry_keys(entries: np.ndarray) -> list[np.ndarray]:
    """Columns for a table of ENTRY, with 0 where an entry has no such key."""
    columns = [entries[name] for name in (*_SHARED, "source")] + [place_keys(entries)]
    only_text = ~np.any([column != 0 for column in columns], axis=0)
    return [*columns, entries["source_start"], np.where(only_text, mix(entries["text"]), 0)]


def record_keys(keys: np.ndarray) -> list[np.ndarray]:
    """Likewise, the keys by which entries can cite the records in a table of RECORD_KEYS."""
    places = [place_keys(keys, page) for page in ("page", "article_number")]
    return [*(keys[name] for name in (*_SHARED, "name")), *places]
