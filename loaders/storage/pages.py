"""Packs records into pages: their compressed text, and tables of the hashes that match them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

import numpy as np
import pyarrow as pa
from msgspec import Raw, msgpack
from xxhash import xxh3_64_intdigest

from ...core.scratch import Kept, Scratch
from ..records import Record, Reference
from .cited_sources import source_keys
from .keys import (
    SPECIFIC_TITLE,
    author_key,
    doi_of,
    first_author,
    fold,
    has_pause,
    hash_of,
    hashes_of,
    id_hash,
    name_of,
    number_key,
    title_start,
)
from .titles import split_tags, title_length, title_sketch

PAGE_BYTES = 1_000_000
TITLE_END = 16
"""The letters at each end of a title that are hashed, to find titles that differ elsewhere."""

# What both a record and a reference say about a work. All but the year are hashes, and 0 is
# a missing value.
_WORK = [
    *((name, "<i8") for name in ("doi", "other_id", "title", "title_start")),
    *((name, "<i4") for name in ("author", "volume", "page")),
    ("year", "<i2"),
]
REFERENCE_KEYS = np.dtype([*_WORK, ("text", "<i8"), ("source", "<i8"), ("source_start", "<i8")])
RECORD_KEYS = np.dtype(
    [
        *_WORK,
        ("article_number", "<i4"),
        ("title_head", "<i4"),
        ("title_tail", "<i4"),
        ("title_sketch", "<u8"),
        ("name", "<i8"),
        ("digest", "<i8"),
        ("own_id", "?"),
        ("list_only", "?"),
        ("references", "<i4"),
        ("cites", "<i4"),
    ]
)


Packed = bytes | Kept
"""Compressed bytes, which may lie in a scratch file."""


@dataclass(frozen=True)
class Page:
    """Some records of one file."""

    file: str
    layout: str
    records: Packed
    record_keys: bytes
    reference_keys: Packed
    cited_keys: bytes

    @property
    def size(self) -> int:
        return sum(map(len, (self.records, self.record_keys, self.reference_keys, self.cited_keys)))

    def kept_in(self, scratch: Scratch) -> "Page":
        """The same page, with its large parts out of memory."""
        records, keys = (scratch.keep(bytes(part)) for part in (self.records, self.reference_keys))
        return replace(self, records=records, reference_keys=keys)


def paginate(records: Iterable[Record], file: str, layout: str = "") -> Iterator[Page]:
    held: list[Record] = []
    encoded: list[bytes] = []
    size = 0
    for record in records:
        held.append(record)
        encoded.append(msgpack.encode(record))
        size += len(encoded[-1])
        if size >= PAGE_BYTES:
            yield _page(held, encoded, file, layout)
            held, encoded, size = [], [], 0
    if held:
        yield _page(held, encoded, file, layout)


def unpack(packed: Packed) -> bytes:
    data = bytes(packed)
    return pa.decompress(data[8:], int.from_bytes(data[:8]), "zstd", asbytes=True)


def unpack_records(data: Packed) -> list[Raw]:
    """A page's records, each still to be decoded."""
    return msgpack.decode(unpack(data), type=list[Raw])


def keys_of(records: Iterable[Record]) -> np.ndarray:
    """The table of RECORD_KEYS that a page would hold for these records."""
    return np.array([_record_keys(r, msgpack.encode(r)) for r in records], RECORD_KEYS)


def _pack(data: bytes) -> bytes:
    return len(data).to_bytes(8) + pa.compress(data, "zstd", asbytes=True)


def _page(records: list[Record], encoded: list[bytes], file: str, layout: str) -> Page:
    record_keys = [_record_keys(*pair) for pair in zip(records, encoded, strict=True)]
    reference_keys = _reference_keys([entry for record in records for entry in record.references])
    cited_keys = hashes_of(chain.from_iterable(record.cites for record in records))
    return Page(
        file,
        layout,
        _pack(msgpack.encode([Raw(data) for data in encoded])),
        _pack(np.array(record_keys, RECORD_KEYS).tobytes()),
        _pack(reference_keys.tobytes()),
        _pack(cited_keys.astype("<i8").tobytes()),
    )


def _record_keys(record: Record, encoded: bytes) -> tuple[int, ...]:
    author, author_hash = _author(first_author(record))
    title = split_tags(record.title)[0]
    letters = fold(title)
    return (
        hash_of(doi_of(record)),
        hash_of(record.pmid and f"pmid:{record.pmid}"),
        *_title_hashes(title, author),
        author_hash,
        _number_hash(record.volume),
        _number_hash(record.pages),
        record.year,
        _number_hash(record.article_number),
        _short_hash(letters[:TITLE_END]),
        _short_hash(letters[-TITLE_END:]),
        title_sketch(title),
        id_hash(name_of(record)),
        xxh3_64_intdigest(encoded) - 2**63,
        bool(record.id),
        record.list_only,
        len(record.references),
        len(record.cites),
    )


def _reference_keys(entries: list[Reference]) -> np.ndarray:
    """A column at a time, which is faster than a row at a time."""
    keys = np.zeros(len(entries), REFERENCE_KEYS)
    authors = [_author(entry.author) for entry in entries]
    sources = list(map(source_keys, entries))
    keys["doi"] = hashes_of([entry.doi for entry in entries])
    keys["other_id"] = hashes_of([entry.other_id for entry in entries])
    keys["author"] = [author_hash for _, author_hash in authors]
    keys["volume"] = [_number_hash(entry.volume) for entry in entries]
    keys["page"] = [_number_hash(entry.page) for entry in entries]
    keys["year"] = [entry.year for entry in entries]
    keys["text"] = hashes_of([fold(entry.text) for entry in entries])
    keys["source"] = hashes_of([whole for whole, _ in sources])
    keys["source_start"] = hashes_of([start for _, start in sources])
    titled = [row for row, entry in enumerate(entries) if entry.title]
    titles = [_title_hashes(split_tags(entries[row].title)[0], authors[row][0]) for row in titled]
    keys["title"][titled] = [whole for whole, _ in titles]
    keys["title_start"][titled] = [start for _, start in titles]
    return keys


def _title_hashes(title: str, author: str) -> tuple[int, int]:
    """A short title counts only together with its author."""
    if not title:
        return 0, 0
    whole = fold(title)
    if title_length(whole) < SPECIFIC_TITLE:
        whole = start = f"{whole} {author}" if whole and author else ""
    else:
        start = title_start(title) if has_pause(title) else whole
    return hash_of(whole), hash_of(start)


@lru_cache(maxsize=2**16)
def _author(name: str) -> tuple[str, int]:
    key = author_key(name)
    return key, _short_hash(key)


@lru_cache(maxsize=2**16)
def _number_hash(text: str) -> int:
    """Without the letter of a supplement, which references often drop: page S120 is page 120."""
    key = number_key(text)
    return _short_hash(key[1:] if key[:1] == "s" and key[1:].isdigit() else key)


def _short_hash(text: str) -> int:
    return hash_of(text) >> 32
