"""The dashboard's charts, without a database or a browser."""

from itertools import combinations

import numpy as np
import pytest
from lxml import html
from markupsafe import Markup
from scipy.cluster.hierarchy import linkage

from citeloom.app.charts.common import literal
from citeloom.app.charts.dendrogram import tree
from citeloom.app.charts.map_labels import Label, annotations


@pytest.mark.parametrize(("topics", "seed"), [(3, 0), (12, 1), (12, 2), (20, 3), (80, 4)])
def test_a_name_is_on_its_own_dots_or_led_to_them_and_touches_no_other(topics, seed):
    rng = np.random.default_rng(seed)
    owners = np.sort(rng.choice(topics, 4000, p=rng.dirichlet(np.full(topics, 3))))
    canvas = np.array([590, 520])
    spread = 8 + np.sqrt(np.bincount(owners))[owners, None]
    dots = rng.uniform(60, canvas - 60, (topics, 2))[owners] + spread * rng.normal(size=(4000, 2))
    labels = [Label(f"{n:02} common words", "", "#DDCC77", owners == n) for n in range(topics)]

    placed = annotations(labels, dots, np.array([[0, 0], canvas]), canvas)
    assert len(placed) >= (topics if topics <= 12 else topics / 3)  # A crowded map leaves some out.
    centres = np.array([(a.get("ax", a["x"]), a.get("ay", a["y"])) for a in placed])
    size = np.array([100, 16])
    assert ((centres > size / 2) & (centres < canvas - size / 2)).all()
    assert all((np.abs(a - b) > size).any() for a, b in combinations(centres, 2))
    for name in placed:
        topic = int(html.fromstring(name["text"]).text[:2])
        reach = (2.5, 2.5) if name["showarrow"] else (12.5, 7.5)
        near = owners[(np.abs(dots - (name["x"], name["y"])) <= reach).all(axis=1)] == topic
        assert near.any() if name["showarrow"] else near.mean() >= 0.7


def test_a_tree_leaves_out_emptied_topics():
    merges = linkage([[0], [10], [1], [12]], "average")
    drawn = html.fromstring(str(tree(merges, [Markup("a"), None, Markup("c"), Markup("d")])))
    assert [leaf.text for leaf in drawn.find_class("one-line")] == ["a", "c", "d"]


def test_chart_text_is_escaped_after_it_is_wrapped():
    assert literal("a <b> & c d", 7, 2) == "a &lt;b&gt; &amp;<br>c d"
    assert literal("x" * 100, 10).startswith("xxxx")
