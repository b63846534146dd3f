"""Which years to draw, which are incomplete, and which count as recent.

Each function takes the number of papers in each year.
"""

from collections.abc import Mapping
from datetime import date
from itertools import accumulate
from math import sqrt

EARLY_SHARE = 0.005
RECENT_SHARE = 0.25
FULL_SHARE = 0.75
AMPLE_PAPERS = 10
PART_MARK = "*"


def part_years(papers: Mapping[int, int], this_year: int | None = None) -> list[int]:
    """The last years, if the corpus seems to hold only part of them. Give it the whole corpus.

    Exports do not say when they were made. So a year is incomplete if it is not over, or if it is
    one of the last two and the count drops there by over a quarter, and by more than chance.
    """
    this_year = this_year or date.today().year
    years = sorted(year for year, count in papers.items() if count)
    first_part = this_year
    for year in reversed(years[-2:]):
        before, now = papers.get(year - 1, 0), papers[year]
        if now < FULL_SHARE * before and before - now > 1.5 * sqrt(before + now):
            first_part = min(first_part, year)
        elif year < this_year:
            break
    return [year for year in years if year >= first_part]


def part_year_note(years: list[int]) -> str:
    """The footnote to years that are shown with `PART_MARK`, or "" if there are none."""
    if not years:
        return ""
    verb = "is probably a part year" if len(years) == 1 else "are probably part years"
    return f"{PART_MARK} {' and '.join(map(str, years))} {verb}."


def drawn_years(papers: Mapping[int, int]) -> range:
    """The span of a timeline. It is empty when there are fewer than two years to compare."""
    years = sorted(year for year, count in papers.items() if count)
    if len(years) < 2:
        return range(0)
    # A few very old papers, or mistyped years, would squeeze the rest into a corner.
    strays = EARLY_SHARE * sum(papers.values())
    so_far = accumulate(papers[year] for year in years[:-2])
    return range(years[sum(count <= strays for count in so_far)], years[-1] + 1)


def ample_years(papers: Mapping[int, int]) -> list[int]:
    """Those with enough papers for a share or a rate. If under two have, then all with any."""
    ample = sorted(year for year, count in papers.items() if count >= AMPLE_PAPERS)
    return ample if len(ample) > 1 else sorted(year for year, count in papers.items() if count)


def first_recent_year(papers: Mapping[int, int]) -> int:
    """The recent years are the last ones that hold a quarter of the papers, but never all years."""
    years = sorted((year for year, count in papers.items() if count), reverse=True)
    wanted = RECENT_SHARE * sum(papers.values())
    too_few = sum(count < wanted for count in accumulate(papers[year] for year in years))
    return years[max(min(too_few, len(years) - 2), 0)]
