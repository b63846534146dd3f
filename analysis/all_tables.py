"""Every table, by the name that commands and files know it by."""

from collections.abc import Callable
from typing import NamedTuple

from . import bursts, main_path, overview, profiles, rankings, trends
from .field import Field
from .table import Table


class Entry(NamedTuple):
    make: Callable[[Field, int | None], Table]
    """Takes the most rows to give, or None for all."""
    description: str
    is_ranking: bool = False
    """Whether its first rows are enough for a reader."""


TABLES = {
    "summary": Entry(overview.summary, "The corpus in a few numbers"),
    "flow": Entry(overview.flow, "From records to included papers, as PRISMA asks"),
    "years": Entry(trends.years, "Papers and citations a year"),
    "types": Entry(rankings.types, "Document types"),
    "authors": Entry(rankings.authors, "Authors, with fractional counts and h-index", True),
    "fractional": Entry(rankings.fractional, "Authors, in order of fractional count", True),
    "venues": Entry(rankings.venues, "Journals and conferences", True),
    "institutions": Entry(rankings.institutions, "Institutions", True),
    "countries": Entry(rankings.countries, "Countries, and their international papers", True),
    "corresponding": Entry(rankings.corresponding, "Corresponding authors' countries", True),
    "keywords": Entry(rankings.keywords, "Authors' keywords", True),
    "index_terms": Entry(rankings.index_terms, "MeSH, Keywords Plus and the like", True),
    "papers": Entry(rankings.papers, "The most cited papers", True),
    "references": Entry(rankings.references, "The works that the papers cite most", True),
    "topics": Entry(trends.topics, "Each topic's size, growth and impact"),
    "topic_years": Entry(trends.topic_years, "Each topic's papers and share, by year"),
    "distinctive": Entry(profiles.distinctive, "What sets each topic apart"),
    "base": Entry(profiles.base, "The works that each topic builds on"),
    "reading": Entry(profiles.reading, "A reading list for each topic, with reasons"),
    "bursts": Entry(bursts.bursts, "Rising and faded terms and references", True),
    "main_path": Entry(main_path.main_path, "The main path of citations"),
}
