"""How much disk a load takes."""

from collections.abc import Iterable

from ...loaders.storage.pages import Page

# The pages, the papers and links that they make, the cache, and the transaction log. For 5,022
# Web of Science records with their references, 27 MB of pages took 256 MB.
DISK_PER_PAGE_BYTE = 10


def load_bytes(pages: Iterable[Page]) -> int:
    return DISK_PER_PAGE_BYTE * sum(page.size for page in pages)
