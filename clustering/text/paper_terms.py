"""The terms of every paper, counted once and shared by clustering, naming and assignment."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import add

import numpy as np
from scipy.sparse import csr_array

from ...core.kept_arrays import SparseRows, keep_sparse
from ...core.workers import in_threads
from ..corpus import Corpus, Page
from .counting import Counted, CountedBlocks, count_block, count_words, sorted_columns, stem
from .reference_terms import reference_terms

OWN_COLUMNS = "titles", "abstracts", "keywords", "words"
UNNAMED = "#"
"""Starts each of `Corpus.words` in a vocabulary. No word from a text can start with it."""


@dataclass(frozen=True)
class PaperTerms:
    """Counts (papers × terms) over one sorted vocabulary of stems. Rare terms are kept."""

    own: SparseRows
    """From the title, abstract, keywords and unnamed words."""
    cited: SparseRows
    """From the reference list."""
    vocabulary: list[str]
    surface: list[str]
    """Each stem's commonest lower-case word; empty for an unnamed word."""

    def together(self, rows: slice | np.ndarray = slice(None)) -> csr_array:
        """These papers' own terms and reference terms, added up."""
        return csr_array(self.own[rows] + self.cited[rows])


def paper_terms(corpus: Corpus, stop_words: Iterable[str] = ()) -> PaperTerms:
    """Count the terms, or recall them from an earlier call on the same `Corpus` object."""
    key = tuple(sorted(stop_words))
    known = vars(corpus).setdefault("_paper_terms", {})
    if key not in known:
        known[key] = _count(corpus, key)
    return known[key]


def _count(corpus: Corpus, stop_words: tuple[str, ...]) -> PaperTerms:
    text, unnamed = CountedBlocks(), CountedBlocks()
    pages = (corpus.page(rows, *OWN_COLUMNS) for rows in corpus.page_rows())
    for in_text, supplied in in_threads(_count_page, pages, stop_words):
        text.add(in_text)
        unnamed.add(supplied)
    cited = reference_terms(corpus, stop_words)
    text_stems, cited_stems = stem(text.terms), stem(cited.terms)
    codes = [UNNAMED + code for code in unnamed.terms]
    columns = sorted_columns([*text_stems, *cited_stems, *codes])
    surface = _commonest(cited, cited_stems) | _commonest(text, text_stems)
    own = text.over(columns, text_stems)
    if codes:
        own = map(add, own, unnamed.over(columns, codes))
    return PaperTerms(
        keep_sparse(own, len(columns)),
        keep_sparse(cited.over(columns, cited_stems), len(columns)),
        list(columns),
        [surface.get(term, "") for term in columns],
    )


def _count_page(page: Page, stop_words: tuple[str, ...]) -> tuple[Counted, Counted]:
    """The counts of some papers' own texts, and of their unnamed words."""
    read = page()
    papers = zip(read["titles"], read["abstracts"], read["keywords"], strict=True)
    texts = [" ".join([title, abstract, *keywords]) for title, abstract, keywords in papers]
    return count_block(texts, stop_words), count_words(read["words"])


def _commonest(counted: CountedBlocks, stems: list[str]) -> dict[str, str]:
    rarest_first = sorted(zip(counted.uses, counted.terms, stems, strict=True))
    return {root: word for _, word, root in rarest_first}
