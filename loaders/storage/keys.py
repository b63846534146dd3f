"""The forms in which titles, names and ids are compared, and their 64-bit hashes.

Stored pages hold these hashes, so a change here needs a new schema version.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from msgspec import msgpack
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from ..parsing.values import canonical_id, is_doi, is_initials
from ..records import Record

SPECIFIC_TITLE = 25
"""Letters from which a title tells papers apart. "Letter to the editor" is shorter."""

_ASCII_NOISE = bytes(c for c in range(128) if not chr(c).isalnum())
_ASCII_LOWER = bytes(range(256)).lower()
_ASCII_WORDS = _ASCII_LOWER.translate(bytes.maketrans(_ASCII_NOISE, b" " * len(_ASCII_NOISE)))
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_WORD = re.compile(r"[^\W_]+")
_TRANSLATION = re.compile(r";? \[[^\[\]]{20,}\]$")
_TITLE_PAUSE = re.compile(r"[,.][ ”\"]|\[")
_PAGE = re.compile(r"[a-z]{0,8}\d[a-z\d]*|\b[ivxlc]+\b")


def hash_of(text: str) -> int:
    """A signed 64-bit hash, as Neo4j and numpy store it. Empty text gives 0."""
    return xxh3_64_intdigest(text.encode()) - 2**63 if text else 0


def hashes_of(texts: Iterable[str]) -> np.ndarray:
    """`hash_of` for many texts."""
    hashes = np.fromiter(map(xxh3_64_intdigest, map(str.encode, texts)), np.uint64)
    return np.where(hashes == xxh3_64_intdigest(b""), 0, (hashes - np.uint64(2**63)).view(np.int64))


def id_hash(text: str) -> int:
    return hash_of(canonical_id(text))


def mix(*columns: np.ndarray) -> np.ndarray:
    """One hash for each row of these integer columns (SplitMix64's finaliser)."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed += column.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            mixed ^= mixed >> np.uint64(shift)
            mixed *= np.uint64(factor)
        mixed ^= mixed >> np.uint64(31)
    return mixed.view(np.int64)


def words_of(text: str) -> list[str]:
    """Words in lower case, without accents."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    parts = unicodedata.normalize("NFKD", text.casefold()).casefold().translate(_PLAIN_LETTERS)
    return _WORD.findall("".join(c for c in parts if not unicodedata.combining(c)))


def fold(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    if text.isascii():
        return text.encode().translate(_ASCII_LOWER, _ASCII_NOISE).decode()
    return "".join(words_of(text))


def title_key(title: str) -> str:
    """A folded title, without the title in its first language that Scopus adds in brackets."""
    return fold(_TRANSLATION.sub("", title) if title.endswith("]") else title)


def has_pause(title: str) -> bool:
    return "," in title or "." in title or "[" in title


def title_start(title: str) -> str:
    """A title up to the first comma or full stop that leaves it specific.

    A reference puts a comma or full stop between title and venue, but the title may contain
    them too. So its end is uncertain, and only its start can be relied on.
    """
    start = ""
    for part in _TITLE_PAUSE.split(title):
        start += title_key(part)
        if len(start) >= SPECIFIC_TITLE:
            break
    return start


@lru_cache(maxsize=2**16)
def surname(name: str) -> str:
    """From "Family, Given", "Family G.G." or "Given Family"."""
    family, comma, _ = name.partition(",")
    parts = family.split()
    if not comma:
        while len(parts) > 1 and is_initials(parts[-1]) and "." not in parts[0]:
            parts.pop()
    key = fold("".join(parts if comma else parts[-1:]))
    return "" if key in ("anonymous", "anon", "noauthornameavailable") else key


def author_key(name: str) -> str:
    """A surname's last four letters, because databases disagree on where "van der Berg" starts."""
    return surname(name)[-4:]


def number_key(text: str) -> str:
    """A volume, or the first page of a range, without padding."""
    found = _PAGE.search(text.lower())
    return found[0].lstrip("0") if found else ""


def doi_of(record: Record) -> str:
    """The record's DOI, or else its id if a table uses DOIs as ids."""
    return record.doi or (canonical_id(record.id) if is_doi(record.id) else "")


def first_author(record: Record) -> str:
    return record.authors[0] if record.authors else ""


def name_of(record: Record) -> str:
    """The id that a record gives its paper. Records with one name are one paper.

    Users keep these ids, so neither this nor the functions that it calls may change their results.
    """
    if given := record.id or record.vendor_id or (record.pmid and f"pmid:{record.pmid}"):
        return given
    title, author = title_key(record.title), surname(first_author(record))
    facts: list[object] = [record.doi, title, record.year, author, record.pages]
    if not record.doi or len(title) < SPECIFIC_TITLE:
        facts += [fold(record.venue), record.volume, record.issue]
        if not (author and record.year and len(title) >= SPECIFIC_TITLE):
            facts.append(record.abstract)
    stem = f"{author[-20:] or 'paper'}{record.year or ''}"
    return f"{stem}-{xxh3_64_hexdigest(msgpack.encode(facts))[:12]}"
