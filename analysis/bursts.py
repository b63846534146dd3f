"""Terms and references that were unusually common for some years.

J. Kleinberg, "Bursty and hierarchical structure in streams" (2002): the two-state automaton for
documents that arrive in batches, with a year as a batch.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from .field import Field, LackingError, lacking, largest, links_per_paper, papers_per_column
from .phrases import PhraseFinder, stems
from .table import Cells, Column, Table, work_cells
from .trends import year_matrix
from .years import drawn_years

RATE = 2.0  # Kleinberg's s: how much more common a thing is during a burst.
ENTRY_COST = 1.0  # Kleinberg's gamma.
FEWEST_PAPERS = 5
FEWEST_YEARS = 3
KEYWORDS = 5_000
BLOCK_ITEMS = 10_000
FEWEST_USES = 3  # As a keyword, for a single word. Words such as "model" say little.
LEAST_RISE = 1.5  # A term that nearly every paper has can burst without rising much.
SAME_TERM = 0.7  # A term gives way to a longer one that has this share of its papers.


class Burst(NamedTuple):
    item: int
    start: int
    end: int
    """The place of its last batch."""
    strength: float


def find_bursts(counts: np.ndarray, totals: np.ndarray) -> list[Burst]:
    """`counts` is items × batches, and `totals` has each batch's size. Strongest first."""
    bursts = [
        burst._replace(item=start + burst.item)
        for start in range(0, len(counts), BLOCK_ITEMS)
        for burst in _block_bursts(counts[start : start + BLOCK_ITEMS], totals)
    ]
    return sorted(bursts, key=lambda burst: -burst.strength)


def _block_bursts(counts: np.ndarray, totals: np.ndarray) -> list[Burst]:
    usual = counts.sum(axis=1, keepdims=True) / totals.sum()
    usual = np.clip(usual, 1e-12, 0.9999)
    raised = np.minimum(RATE * usual, 0.9999)
    # How much better the raised rate explains a batch. The binomial coefficients cancel.
    gains = counts * np.log(raised / usual) + (totals - counts) * np.log((1 - raised) / (1 - usual))
    bursting = _best_states(gains, ENTRY_COST * np.log(len(totals)))
    edges = np.diff(bursting.astype(np.int8), prepend=0, append=0)
    (items, starts), (_, stops) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    return [
        Burst(item, start, stop - 1, float(gains[item, start:stop].sum()))
        for item, start, stop in zip(items.tolist(), starts.tolist(), stops.tolist(), strict=True)
    ]


def _best_states(gains: np.ndarray, entry_cost: float) -> np.ndarray:
    """Viterbi's algorithm for all items at once. Leaving a burst is free."""
    lead = np.full(len(gains), -np.inf)  # Of the best path that ends bursting, over the best calm.
    leads = np.empty_like(gains)
    for batch in range(gains.shape[1]):
        lead = leads[:, batch] = np.clip(lead, -entry_cost, 0) + gains[:, batch]
    bursting = np.zeros(gains.shape, bool)
    following = np.zeros(len(gains), bool)
    for batch in reversed(range(gains.shape[1])):
        following = bursting[:, batch] = leads[:, batch] > np.where(following, -entry_cost, 0)
    return bursting


def bursts(field: Field, limit: int | None) -> Table:
    """Of terms and references together."""
    tables, errors = [], []
    for make in (term_bursts, reference_bursts):
        try:
            tables.append(make(field, limit))
        except LackingError as error:
            errors.append(error)
    if not tables:
        raise errors[0]
    rows = sorted((row for table in tables for row in table.rows), key=lambda r: -r["strength"])
    columns = [Column("name", "Term or cited work", "work"), Column("kind", "Kind", "text")]
    columns += tables[0].columns[1:]
    return replace(tables[0], title="Bursts", columns=columns, rows=rows[:limit])


def term_bursts(field: Field, limit: int | None) -> Table:
    """The terms are the authors' keywords and the topics' phrases, wherever a paper uses them."""
    years = _years(field)
    keywords = field.links("keyword")
    uses = papers_per_column(keywords.matrix)
    named = ((stems(keywords.names[at]), at) for at in reversed(largest(uses, KEYWORDS)))
    distinct = {words: at for words, at in named if len(words) > 1 or uses[at] >= FEWEST_USES}
    others = {
        words: term
        for term in field.literature.topic_terms
        if (words := stems(term)) not in distinct and (len(words) > 1 or not distinct)
    }
    terms = [*(keywords.names[at] for at in distinct.values()), *others.values()]
    if not terms:
        raise lacking("keywords")
    # Old papers often lack abstracts, which would make every term seem to rise.
    abstracts = bool(field.papers.has_abstract.mean() >= 0.5)
    finder = PhraseFinder(terms)
    counted = np.flatnonzero(field.papers.has_abstract if abstracts else np.ones(len(field)))
    no_links = csr_array((len(counted), len(others)), dtype=np.int32)
    linked = csr_array(hstack([keywords.matrix[:, list(distinct.values())][counted], no_links]))
    in_year = year_matrix(field, years)[counted]
    counts, start = np.zeros((len(terms), len(years)), int), 0
    for page in field.literature.texts(field.rows[counted], abstracts):
        span = slice(start, start := start + len(page))
        uses = (finder.find(page) + linked[span]).sign()
        counts += (uses.T @ in_year[span]).toarray()

    def describe(columns: np.ndarray) -> list[Cells]:
        return [{"name": terms[at], "year": None, "doi": None, "id": None} for at in columns]

    totals = papers_per_column(in_year)
    rows = _without_fragments(_rows(field, counts, totals, years, "term", describe, None))
    return _table(field, "Bursts of terms", Column("name", "Term", "text"), rows[:limit])


