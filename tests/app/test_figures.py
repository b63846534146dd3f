"""The dashboard's parts that need neither a database nor a browser."""

from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, is_valid_linkage, linkage
from scipy.spatial.distance import squareform

from citeloom.app.charts.common import literal
from citeloom.app.charts.map_labels import Label, annotations
from citeloom.app.charts.trees import fold
from citeloom.app.overview.trends import growth


@pytest.mark.parametrize("seed", range(8))
def test_a_folded_dendrogram_joins_branches_where_their_papers_join(seed):
    rng = np.random.default_rng(seed)
    merges = linkage(rng.standard_cauchy((rng.integers(5, 400), 2)), "average")
    top, groups = fold(merges, 12)
    assert 1 < len(groups) <= 12 and is_valid_linkage(top)
    assert len({leaf for group in groups for leaf in group}) == sum(map(len, groups))
    whole, folded = squareform(cophenet(merges)), squareform(cophenet(top))
    for a, b in combinations(range(len(groups)), 2):
        assert folded[a, b] == whole[groups[a][0], groups[b][0]]


@pytest.mark.parametrize("names", [3, 80])
def test_names_on_the_map_stay_apart_and_in_view(names):
    dots = np.random.default_rng(0).random((2000, 2))
    labels = [Label(x, y, "ten letter", "", "#DDCC77", dots[:50]) for x, y in dots[:names]]
    canvas = np.array([760, 500])
    placed = list(annotations(labels, dots, np.array([[0, 0], [1, 1]]), canvas))
    centres = np.array([canvas * (a["x"], a["y"]) + (a["xshift"], a["yshift"]) for a in placed])
    assert len(placed) > 0.7 * names
    assert ((centres > (30, 7)) & (centres < canvas - (30, 7))).all()
    assert all((np.abs(a - b) > (60, 14)).any() for a, b in combinations(centres, 2))


def test_growth_compares_shares_so_a_growing_field_lifts_no_topic():
    def topic(number, *year_counts):
        return {"topic": number, "years": [2001, 2002, 2003], "year_counts": year_counts}

    assert growth([topic(1, 10, 20, 40), topic(2, 20, 40, 80)]) == (2003, {1: 1.0, 2: 1.0})
    since, ratios = growth([topic(1, 0, 0, 20), topic(2, 40, 15, 0), topic(3, 3, 2, 0)])
    assert (since, ratios) == (2003, {1: 4.0, 2: 0.0})


def test_chart_text_is_escaped_after_it_is_wrapped():
    assert literal("a <b> & c d", 7, 2) == "a &lt;b&gt; &amp;<br>c d"
    assert literal("x" * 100, 10).startswith("xxxx")
