"""Gives single records out of compressed pages, with only a few pages in memory."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import SupportsBytes

from msgspec import msgpack

from ...core.scratch import Scratch
from ..records import Record
from .pages import Packed, unpack_records

RECENT_PAGES = 4
SCATTERED_AFTER = 2
"""A load goes through the pages in turn twice. One that is opened more often is read at random."""

_decode = msgpack.Decoder(Record).decode


class PageCache:
    """A page that is read at random, as for duplicates, stays unpacked in a scratch file."""

    def __init__(self, read_page: Callable[[int], Packed]) -> None:
        self._read_page = read_page
        self._openings = Counter[int]()
        self._unpacked: dict[int, Sequence[SupportsBytes]] = {}
        self._recent: dict[int, Sequence[SupportsBytes]] = {}

    def record(self, page: int, place: int) -> Record:
        records = self._unpacked.get(page) or self._recent.get(page) or self._open(page)
        return _decode(bytes(records[place]))

    def _open(self, page: int) -> Sequence[SupportsBytes]:
        records = [bytes(record) for record in unpack_records(self._read_page(page))]
        self._openings[page] += 1
        if self._openings[page] > SCATTERED_AFTER:
            self._unpacked[page] = [self._scratch.keep(record) for record in records]
        else:
            self._recent = dict([*self._recent.items(), (page, records)][-RECENT_PAGES:])
        return records

    @cached_property
    def _scratch(self) -> Scratch:
        return Scratch()
