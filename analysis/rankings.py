"""Who publishes most, where, about what, and what is cited most."""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array

from .field import (
    Field,
    Kind,
    LackingError,
    Links,
    Work,
    lacking,
    largest,
    links_per_paper,
    papers_per_column,
)
from .impact import Impact, h_indexes, known_sums, ratio
from .table import (
    CITED_IN_CORPUS,
    PAPERS,
    TIMES_CITED,
    TOPIC,
    TWO_COUNTS,
    Cells,
    Column,
    Table,
    number,
    numbers,
    rows_from,
    topic_cells,
    work_cells,
)

IMPACT = Column("impact", "Impact", "decimal")
MAIN_TOPIC = Column("topic", "Main topic", "topic")
FRACTIONAL = Column("fractional", "Fractional", "decimal")
NEEDS: dict[Kind, str] = {
    "author": "authors",
    "venue": "venues",
    "institution": "addresses",
    "country": "addresses",
    "corresponding_country": "corresponding authors",
    "keyword": "keywords",
    "index_term": "index terms",
}


def require_links(field: Field, kind: Kind) -> Links:
    links = field.links(kind)
    if not links.matrix.nnz:
        raise lacking(NEEDS[kind])
    return links


def authors(field: Field, limit: int | None, *, by_fraction: bool = False) -> Table:
    ranking = _Ranking(field, "author", limit, by_fraction)
    times_cited = np.nan_to_num(field.papers.times_cited)
    h_index = h_indexes(ranking.matrix, times_cited)
    rows = ranking.rows(
        h_index=np.where(np.isnan(ranking.times_cited), np.nan, h_index),
        h_index_in_corpus=_if_any_citations(
            field, h_indexes(ranking.matrix, field.cited_in_corpus)
        ),
    )
    columns = [Column("name", "Author", "text"), PAPERS, FRACTIONAL, TIMES_CITED]
    columns += [Column("h_index", "h-index"), CITED_IN_CORPUS]
    columns += [Column("h_index_in_corpus", "h-index in corpus"), MAIN_TOPIC]
    explanation = "The fractional count shares each paper equally among its authors."
    if field.has_times_cited or field.literature.citations.nnz:
        explanation += " An h-index covers only these papers, by the count to its left."
    title = "Authors by fractional count" if by_fraction else "Authors"
    return Table(title, columns, rows, f"{explanation} {ranking.coverage}")


def fractional(field: Field, limit: int | None) -> Table:
    return authors(field, limit, by_fraction=True)


def venues(field: Field, limit: int | None) -> Table:
    return _Ranking(field, "venue", limit).table("Venues", "Venue")


def institutions(field: Field, limit: int | None) -> Table:
    return _Ranking(field, "institution", limit).table("Institutions", "Institution")


def keywords(field: Field, limit: int | None) -> Table:
    return _Ranking(field, "keyword", limit).table("Authors' keywords", "Keyword")


def index_terms(field: Field, limit: int | None) -> Table:
    return _Ranking(field, "index_term", limit).table("Index terms", "Term")


def countries(field: Field, limit: int | None) -> Table:
    return _countries(field, "country", limit, "Countries", "for the country of each author")


def corresponding(field: Field, limit: int | None) -> Table:
    title = "Corresponding authors' countries"
    rule = "for the country of its corresponding author"
    return _countries(field, "corresponding_country", limit, title, rule)


def _countries(field: Field, kind: Kind, limit: int | None, title: str, rule: str) -> Table:
    ranking = _Ranking(field, kind, limit)
    international = ranking.matrix.T @ (links_per_paper(field.links("country").matrix) > 1)
    rows = ranking.rows(international=international)
    for row in rows:
        row["code"] = row["key"].upper()
        row["international_share"] = round(row["international"] / row["papers"], 4)
    columns = [Column("name", "Country", "text"), PAPERS, Column("international", "International")]
    columns += [Column("international_share", "Share international", "share")]
    explanation = (
        f"A paper counts once {rule}. It is international if its authors are in two or more "
        f"countries. {ranking.impact.explanation} {ranking.coverage}"
    )
    return Table(title, [*columns, TIMES_CITED, IMPACT], rows, explanation)


