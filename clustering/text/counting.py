"""Text in any script, split into words and counted."""

import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute
from scipy.sparse import csr_array
from Stemmer import Stemmer

from ...core.kept_arrays import stack_sparse
from ...core.scratch import KeptList, Scratch
from ...core.workers import in_threads
from ..arrays.vectors import blocks
from ..corpus import PAGE
from .stop_words import STOP_WORDS

# pyarrow generates these functions when it is imported, so a type checker cannot see them.
_arrow = pyarrow.compute.call_function
_STRING = pa.large_string()

HYPHEN, BREAK = "-", "."

Counted = tuple[csr_array, list[str]]
"""texts × terms, and the terms."""

# Thai, Lao, Myanmar, Khmer, kana and Han: scripts that put no space between words.
UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff]"
_UNSPACED_RUN = re.compile(f"{UNSPACED}+")
_SPACING = [
    (r"['’]s\b", ""),
    ("[\u00ad\u200c\u200d]", ""),
    (r"[^\pL\pM\pN\-‐ ]+|[\-‐]{2,}|^[\-‐]|[\-‐]$", f" {BREAK} "),
    (r"[\-‐]", f" {HYPHEN} "),
]


@dataclass(frozen=True)
class Tokens:
    """Texts as one sequence of words, hyphens and breaks (all other punctuation)."""

    rows: np.ndarray
    """The text that each token is in, ascending."""
    codes: np.ndarray
    """Each token's place in `forms`."""
    forms: list[str]
    """The distinct tokens, in the case that they were written in."""


def split_words(texts: Sequence[str]) -> Tokens:
    """Tokenise. A script with no spaces gives its overlapping pairs of characters."""
    rows, codes, chunks = _split_at_spaces(pa.array(texts, _STRING))
    # Distinct chunks are far fewer than chunks, so the slow patterns run on those alone.
    owners, parts, forms = _split_at_spaces(_space_out(chunks))
    lengths = np.bincount(owners, minlength=len(chunks))
    starts, repeats = np.cumsum(lengths) - lengths, lengths[codes]
    places = np.repeat(starts[codes] - (np.cumsum(repeats) - repeats), repeats)
    places += np.arange(len(places))
    return Tokens(np.repeat(rows, repeats), parts[places], forms.to_pylist())


def _split_at_spaces(texts: pa.Array) -> tuple[np.ndarray, np.ndarray, pa.Array]:
    lists = _arrow("utf8_split_whitespace", [_arrow("utf8_trim_whitespace", [texts])])
    coded = lists.flatten().dictionary_encode()
    rows = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(_numbers(lists.offsets)))
    return rows, _numbers(coded.indices), coded.dictionary


def _numbers(values: pa.Array) -> np.ndarray:
    return np.from_dlpack(values)


def _space_out(chunks: pa.Array) -> pa.Array:
    # Not Arrow's utf8_normalize, which leaves letters and their accents apart.
    normal = (c if c.isascii() else unicodedata.normalize("NFKC", c) for c in chunks.to_pylist())
    chunks = pa.array([c if c.isascii() else _UNSPACED_RUN.sub(_pairs, c) for c in normal], _STRING)
    for pattern, spaced in _SPACING:
        replacement = pyarrow.compute.ReplaceSubstringOptions(pattern, spaced)
        chunks = _arrow("replace_substring_regex", [chunks], replacement)
    return chunks


def _pairs(match: re.Match[str]) -> str:
    run = match[0]
    return " ".join(["", *(run[i : i + 2] for i in range(max(len(run) - 1, 1))), ""])


def is_term(word: str) -> bool:
    """Whether a lower-case word can say something: not a stop word, a number or one letter."""
    return len(word) > 1 and not word.isnumeric() and word not in STOP_WORDS


