import time

import pytest

from citeloom.core.pipeline import pipelined


@pytest.mark.parametrize("threads", [1, 3])
def test_results_keep_their_order_and_few_items_are_taken_ahead(threads):
    taken = []

    def work(item):
        time.sleep(0.002 * (item % 3))
        return -item

    items = (taken.append(item) or item for item in range(20))
    results = [(result, len(taken)) for result in pipelined(work, items, threads)]
    assert results == [(-item, min(item + threads + 1, 20)) for item in range(20)]


def test_one_thread_starts_nothing_after_a_failure():
    started = []

    def work(item):
        started.append(item)
        return 1 / (2 - item)

    with pytest.raises(ZeroDivisionError):
        list(pipelined(work, range(9)))
    assert started == [0, 1, 2]
