"""The field in a few numbers, and the flow from records to papers."""

import numpy as np

from .field import Field, Kind, links_per_paper, papers_per_column
from .table import Column, Table, number
from .years import PART_MARK, ample_years

_COUNTED: dict[Kind, str] = {
    "venue": "Venues",
    "author": "Authors",
    "institution": "Institutions",
    "country": "Countries",
    "keyword": "Authors' keywords",
}


def summary(field: Field, limit: int | None = None) -> Table:
    """A measure is left out if the corpus lacks its data."""
    facts: dict[str, float | str | None] = {"Papers": len(field)}
    if field.topics:
        facts["Topics"] = len(field.topics)
    facts |= _time_facts(field)
    for kind, name in _COUNTED.items():
        facts[name] = int(np.count_nonzero(papers_per_column(field.links(kind).matrix))) or None
    facts |= _team_facts(field) | _citation_facts(field)
    facts["Retracted papers"] = int(field.papers.retracted.sum()) or None
    rows = [{"name": name, "value": value} for name, value in facts.items() if value is not None]
    columns = [Column("name", "Measure", "text"), Column("value", "Value")]
    return Table("Summary", columns, rows[:limit], part_years=field.part_years)


def _time_facts(field: Field) -> dict[str, float | str | None]:
    papers = field.papers.a_year()
    if not papers:
        return {}
    ends = dict.fromkeys([min(papers), max(papers)])
    span = "–".join(f"{year}{PART_MARK * (year in field.part_years)}" for year in ends)
    facts: dict[str, float | str | None] = {"Years": span}
    facts["Papers without a year"] = len(field) - papers.total() or None
    full = [year for year in ample_years(papers) if year not in field.part_years]
    if len(full) > 1:
        first, last = full[0], full[-1]
        growth = (papers[last] / papers[first]) ** (1 / (last - first)) - 1
        facts[f"Growth a year, {first}–{last} (%)"] = number(100 * growth, 1)
    return facts


def _team_facts(field: Field) -> dict[str, float | None]:
    facts: dict[str, float | None] = {}
    if (authors := links_per_paper(field.links("author").matrix)).any():
        facts["Author appearances"] = int(authors.sum())
        facts["Authors a paper"] = number(authors[authors > 0].mean(), 2)
        facts["Single-authored papers"] = int((authors == 1).sum())
    if (countries := links_per_paper(field.links("country").matrix)).any():
        facts["International papers (%)"] = number(100 * (countries[countries > 0] > 1).mean(), 1)
    return facts


def _citation_facts(field: Field) -> dict[str, float | None]:
    facts: dict[str, float | None] = {}
    if field.has_times_cited:
        facts["Times cited, in all"] = number(np.nansum(field.papers.times_cited))
        facts["Times cited, mean"] = number(float(np.nanmean(field.papers.times_cited)), 2)
        facts["Papers without times cited"] = int(np.isnan(field.papers.times_cited).sum()) or None
    if field.literature.citations.nnz:
        facts["Cited in corpus, in all"] = int(field.cited_in_corpus.sum())
    if field.references.nnz:
        facts["References"] = field.references.nnz
        facts["Distinct cited works"] = int(np.count_nonzero(papers_per_column(field.references)))
    return facts


def flow(field: Field, limit: int | None = None) -> Table:
    flow, chosen = field.literature.flow, len(field)
    steps = [("identified", f"Records from {name}", n) for name, n in flow.records.items()]
    if len(steps) > 1:
        steps.append(("records", "Records in all", sum(flow.records.values())))
    if flow.removed:
        steps.append(("removed", "Records removed before screening", flow.removed))
    steps.append(("duplicates", "Duplicate records merged", flow.duplicates))
    steps.append(("screened", "Papers screened", flow.screened))
    steps += [("excluded", f"Excluded: {reason}", n) for reason, n in flow.excluded.items()]
    steps.append(("included", "Papers included", flow.included))
    if chosen != flow.included:
        steps.append(("filtered", "Of these, papers that pass the filters", chosen))
    rows = [{"name": name, "papers": papers, "stage": stage} for stage, name, papers in steps]
    columns = [Column("name", "Step", "text"), Column("papers", "Number")]
    return Table(
        "From records to papers", columns, rows[:limit], "The counts that PRISMA asks for."
    )
