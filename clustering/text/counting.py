"""Text in any script, split into words and counted."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute
from scipy.sparse import csr_array, vstack
from Stemmer import Stemmer

from ...core.workers import in_threads
from .stop_words import STOP_WORDS

# pyarrow generates these functions when it is imported, so a type checker cannot see them.
_arrow = pyarrow.compute.call_function
_STRING = pa.large_string()

BLOCK = 2_000_000  # Characters.
HYPHEN, BREAK = "-", "."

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


def _numbers(array: pa.Array) -> np.ndarray:
    return np.from_dlpack(array)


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


def count_terms(
    texts: Iterable[str], stop_words: Iterable[str] = ()
) -> tuple[csr_array, list[str]]:
    """Counts of plain lower-case words (texts × terms, float32), and the sorted terms."""
    return stack_counts(in_threads(count_block, _blocks(texts), tuple(stop_words)))


def count_block(texts: Sequence[str], stop_words: Sequence[str]) -> tuple[csr_array, list[str]]:
    """`count_terms` for as many texts as can be split at once."""
    unwanted = {form.lower() for form in split_words(stop_words).forms}
    tokens, columns = split_words(texts), dict[str, int]()
    places = [
        columns.setdefault(word, len(columns)) if is_term(word) and word not in unwanted else -1
        for word in map(str.lower, tokens.forms)
    ]
    found = np.array(places, dtype=np.int32)[tokens.codes]
    counts = tally(tokens.rows[found >= 0], found[found >= 0], (len(texts), len(columns)))
    return merge_terms(counts, list(columns))


def stack_counts(blocks: Iterable[tuple[csr_array, list[str]]]) -> tuple[csr_array, list[str]]:
    """Joins the counts of blocks of texts, each over terms of its own. Gives the sorted terms."""
    columns: dict[str, int] = {}
    parts: list[Any] = [csr_array((0, 0), dtype=np.float32)]
    for counts, terms in blocks:
        moved = np.array([columns.setdefault(term, len(columns)) for term in terms], np.int32)
        entries = counts.data.copy(), moved[counts.indices], counts.indptr
        parts.append(csr_array(entries, (counts.shape[0], len(columns))))
    for counts in parts:
        counts.resize((counts.shape[0], len(columns)))
    return merge_terms(csr_array(vstack(parts, format="csr")), list(columns))


def _blocks(texts: Iterable[str]) -> Iterator[list[str]]:
    block, size = [], 0
    for text in texts:
        block.append(text)
        size += len(text)
        if size >= BLOCK:
            yield block
            block, size = [], 0
    if block:
        yield block


def count_words(lists: Sequence[Sequence[str]]) -> tuple[csr_array, list[str]]:
    """Counts of ready-made words, such as `Corpus.words`, and the sorted words."""
    array = pa.array(lists, pa.large_list(_STRING))
    coded = array.flatten().dictionary_encode()
    rows = np.repeat(np.arange(len(lists), dtype=np.int32), np.diff(_numbers(array.offsets)))
    counts = tally(rows, _numbers(coded.indices), (len(lists), len(coded.dictionary)))
    return merge_terms(counts, coded.dictionary.to_pylist())


def stem(words: list[str]) -> list[str]:
    """The English stem of each lower-case word. Words in other scripts are left alone."""
    return Stemmer("english", 0).stemWords(words)


def merge_terms(
    counts: csr_array, terms: list[str], vocabulary: list[str] | None = None
) -> tuple[csr_array, list[str]]:
    """Move each column to its term's place in `vocabulary`, adding up those that meet.

    The vocabulary defaults to the sorted terms. `counts` is overwritten, to save memory.
    """
    vocabulary = sorted(set(terms)) if vocabulary is None else vocabulary
    column = {term: place for place, term in enumerate(vocabulary)}
    moved = np.array([column[term] for term in terms], dtype=counts.indices.dtype)[counts.indices]
    merged = csr_array((counts.data, moved, counts.indptr), (counts.shape[0], len(vocabulary)))
    merged.sum_duplicates()
    return merged, vocabulary


def tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each (row, column) pair occurs, as float32."""
    return csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=shape)
