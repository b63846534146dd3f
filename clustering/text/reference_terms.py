"""Level 1 of Tong's feature selection: group each paper's references, and keep their top terms.

A paper's terms depend on that paper alone, so old and new papers are treated alike.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ...core.workers import in_threads
from ..arrays.sparse_rows import row_of_entries, top_entries, unit_rows
from ..corpus import Corpus, Page
from .counting import Counted, CountedBlocks, count_block, sort_terms, tally

GROUP_TERMS = 10  # Tong's cut-off.
SIMILAR = 0.4  # The cosine of two titles of five terms that share two.
CONTEXT_WEIGHT = 0.5  # A citing sentence is about the cited work only in part.
WINDOW = 200  # References are compared within runs of this many, so a bibliography stays linear.

References = tuple[Sequence[str], Sequence[str]]
"""One paper's reference titles, and their citing sentences if it has any."""
Job = tuple[Page, Page, np.ndarray, np.ndarray]
"""Some papers' reference lists, the titles of the papers that they cite, each citation's place
among those, and where each paper's citations start."""


def reference_terms(corpus: Corpus, stop_words: Iterable[str] = ()) -> CountedBlocks:
    """The top terms of each paper's reference groups.

    A term counts 1 for each title in its group that has it, and `CONTEXT_WEIGHT` for each
    reference whose citing sentences do. A paper with no reference titles uses those of the
    papers that it cites. With neither, its row is empty and its own text stands alone.
    """
    jobs = (_job(corpus, rows) for rows in corpus.page_rows())
    return CountedBlocks(in_threads(_page_terms, jobs, list(stop_words)))


def with_cited_titles(corpus: Corpus, cited_titles: Sequence[Sequence[str]]) -> Corpus:
    """Part of a corpus, given the titles that its papers cite in the whole, to fall back on."""
    lists = _lists(corpus.reference_titles, corpus.reference_contexts, cited_titles)
    titles, contexts = [titles for titles, _ in lists], [contexts for _, contexts in lists]
    return replace(corpus, reference_titles=titles, reference_contexts=contexts)


def _lists(
    titles: Iterable[Sequence[str]],
    contexts: Iterable[Sequence[str]],
    cited_titles: Iterable[Sequence[str]],
) -> list[References]:
    return [
        (named, found) if any(named) or any(found) else (cited, ())
        for named, found, cited in zip(titles, contexts, cited_titles, strict=True)
    ]


def _job(corpus: Corpus, rows: np.ndarray) -> Job:
    citations = corpus.citations[rows]
    cited, places = np.unique(citations.indices, return_inverse=True)
    own = corpus.page(rows, "reference_titles", "reference_contexts")
    return own, corpus.page(cited, "titles"), places, citations.indptr


def _page_terms(job: Job, stop_words: list[str]) -> Counted:
    own_page, cited_page, places, bounds = job
    own, titles = own_page(), np.array(cited_page()["titles"], object)[places].tolist()
    cited = (titles[start:end] for start, end in pairwise(bounds.tolist()))
    lists = _lists(own["reference_titles"], own["reference_contexts"], cited)
    return _block_terms(lists, stop_words)


def _block_terms(lists: list[References], stop_words: list[str]) -> Counted:
    papers = np.repeat(np.arange(len(lists)), [len(titles) for titles, _ in lists])
    titles = list(chain.from_iterable(titles for titles, _ in lists))
    contexts = list(chain.from_iterable(found or [""] * len(named) for named, found in lists))
    vectors, terms = _reference_vectors(titles, contexts, stop_words)
    groups = group_references(papers, vectors, contexts)
    places = np.arange(len(groups), dtype=np.int32)
    members = tally(groups, places, (len(groups), len(groups)))
    owners = np.zeros(len(groups), dtype=np.int32)
    owners[groups] = papers
    top = top_entries(members @ vectors, GROUP_TERMS)
    return (tally(owners, places, (len(lists), len(owners))) @ top).sorted_indices(), terms


def _reference_vectors(titles: list[str], contexts: list[str], stop_words: list[str]) -> Counted:
    """Each reference's terms. Many papers cite the same works, so a text is split only once."""
    coded = pa.array(titles + contexts, pa.large_string()).dictionary_encode()
    counts, terms = sort_terms(*count_block(coded.dictionary.to_pylist(), stop_words))
    texts: np.ndarray = np.asarray(np.from_dlpack(coded.indices), np.int32)
    in_titles, in_contexts = counts[texts[: len(titles)]], counts[texts[len(titles) :]]
    in_titles.data[:] = 1
    in_contexts.data = CONTEXT_WEIGHT * (2 - 1 / in_contexts.data) / 2
    return csr_array(in_titles + in_contexts), terms


def group_references(papers: np.ndarray, vectors: csr_array, contexts: list[str]) -> np.ndarray:
    """Each reference's group. `papers` is ascending, and says whose list a reference is in.

    A reference joins those cited in the same passage, and its nearest other one if they are
    `SIMILAR`. Joining only the nearest keeps a list from chaining into one group.
    """
    windows = (
        np.arange(len(papers)) - (np.arange(len(papers)) - papers.searchsorted(papers)) % WINDOW
    )
    links = _nearest(_within(windows, unit_rows(vectors)))
    passages: dict[tuple[int, str], int] = {}
    together = [
        (reference, passages.setdefault((paper, passage), reference))
        for reference, (paper, context) in enumerate(zip(papers.tolist(), contexts, strict=True))
        if context
        for passage in map("".join, map(str.split, context.splitlines()))
        if passage
    ]
    first, second = np.hstack([links, np.array(together, dtype=np.int32).reshape(-1, 2).T])
    return connected_components(tally(first, second, (len(papers), len(papers))), False)[1]


def _within(windows: np.ndarray, vectors: csr_array) -> csr_array:
    """The vectors with a column for each term of each window, so only list-mates overlap."""
    by_term = vectors.tocsc()
    starts = np.diff(windows[by_term.indices], prepend=-1) != 0
    starts[by_term.indptr[:-1][np.diff(by_term.indptr) > 0]] = True
    indptr = np.append(np.flatnonzero(starts), by_term.nnz).astype(by_term.indptr.dtype)
    return csr_array((by_term.data, by_term.indices, indptr), (len(indptr) - 1, len(windows)))


def _nearest(by_term: csr_array) -> np.ndarray:
    """(2, links): each reference, and the others that are nearest to it and `SIMILAR`."""
    cosines = csr_array(by_term.T) @ by_term
    rows = row_of_entries(cosines)
    close = (cosines.data >= SIMILAR) & (rows != cosines.indices)
    rows, columns, values = rows[close], cosines.indices[close], cosines.data[close]
    best = np.zeros(cosines.shape[0], dtype=values.dtype)
    np.maximum.at(best, rows, values)
    nearest = values >= best[rows] - 1e-6
    return np.array([rows[nearest], columns[nearest]])
