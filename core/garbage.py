"""Python's search for reference cycles, which a job with millions of small lists must hold back."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# With Python's own 700, 10 and 10, half of the time for a large load's authors goes on the search.
THRESHOLDS = (100_000, 50, 100)


@contextmanager
def rarely_collecting() -> Iterator[None]:
    before = gc.get_threshold()
    gc.set_threshold(*THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
