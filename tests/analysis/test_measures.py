"""The fast measures against plain ones, written from their definitions."""

import math
import random
import re
from itertools import groupby, pairwise, product

import networkx
import numpy as np
import pytest
from scipy.sparse import csr_array

from citeloom.analysis.bursts import find_bursts
from citeloom.analysis.impact import h_indexes
from citeloom.analysis.layout import ASPECT, densest, label_sides, lay_out
from citeloom.analysis.main_path import heaviest_route, without_cycles
from citeloom.analysis.networks import association_strengths
from citeloom.analysis.phrases import PhraseFinder
from citeloom.analysis.years import ample_years, drawn_years, first_recent_year, part_years

SEEDS = range(20)


@pytest.mark.parametrize("seed", SEEDS)
def test_h_indexes(seed):
    rng = np.random.default_rng(seed)
    wrote, cited = rng.random((30, 8)) < rng.random(8), rng.integers(0, 12, 30)
    expected = [max(h for h in range(31) if (cited[own] >= h).sum() >= h) for own in wrote.T]
    assert h_indexes(csr_array(wrote), cited).tolist() == expected


def plain_bursts(counts, totals):
    """Tries every sequence of states, with the costs as Kleinberg's paper gives them."""
    rates = [sum(counts) / sum(totals), 2 * sum(counts) / sum(totals)]

    def misfit(state, batch):
        r, d, p = counts[batch], totals[batch], rates[state]
        return -math.log(math.comb(d, r) * p**r * (1 - p) ** (d - r))

    def cost(states):
        rises = sum(after > before for before, after in pairwise((0, *states)))
        return rises * math.log(len(totals)) + sum(misfit(s, t) for t, s in enumerate(states))

    best = min(product((0, 1), repeat=len(totals)), key=cost)
    for state, run in groupby(range(len(totals)), lambda batch: best[batch]):
        if state and (run := list(run)):
            yield run[0], run[-1], round(sum(misfit(0, t) - misfit(1, t) for t in run), 6)


@pytest.mark.parametrize("seed", SEEDS)
def test_bursts(seed):
    rng = np.random.default_rng(seed)
    totals = rng.integers(20, 200, 7)
    counts = 1 + rng.binomial(totals, rng.choice([0.02, 0.05, 0.25], (6, 7), p=[0.4, 0.3, 0.3]))
    found = {(b.item, b.start, b.end, round(b.strength, 6)) for b in find_bursts(counts, totals)}
    rows = enumerate(counts.tolist())
    assert found == {(i, *burst) for i, row in rows for burst in plain_bursts(row, totals.tolist())}
    assert found


def test_a_part_year_is_no_burst_and_ends_none():
    totals = np.array([500, 500, 500, 500, 100])
    [burst] = find_bursts(np.array([[50, 50, 50, 50, 10], [5, 5, 5, 60, 12]]), totals)
    assert burst[:3] == (1, 3, 4)


