"""How topics grow and fade, from their numbers of papers a year."""

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

RECENT_SHARE = 0.25
FEW_PAPERS = 10  # Below this, a topic's growth is noise.
EARLY_SHARE = 0.005


class Growth(NamedTuple):
    since: int
    """The first of the recent years: the last ones that hold a quarter of the papers."""
    ratios: dict[int, float]
    """Each topic's share of the recent papers, divided by its share of all papers."""


def growth(papers_a_year: Mapping[int, Counter[int]]) -> Growth:
    """Takes each topic's papers by year, and needs two years or more in all.

    Shares are not misled by a last year that is incomplete, or by a field that grows as a whole.
    """
    field = sum(papers_a_year.values(), Counter[int]())

    def share_since(first: int, papers: Counter[int]) -> float:
        return sum(number for year, number in papers.items() if year >= first) / papers.total()

    candidates = sorted(field)[1:]  # The first year is never recent, or all papers would be.
    enough = [year for year in candidates if share_since(year, field) >= RECENT_SHARE]
    since = max(enough, default=candidates[0])
    ratios = {
        topic: share_since(since, papers) / share_since(since, field)
        for topic, papers in papers_a_year.items()
        if papers.total() >= FEW_PAPERS
    }
    return Growth(since, ratios)


def timeline_years(papers_a_year: Counter[int]) -> range:
    """The years that a timeline shows. Empty when there are fewer than two to compare.

    It leaves out a few very old papers, or mistyped years, which would squeeze the rest.
    """
    years = sorted(papers_a_year)
    if len(years) < 2:
        return range(0)
    most_left_out = EARLY_SHARE * papers_a_year.total()
    so_far = accumulate(papers_a_year[year] for year in years[:-2])
    years_left_out = sum(papers <= most_left_out for papers in so_far)
    return range(years[years_left_out], years[-1] + 1)
