import numpy as np
import pytest
from scipy.sparse import random_array

from citeloom.core import scratch
from citeloom.core.kept_arrays import KeptArray, KeptSparse, empty_rows, keep_sparse

ROWS = [slice(None), slice(7, 99), slice(3, 3), np.array([9, 2, 3, 4, 4, 29]), np.empty(0, int)]


@pytest.fixture(autouse=True)
def little_memory(monkeypatch):
    monkeypatch.setattr(scratch, "IN_MEMORY", 100)


@pytest.mark.parametrize("rows", ROWS)
def test_a_kept_array_reads_like_one_in_memory(rows):
    plain, kept = np.random.default_rng(0).random((30, 5), np.float32), empty_rows(30, 5)
    kept[20:] = plain[20:]
    kept[:20] = np.asfortranarray(plain[:20])
    assert isinstance(kept, KeptArray) and np.array_equal(kept[rows], plain[rows])


@pytest.mark.parametrize("rows", ROWS)
def test_a_kept_matrix_reads_like_one_in_memory(rows):
    plain = random_array((30, 9), density=0.15, format="csr", dtype=np.float32, rng=0)
    kept = keep_sparse([plain[:4], plain[4:4], plain[4:25], plain[25:]], 9)
    assert isinstance(kept, KeptSparse) and kept.shape == plain.shape
    assert np.array_equal(kept[rows].toarray(), plain[rows].toarray())
