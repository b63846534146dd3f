"""How topics grow and fade, from their numbers of papers a year."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from .years import first_recent_year

FEW_PAPERS = 10  # Below this, a topic's growth is noise.


class Growth(NamedTuple):
    since: int
    """The first of the recent years."""
    ratios: dict[int, float]
    """Each topic's share of the recent papers, divided by its share of all papers."""


def growth(papers_a_year: Mapping[int, Counter[int]]) -> Growth:
    """Takes each topic's papers by year, and needs two years or more in all.

    Shares are not misled by a last year that is incomplete, or by a field that grows as a whole.
    """
    field = sum(papers_a_year.values(), Counter[int]())
    since = first_recent_year(field)

    def recent_share(papers: Counter[int]) -> float:
        return sum(number for year, number in papers.items() if year >= since) / papers.total()

    ratios = {
        topic: recent_share(papers) / recent_share(field)
        for topic, papers in papers_a_year.items()
        if papers.total() >= FEW_PAPERS
    }
    return Growth(since, ratios)
