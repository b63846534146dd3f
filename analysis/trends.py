"""The field and its topics over the years."""

import numpy as np
from scipy.sparse import csr_array

from .field import NO_YEAR, Field, lacking, papers_per_column
from .impact import Impact, known_sums, ratio
from .rankings import IMPACT
from .table import (
    CITED_IN_CORPUS,
    PAPERS,
    TIMES_CITED,
    TOPIC,
    Cells,
    Column,
    Table,
    number,
    numbers,
    rows_from,
    topic_cells,
)
from .years import first_recent_year

FEW_PAPERS = 10  # Below this, a topic's growth is noise.
LONGEST_GAP = 10  # Longer runs of years without papers get no rows.
YEAR = Column("year", "Year", "period")


def year_matrix(field: Field, years: list[int]) -> csr_array:
    """Papers × `years`, which are in order."""
    dated = np.flatnonzero(np.isin(field.papers.years, years))
    places = np.searchsorted(years, field.papers.years[dated])
    return csr_array((np.ones(len(dated), np.int32), (dated, places)), (len(field), len(years)))


def _listed_years(field: Field) -> list[int]:
    found = sorted(field.papers.a_year())
    if not found:
        raise lacking("years")
    listed = found[:1]
    for year in found[1:]:
        listed += range(listed[-1] + 1, year + 1) if year - listed[-1] <= LONGEST_GAP else [year]
    return listed


def years(field: Field, limit: int | None = None) -> Table:
    listed = _listed_years(field)
    matrix = year_matrix(field, listed)
    times_cited = known_sums(matrix, field.papers.times_cited)
    counted = matrix.T @ ~np.isnan(field.papers.times_cited)
    cited = matrix.T @ field.cited_in_corpus
    columns = {
        "name": list(map(str, listed)),
        "year": listed,
        "papers": papers_per_column(matrix).tolist(),
        "part_year": [year in field.part_years for year in listed],
        "times_cited": numbers(times_cited),
        "mean_times_cited": numbers(ratio(times_cited, counted), 2),
        "cited_in_corpus": cited.tolist()
        if field.literature.citations.nnz
        else [None] * len(listed),
    }
    shown = [YEAR, PAPERS, TIMES_CITED, Column("mean_times_cited", "Mean times cited", "decimal")]
    undated = int((field.papers.years == NO_YEAR).sum())
    explanation = f"Papers without a year: {undated:,}." if undated else ""
    rows = rows_from(columns)[-(limit or 0) :]
    return Table("Papers a year", [*shown, CITED_IN_CORPUS], rows, explanation, field.part_years)


def topic_years(field: Field, limit: int | None = None) -> Table:
    topics, listed = field.require_topics(), _listed_years(field)
    counts = field.by_topic(year_matrix(field, listed)).toarray()
    shares = ratio(counts, papers_per_column(year_matrix(field.peers, listed)))
    rows = [
        topic_cells(field, topic["topic"])
        | {"year": year, "papers": int(counts[row, at]), "share": number(shares[row, at], 4)}
        | {"part_year": year in field.part_years}
        for row, topic in enumerate(topics)
        for at, year in enumerate(listed)
    ]
    columns = [TOPIC, YEAR, PAPERS, Column("share", "Share of the year", "share")]
    return Table("Topics by year", columns, rows[:limit], part_years=field.part_years)


def topics(field: Field, limit: int | None = None) -> Table:
    """Largest first."""
    found, impact = field.require_topics(), Impact.of(field)
    places = np.arange(len(field))
    each_paper = csr_array((np.ones(len(field), np.int32), (places, places)))
    matrix = csr_array(field.by_topic(each_paper).T)
    sizes = papers_per_column(matrix)
    cited = matrix.T @ field.cited_in_corpus
    growth, growth_explanation = _growth(field, matrix)
    columns = {
        "topic": [topic["topic"] for topic in found],
        "topic_name": [topic["name"] for topic in found],
        "name": [topic["name"] for topic in found],
        "papers": sizes.tolist(),
        "share": numbers(sizes / len(field.peers), 4),
        "growth": numbers(growth, 2),
        "times_cited": numbers(known_sums(matrix, field.papers.times_cited)),
        "cited_in_corpus": cited.tolist()
        if field.literature.citations.nnz
        else [None] * len(found),
        "impact": numbers(impact.of_columns(matrix), 2),
    }
    rows = sorted(rows_from(columns), key=lambda row: -row["papers"])[:limit]
    shown = [TOPIC, PAPERS, Column("share", "Share", "share")]
    shown += [Column("growth", "Growth", "decimal"), TIMES_CITED, CITED_IN_CORPUS, IMPACT]
    return Table("Topics", shown, rows, f"{growth_explanation} {impact.explanation}")


def comparable(topics: Table) -> list[Cells]:
    """The rows of the table of topics that have both a growth and an impact."""
    return [row for row in topics.rows if None not in (row["growth"], row["impact"])]


def _growth(field: Field, matrix: csr_array) -> tuple[np.ndarray, str]:
    """Shares are misled neither by a part year nor by a field that grows as a whole."""
    all_papers = field.peers.papers.a_year()
    if len(all_papers) < 2:
        return np.full(matrix.shape[1], np.nan), ""
    since = first_recent_year(all_papers)
    recent_share = sum(n for year, n in all_papers.items() if year >= since) / all_papers.total()
    dated = matrix.T @ (field.papers.years != NO_YEAR)
    growth = ratio(matrix.T @ (field.papers.years >= since), dated * recent_share)
    return np.where(dated >= FEW_PAPERS, growth, np.nan), (
        f"Growth is a topic's share of the papers since {since} divided by its share of all "
        "papers, so 1 is steady."
    )
