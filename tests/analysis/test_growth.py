from collections import Counter

from citeloom.analysis.growth import growth


def topics(*counts):
    return {n: Counter(dict(enumerate(years, 2001))) for n, years in enumerate(counts, 1)}


def test_growth_compares_shares_so_a_growing_field_lifts_no_topic():
    assert growth(topics((10, 20, 40), (20, 40, 80))) == (2003, {1: 1.0, 2: 1.0})
    assert growth(topics((0, 0, 20), (40, 15, 0), (3, 2, 0))) == (2003, {1: 4.0, 2: 0.0})
