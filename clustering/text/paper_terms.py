"""The terms of every paper, counted once and shared by clustering, naming and assignment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..corpus import Corpus
from .counting import count_terms, count_words, merge_terms, stem
from .reference_terms import reference_terms

UNNAMED = "#"
"""Starts each of `Corpus.words` in a vocabulary. No word from a text can start with it."""


@dataclass(frozen=True)
class PaperTerms:
    """Counts (papers × terms) over one sorted vocabulary of stems. Rare terms are kept."""

    own: csr_array
    """From the title, abstract, keywords and unnamed words."""
    cited: csr_array
    """From the reference list."""
    vocabulary: list[str]
    surface: list[str]
    """Each stem's commonest lower-case word; empty for an unnamed word."""


def paper_terms(corpus: Corpus, stop_words: Iterable[str] = ()) -> PaperTerms:
    """Count the terms, or recall them from an earlier call on the same `Corpus` object."""
    key = tuple(sorted(stop_words))
    known = vars(corpus).setdefault("_paper_terms", {})
    if key not in known:
        known[key] = _count(corpus, key)
    return known[key]


def _count(corpus: Corpus, stop_words: tuple[str, ...]) -> PaperTerms:
    text, text_words = count_terms(_own_texts(corpus), stop_words)
    cited, cited_words = reference_terms(corpus, stop_words)
    unnamed, codes = count_words(corpus.words)
    text_stems, cited_stems = stem(text_words), stem(cited_words)
    codes = [UNNAMED + code for code in codes]
    vocabulary = sorted({*text_stems, *cited_stems, *codes})
    surface = _commonest(cited, cited_words, cited_stems) | _commonest(text, text_words, text_stems)
    own = merge_terms(text, text_stems, vocabulary)[0]
    return PaperTerms(
        csr_array(own + merge_terms(unnamed, codes, vocabulary)[0]) if codes else own,
        merge_terms(cited, cited_stems, vocabulary)[0],
        vocabulary,
        [surface.get(term, "") for term in vocabulary],
    )


def _own_texts(corpus: Corpus) -> Iterator[str]:
    for title, abstract, keywords in zip(
        corpus.titles, corpus.abstracts, corpus.keywords, strict=True
    ):
        yield " ".join([title, abstract, *keywords])


def _commonest(counts: csr_array, words: list[str], stems: list[str]) -> dict[str, str]:
    rarest_first = np.argsort(counts.sum(axis=0), kind="stable").tolist()
    return {stems[i]: words[i] for i in rarest_first}