@pytest.mark.parametrize("seed", SEEDS)
def test_association_strengths(seed):
    upper = np.triu(np.random.default_rng(seed).integers(0, 5, (7, 7)), 1)
    together = upper + upper.T
    links, totals = upper.sum(), together.sum(axis=0)
    for (a, b), strength in np.ndenumerate(association_strengths(together)):
        assert strength == pytest.approx(together[a, b] / (totals[a] * totals[b] / (2 * links)))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_main_path_of_a_graph_with_cycles(seed):
    rng = np.random.default_rng(seed)
    cites = np.tril(rng.random((12, 12)) < 0.3, -1) | (rng.random((12, 12)) < 0.04)
    np.fill_diagonal(cites, False)
    acyclic = without_cycles(csr_array(cites), np.arange(12) // 3)
    whole, graph = (networkx.DiGraph(np.argwhere(m).tolist()) for m in (cites, acyclic.toarray()))
    assert networkx.is_directed_acyclic_graph(graph)
    assert all(networkx.has_path(whole, b, a) for a, b in whole.edges - graph.edges)

    newest = [paper for paper in graph if not graph.in_degree(paper)]
    oldest = [paper for paper in graph if not graph.out_degree(paper)]
    routes = [
        list(pairwise(r)) for p in newest for r in networkx.all_simple_paths(graph, p, oldest)
    ]
    count = {edge: sum(edge in route for route in routes) for edge in graph.edges}
    path, shares = heaviest_route(acyclic)
    steps = [(citing, cited) for cited, citing in pairwise(path.tolist())]
    assert steps[::-1] in routes
    assert sum(map(count.get, steps)) == max(sum(map(count.get, route)) for route in routes)
    assert shares == pytest.approx([count[step] / len(routes) for step in steps])


def test_more_routes_than_a_float_holds():
    layers = np.arange(3 * 700) // 3
    path, shares = heaviest_route(csr_array(layers[:, None] == layers + 1))
    assert layers[path].tolist() == list(range(700))
    assert shares == pytest.approx(1 / 9)


@pytest.mark.parametrize("seed", SEEDS)
def test_phrases(seed):
    rng = random.Random(seed)
    words = ["mark", "trap", "grid", "bear"]
    phrases = list({" ".join(rng.choices(words, k=rng.randint(1, 3))) for _ in range(12)})
    spellings = [*words, "Traps", "BEARS", "other"]
    texts = [
        "".join(rng.choice(spellings) + rng.choice([" ", " ", "-", ". "]) for _ in range(length))
        for length in range(12)
    ]
    patterns = [r"\b" + "s?[ -]".join(phrase.split()) + r"s?\b" for phrase in phrases]
    expected = [[int(bool(re.search(p, text, re.I))) for p in patterns] for text in texts]
    assert PhraseFinder(phrases).find(texts).toarray().tolist() == expected


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([497, 496, 527, 512, 260], [2019]),
        ([497, 496, 527, 260, 4], [2018, 2019]),
        ([300, 400, 500, 600, 550], []),
        ([9, 12, 8, 11, 7], []),
        ([500, 500, 200, 210, 220], []),
    ],
)
def test_part_years(counts, expected):
    papers = dict(enumerate(counts, 2015))
    assert part_years(papers, this_year=2025) == expected
    assert part_years(papers, this_year=2019)[-1] == 2019


def test_stray_years_are_not_drawn_and_some_years_are_never_recent():
    assert drawn_years({1066: 1, 2018: 300, 2019: 300}) == range(2018, 2020)
    assert first_recent_year({2017: 500, 2018: 100, 2019: 100}) == 2018
    assert first_recent_year({2018: 500, 2019: 1}) == 2019


def test_shares_need_enough_papers_unless_no_years_have_them():
    assert ample_years({1990: 1, 2000: 10, 2001: 3, 2002: 40}) == [2000, 2002]
    assert ample_years({1990: 1, 1991: 0, 2002: 40}) == [1990, 2002]


def test_a_topic_in_two_clumps_is_named_on_the_larger():
    rng = np.random.default_rng(0)
    places = np.vstack([rng.normal(0, 1, (550, 2)), rng.normal(30, 1, (450, 2))])
    assert np.abs(densest(places)).max() < 1


def test_a_layout_keeps_groups_together_and_labels_apart():
    groups = np.arange(30) // 10
    places = lay_out(1.0 * (groups[:, None] == groups) - np.eye(30))
    assert places.min() == 0 and places.max(axis=0) == pytest.approx([ASPECT, 1])
    gaps = np.linalg.norm(places[:, None] - places, axis=2) + 9 * np.eye(30)
    assert (groups[gaps.argmin(axis=1)] == groups).all() and gaps.min() > 0.05
    sides = label_sides(np.zeros((5, 2)), np.ones(5), np.ones((5, 2)))
    assert len(set(sides)) == 5 and sides[-1] is None
