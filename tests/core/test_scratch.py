import pytest

from citeloom.core import scratch
from citeloom.core.scratch import KeptColumn, KeptList, Scratch


@pytest.mark.parametrize("in_memory", [10, 10**6])
def test_what_is_kept_comes_back_while_more_is_added(monkeypatch, in_memory):
    monkeypatch.setattr(scratch, "IN_MEMORY", in_memory)
    shared = Scratch()
    numbers, doubled = KeptList(shared), KeptList(shared)
    numbers.extend(range(3))
    numbers.extend(range(3, 5))
    for batch in numbers.batches():
        doubled.extend(2 * n for n in batch)
    assert (list(numbers), list(doubled)) == ([0, 1, 2, 3, 4], [0, 2, 4, 6, 8])


def test_a_column_gives_any_of_its_items():
    column = KeptColumn(())
    column.extend([["a", "β"], []])
    column.extend([["c"]])
    assert (column[2], list(column)) == (["c"], [["a", "β"], (), ["c"]])