def reference_bursts(field: Field, limit: int | None) -> Table:
    years = _years(field)
    if not field.references.nnz:
        raise lacking("references")

    common = np.flatnonzero(papers_per_column(field.references) >= FEWEST_PAPERS)
    counts = np.empty((len(common), len(years)), np.int32)
    for place, year in enumerate(years):
        counts[:, place] = papers_per_column(field.references[field.papers.years == year])[common]
    totals = papers_per_column(year_matrix(field, years)[links_per_paper(field.references) > 0])

    def describe(items: np.ndarray) -> list[Cells]:
        return list(map(work_cells, field.literature.works(common[items])))

    rows = _rows(field, counts, totals, years, "reference", describe, limit and 4 * limit)
    rows = _without_editions(rows)[:limit]
    return _table(field, "Bursts of references", Column("name", "Cited work", "work"), rows)


def _years(field: Field) -> list[int]:
    papers = field.papers.a_year()
    if not papers:
        raise lacking("years")
    years = [year for year in drawn_years(papers) if papers[year]]
    if len(years) < FEWEST_YEARS:
        raise LackingError(f"Bursts need papers from {FEWEST_YEARS} years or more.")
    return years


def _rows(
    field: Field,
    counts: np.ndarray,
    totals: np.ndarray,
    years: list[int],
    kind: str,
    describe: Callable[[np.ndarray], list[Cells]],
    limit: int | None,
) -> list[Cells]:
    """`counts` is items × years. `totals` has each year's papers that could have had an item."""
    common = np.flatnonzero(counts.sum(axis=1) >= FEWEST_PAPERS)
    counts = counts[common]
    found = find_bursts(counts, totals) if totals.any() else []
    # Among so many counts, chance alone gives single years of up to about this strength.
    chance = np.log(max(counts.size, 1))
    found = [burst for burst in found if burst.end > burst.start or burst.strength > chance]

    def shares(burst: Burst) -> tuple[int, float, float]:
        """Its papers, their share of those years' papers, and the share in the other years."""
        during = slice(burst.start, burst.end + 1)
        papers, size = int(counts[burst.item, during].sum()), totals[during].sum()
        return papers, papers / size, (counts[burst.item].sum() - papers) / (totals.sum() - size)

    risen = ((burst, shares(burst)) for burst in found)
    kept = list(islice(((b, s) for b, s in risen if s[1] >= LEAST_RISE * s[2]), limit))
    last_full = max(set(years) - set(field.part_years), default=years[-1])
    rows = describe(common[[burst.item for burst, _ in kept]])
    for row, ((_, start, end, strength), (papers, share, other)) in zip(rows, kept, strict=True):
        row |= {
            "kind": kind,
            "trend": "rising" if years[end] >= last_full else "faded",
            "start": years[start],
            "end": years[end],
            "strength": round(strength, 2),
            "papers": papers,
            "share": round(float(share), 4),
            "other_share": round(float(other), 4),
        }
    return rows


def _without_fragments(rows: list[Cells]) -> list[Cells]:
    """Drops "spatial capture" when "spatial capture-recapture" tells the same story."""
    longer: dict[tuple[bytes, ...], list[Cells]] = {}
    for row in rows:
        words = stems(row["name"])
        for length in range(1, len(words)):
            for start in range(len(words) - length + 1):
                longer.setdefault(words[start : start + length], []).append(row)
    return [
        row
        for row in rows
        if not any(
            other["trend"] == row["trend"] and other["share"] >= SAME_TERM * row["share"]
            for other in longer.get(stems(row["name"]), [])
        )
    ]


def _without_editions(rows: list[Cells]) -> list[Cells]:
    """Keeps the first of the works that differ only in their year, such as a manual's editions."""
    first: dict[object, Cells] = {}
    for place, row in enumerate(rows):
        authors, _, source = row["name"].lower().partition(str(row["year"]))
        is_outside = row["id"] is None and any(map(str.isalpha, source))
        first.setdefault((authors.partition(" ")[0], source) if is_outside else place, row)
    return list(first.values())


def _table(field: Field, title: str, name: Column, rows: list[Cells]) -> Table:
    if not rows:
        raise LackingError(f"{title}: none stands out among these papers.")
    columns = [name, Column("trend", "Trend", "text"), Column("start", "From", "period")]
    columns += [Column("end", "To", "period"), Column("strength", "Strength", "decimal")]
    columns += [Column("share", "Share then", "share")]
    columns += [Column("other_share", "In other years", "share")]
    explanation = (
        "A burst is a run of years in which a much larger share of the papers than usual use a "
        "term or cite a work, by Kleinberg's method. It is rising if it lasts to the last full "
        "year. Weak bursts can be chance."
    )
    return Table(title, columns, rows, explanation, field.part_years)
