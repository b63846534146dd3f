from collections import Counter

from citeloom.clustering.describe.trends import growth, timeline_years


def topics(*counts):
    return {n: Counter(dict(enumerate(years, 2001))) for n, years in enumerate(counts, 1)}


def test_growth_compares_shares_so_a_growing_field_lifts_no_topic():
    assert growth(topics((10, 20, 40), (20, 40, 80))) == (2003, {1: 1.0, 2: 1.0})
    assert growth(topics((0, 0, 20), (40, 15, 0), (3, 2, 0))) == (2003, {1: 4.0, 2: 0.0})


def test_a_timeline_skips_a_few_very_old_papers():
    assert timeline_years(Counter({1850: 1, 2000: 150, 2003: 150})) == range(2000, 2004)
    assert not timeline_years(Counter({2000: 5}))