def count_terms(texts: Sequence[str], stop_words: Iterable[str] = ()) -> Counted:
    """Counts of plain lower-case words (texts × terms, float32), and the sorted terms."""
    parts = (texts[rows] for rows in blocks(len(texts), PAGE))
    return CountedBlocks(in_threads(count_block, parts, tuple(stop_words))).stacked()


def count_block(texts: Sequence[str], stop_words: Sequence[str]) -> Counted:
    """`count_terms` for as many texts as can be split at once. The terms are not sorted."""
    unwanted = {form.lower() for form in split_words(stop_words).forms}
    tokens, columns = split_words(texts), dict[str, int]()
    places = [
        columns.setdefault(word, len(columns)) if is_term(word) and word not in unwanted else -1
        for word in map(str.lower, tokens.forms)
    ]
    found = np.array(places, dtype=np.int32)[tokens.codes]
    counts = tally(tokens.rows[found >= 0], found[found >= 0], (len(texts), len(columns)))
    return counts, list(columns)


class CountedBlocks:
    """The counts of blocks of texts. They wait in a scratch file until all terms are known."""

    def __init__(self, counted: Iterable[Counted] = ()) -> None:
        self._blocks = KeptList[tuple[csr_array, np.ndarray]](Scratch())
        self._numbers: dict[str, int] = {}
        self._uses = array("d")
        for block in counted:
            self.add(block)

    def add(self, counted: Counted) -> None:
        counts, terms = counted
        known = self._numbers
        numbers = np.array([known.setdefault(term, len(known)) for term in terms], np.int32)
        self._uses.extend([0] * (len(known) - len(self._uses)))
        np.frombuffer(self._uses)[numbers] += counts.sum(axis=0)
        self._blocks.extend([(counts, numbers)])

    @property
    def terms(self) -> list[str]:
        """In the order in which they were met."""
        return list(self._numbers)

    @property
    def uses(self) -> list[float]:
        """How often each of `terms` was counted."""
        return self._uses.tolist()

    def over(self, columns: dict[str, int], terms: list[str]) -> Iterator[csr_array]:
        """Each block over these columns. `terms` stand for `self.terms`, as their stems may."""
        places = np.array([columns[term] for term in terms], np.int32)
        for counts, numbers in self._blocks:
            yield _moved(counts, places[numbers], len(columns))

    def stacked(self) -> Counted:
        """All blocks as one matrix, over the sorted terms."""
        columns = sorted_columns(self.terms)
        return stack_sparse(self.over(columns, self.terms), len(columns)), list(columns)


def count_words(lists: Sequence[Sequence[str]]) -> Counted:
    """Counts of ready-made words, such as `Corpus.words`, and the sorted words."""
    words = pa.array(lists, pa.large_list(_STRING))
    coded = words.flatten().dictionary_encode()
    rows = np.repeat(np.arange(len(lists), dtype=np.int32), np.diff(_numbers(words.offsets)))
    counts = tally(rows, _numbers(coded.indices), (len(lists), len(coded.dictionary)))
    return sort_terms(counts, coded.dictionary.to_pylist())


def stem(words: list[str]) -> list[str]:
    """The English stem of each lower-case word. Words in other scripts are left alone."""
    return Stemmer("english", 0).stemWords(words)


def sorted_columns(terms: Iterable[str]) -> dict[str, int]:
    return {term: place for place, term in enumerate(sorted(set(terms)))}


def sort_terms(counts: csr_array, terms: list[str]) -> Counted:
    columns = sorted_columns(terms)
    places = np.array([columns[term] for term in terms], np.int32)
    return _moved(counts, places, len(columns)), list(columns)


def _moved(counts: csr_array, places: np.ndarray, columns: int) -> csr_array:
    """Each column in its new place, adding up those that meet. `counts` is overwritten."""
    entries = counts.data, places[counts.indices], counts.indptr
    moved = csr_array(entries, (counts.shape[0], columns))
    moved.sum_duplicates()
    return moved


def tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each (row, column) pair occurs, as float32."""
    return csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=shape)