class _Ranking:
    """The things of one kind that have the most papers."""

    def __init__(
        self, field: Field, kind: Kind, limit: int | None, by_fraction: bool = False
    ) -> None:
        self.field, self.needs, self.links = field, NEEDS[kind], require_links(field, kind)
        self.per_paper = links_per_paper(self.links.matrix)
        fractions = self.links.matrix.T @ (1 / np.maximum(self.per_paper, 1))
        papers = papers_per_column(self.links.matrix)
        self.chosen = largest(fractions if by_fraction else papers, limit)
        self.papers, self.fractions = papers[self.chosen], fractions[self.chosen]
        self.matrix: csr_array = self.links.matrix[:, self.chosen]
        self.times_cited = known_sums(self.matrix, field.papers.times_cited)
        self.impact = Impact.of(field)

    @property
    def coverage(self) -> str:
        known = np.count_nonzero(self.per_paper)
        if known == len(self.field):
            return ""
        return f"{known:,} of the {len(self.field):,} papers have {self.needs}."

    def rows(self, **more_counts: np.ndarray) -> list[Cells]:
        field = self.field
        columns = {
            "name": [self.links.names[at] for at in self.chosen],
            "papers": self.papers.tolist(),
            "fractional": numbers(self.fractions, 2),
            "times_cited": numbers(self.times_cited),
            "cited_in_corpus": numbers(
                _if_any_citations(field, self.matrix.T @ field.cited_in_corpus)
            ),
            "impact": numbers(self.impact.of_columns(self.matrix), 2),
            **{key: numbers(counts) for key, counts in more_counts.items()},
            "key": [self.links.keys[at] for at in self.chosen],
        }
        pairs = zip(rows_from(columns), field.main_topics(self.matrix), strict=True)
        return [row | topic_cells(field, topic) for row, topic in pairs]

    def table(self, title: str, label: str) -> Table:
        columns = [Column("name", label, "text"), PAPERS, TIMES_CITED, CITED_IN_CORPUS, IMPACT]
        explanation = f"{self.impact.explanation} {self.coverage}"
        return Table(title, [*columns, MAIN_TOPIC], self.rows(), explanation)


def _if_any_citations(field: Field, counts: np.ndarray) -> np.ndarray:
    """In a corpus with no citations at all, a count of them is unknown, not 0."""
    return counts if field.literature.citations.nnz else np.full(len(counts), np.nan)


def types(field: Field, limit: int | None) -> Table:
    counts = Counter(field.papers.types.tolist())
    if set(counts) == {""}:
        raise lacking("document types")
    rows = [
        {"name": name or "not stated", "papers": papers, "share": round(papers / len(field), 4)}
        for name, papers in sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    ]
    columns = [Column("name", "Type", "text"), PAPERS, Column("share", "Share", "share")]
    return Table("Document types", columns, rows[:limit])


def papers(field: Field, limit: int | None) -> Table:
    """By times cited, and then by citations in the corpus."""
    times_cited = np.nan_to_num(field.papers.times_cited)
    order = np.lexsort((-field.cited_in_corpus, -times_cited))
    chosen = order[(times_cited + field.cited_in_corpus)[order] > 0][:limit]
    if not len(chosen):
        if field.has_times_cited or field.literature.citations.nnz:
            raise LackingError("None of these papers has been cited.")
        raise lacking("citations")
    impact = Impact.of(field)
    impacts = numbers(impact.of_papers[chosen], 2)
    rows = [
        cells | {"impact": value}
        for value, cells in zip(impacts, paper_cells(field, chosen), strict=True)
    ]
    columns = [Column("name", "Paper", "work"), TIMES_CITED, CITED_IN_CORPUS, IMPACT, TOPIC]
    counts = TWO_COUNTS if field.has_times_cited else ""
    return Table("Most cited papers", columns, rows, f"{counts} {impact.explanation}")


def paper_cells(field: Field, places: np.ndarray) -> list[Cells]:
    """The citation, both counts and the topic of some of the field's papers."""
    cited = numbers(_if_any_citations(field, field.cited_in_corpus)[places])
    times_cited, topics = numbers(field.papers.times_cited[places]), field.papers.topics[places]
    return [
        work_cells(work)
        | {"times_cited": times_cited[at], "cited_in_corpus": cited[at]}
        | topic_cells(field, int(topics[at]))
        for at, work in enumerate(field.literature.works(field.rows[places]))
    ]


def references(field: Field, limit: int | None) -> Table:
    if not field.references.nnz:
        raise lacking("references")
    counts = papers_per_column(field.references)
    chosen = largest(counts, limit)
    citing = np.count_nonzero(links_per_paper(field.references))
    shares = ratio(counts[chosen], np.array(citing))
    topics = field.main_topics(field.references[:, chosen])
    rows = [
        reference_cells(work, int(counts[at]), share) | topic_cells(field, topic)
        for at, work, share, topic in zip(
            chosen, field.literature.works(chosen), shares, topics, strict=True
        )
    ]
    rows.sort(key=lambda row: (-row["papers"], row["name"]))
    columns = [Column("name", "Cited work", "work"), Column("papers", "Citing papers")]
    columns += [Column("share", "Share", "share"), Column("topic", "Cited most by", "topic")]
    explanation = (
        f"Works inside and outside the corpus. The share is of the {citing:,} papers that have "
        "references."
    )
    return Table("Most cited references", columns, rows, explanation)


def reference_cells(work: Work, papers: int, share: float) -> Cells:
    return work_cells(work) | {"papers": papers, "share": number(share, 4)}
