"""Level 2 of Tong's feature selection: a paper's own terms plus those of its reference groups."""

import numpy as np
from scipy.sparse import csr_array

from ...core.kept_arrays import SparseRows
from ..arrays.sparse_rows import row_norms, rows_with, unit_rows

SMALL_CORPUS = 100  # In fewer papers than this, even a term that occurs once is worth keeping.


def choose_terms(counts: SparseRows, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns of the commonest terms, ascending, and their inverse document frequencies.

    One more frequency follows, for every term that is not among them.
    """
    papers = counts.shape[0]
    frequencies = rows_with(counts)
    commonest = np.argsort(-frequencies, kind="stable")[:limit]
    least = 1 if papers < SMALL_CORPUS else 2
    columns = np.sort(commonest[frequencies[commonest] >= least])
    idf = np.log((papers + 1) / np.append(frequencies[columns], least))
    return columns, idf.astype(np.float32)


def paper_vectors(
    counts: csr_array, terms: list[str], known: list[str], idf: np.ndarray
) -> csr_array:
    """Sublinear TF-IDF of counts over `terms`, as papers × `known` terms. Both lists are sorted.

    Rows have length 1 before the unknown terms leave, so a paper of strange words is a short one.
    """
    column = {term: place for place, term in enumerate(known)}
    columns = np.array([column.get(term, len(known)) for term in terms], np.int32)[counts.indices]
    weights = np.log1p(counts.data) * idf[columns]
    shape = (counts.shape[0], len(known) + 1)
    vectors = unit_rows(csr_array((weights, columns, counts.indptr), shape))
    return vectors[:, : len(known)]


def known_shares(vectors: csr_array) -> np.ndarray:
    """For each row of `paper_vectors`, the share of its weight that is on known terms."""
    return row_norms(vectors) ** 2
