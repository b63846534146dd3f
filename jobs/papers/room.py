"""How much disk a load takes."""

from collections.abc import Iterable

from ...loaders.storage.pages import Page

# For 5,022 Web of Science records with their references, 27 MB of pages took 93 MB in the store
# and the cache, and 163 MB of transaction log. Made-up records took up to 5.5 times their pages.
KEPT_PER_PAGE_BYTE = 6
LOG_PER_PAGE_BYTE = 4
LONGEST_LOG = 3_000_000_000
"""Bytes. The log is emptied at each checkpoint, every two minutes."""


def load_bytes(pages: Iterable[Page]) -> int:
    size = sum(page.size for page in pages)
    return KEPT_PER_PAGE_BYTE * size + min(LOG_PER_PAGE_BYTE * size, LONGEST_LOG)
