"""For each topic: what sets it apart, what it builds on, and what to read first.

In these tables, `limit` counts rows for each topic.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from ..core.plurals import count
from .field import Field, Kind, LackingError, lacking, largest, links_per_paper, papers_per_column
from .impact import Impact
from .rankings import paper_cells, reference_cells
from .table import PAPERS, TOPIC, Cells, Column, Table, topic_cells
from .years import first_recent_year

KINDS: tuple[Kind, ...] = ("keyword", "author", "venue", "country")
FEWEST_PAPERS = 3
LEAST_LIFT = 1.5
EACH_KIND = 5
EACH_BASE = 10
READING = {"classic": 3, "review": 2, "recent": 2, "typical": 1}


def distinctive(field: Field, limit: int | None = None) -> Table:
    """`limit` is for each kind too."""
    field.require_topics()
    rows = [row for kind in KINDS for row in _distinctive(field, kind, limit or EACH_KIND)]
    if not rows:
        raise LackingError("No author, keyword, venue or country sets a topic apart.")
    rows.sort(key=lambda row: row["topic"])
    columns = [TOPIC, Column("kind", "Kind", "text"), Column("name", "Name", "text"), PAPERS]
    columns.append(Column("lift", "Times as common", "decimal"))
    explanation = f"Each is at least {LEAST_LIFT} times as common in the topic as in all papers."
    return Table("What sets each topic apart", columns, rows, explanation)


def _distinctive(field: Field, kind: Kind, limit: int) -> Iterator[Cells]:
    """Ranked by papers × log lift, so that neither the merely frequent nor the rare lead."""
    links, everywhere = field.links(kind), field.peers.links(kind).matrix
    usual = papers_per_column(everywhere) / max(np.count_nonzero(links_per_paper(everywhere)), 1)
    for topic, size, columns, papers in _each_topic(field, links.matrix):
        lifts = papers / size / usual[columns]
        scores = papers * np.log(lifts) * (papers >= FEWEST_PAPERS) * (lifts >= LEAST_LIFT)
        for at in largest(scores, limit):
            yield topic_cells(field, topic) | {
                "kind": kind,
                "name": links.names[columns[at]],
                "papers": int(papers[at]),
                "lift": round(float(lifts[at]), 2),
                "key": links.keys[columns[at]],
            }


def _each_topic(
    field: Field, matrix: csr_array
) -> Iterator[tuple[int, int, np.ndarray, np.ndarray]]:
    """The topic, how many of its papers have links, their columns, and the papers of each."""
    counts = field.by_topic(matrix)
    counts.sort_indices()
    linked = field.papers.topics[links_per_paper(matrix) > 0]
    sizes = np.bincount(linked, minlength=field.topics[-1]["topic"] + 1)
    for row, topic in enumerate(field.topics):
        span = slice(counts.indptr[row], counts.indptr[row + 1])
        yield topic["topic"], sizes[topic["topic"]], counts.indices[span], counts.data[span]


def base(field: Field, limit: int | None = None) -> Table:
    field.require_topics()
    if not field.references.nnz:
        raise lacking("references")
    found = [
        (topic, columns[at], int(papers[at]), float(papers[at] / size))
        for topic, size, columns, papers in _each_topic(field, field.references)
        for at in largest(papers * (papers > 1), limit or EACH_BASE)
    ]
    if not found:
        raise LackingError("No two papers of a topic cite the same work.")
    works = field.literature.works(np.array([column for _, column, _, _ in found]))
    rows = [
        topic_cells(field, topic) | reference_cells(work, papers, share)
        for (topic, _, papers, share), work in zip(found, works, strict=True)
    ]
    shown = [TOPIC, Column("name", "Cited work", "work"), Column("papers", "Citing papers")]
    shown.append(Column("share", "Share", "share"))
    explanation = "The works that a topic's papers cite most, inside or outside the corpus."
    return Table("Intellectual base", shown, rows, explanation)


def reading(field: Field, limit: int | None = None) -> Table:
    """Retracted papers are never listed."""
    chooser = _ReadingList(field)
    found = [
        entry for topic in field.require_topics() for entry in chooser.of(topic["topic"])[:limit]
    ]
    cells = paper_cells(field, np.array([place for place, _, _ in found], int))
    rows = [
        paper | {"kind": kind, "reason": reason}
        for paper, (_, kind, reason) in zip(cells, found, strict=True)
    ]
    columns = [TOPIC, Column("name", "Paper", "work"), Column("reason", "Why", "text")]
    return Table("Reading list", columns, rows)


class _ReadingList:
    def __init__(self, field: Field) -> None:
        self.field, self.papers, self.impact = field, field.papers, Impact.of(field)
        self.impacts = np.nan_to_num(self.impact.of_papers)
        self.times_cited = np.nan_to_num(self.papers.times_cited)
        citing, cited = field.literature.citations.tocoo().coords
        topics = field.literature.papers.topics
        inside = cited[topics[citing] == topics[cited]]
        self.cited_in_topic = np.bincount(inside, minlength=len(topics))[field.rows]
        years = field.peers.papers.a_year()
        self.since = first_recent_year(years) if len(years) > 1 else np.inf

    def of(self, topic: int) -> list[tuple[int, str, str]]:
        """Each paper's place in the field, its kind and the reason."""
        members = np.flatnonzero((self.papers.topics == topic) & ~self.papers.retracted)
        central = self.field.literature.topics[topic]["central_papers"]
        place_of = dict(zip(self.papers.ids[members], members, strict=True))
        candidates = {
            "classic": self._classics(members),
            "review": self._reviews(members),
            "recent": self._recent(members),
            "typical": (
                (place_of[paper], "Typical: among the closest to the topic's centre.")
                for paper in central
                if paper in place_of
            ),
        }
        chosen: dict[int, tuple[int, str, str]] = {}
        for kind, entries in candidates.items():
            # Typical papers make up for the kinds that the topic lacks.
            wanted = max(len(chosen) + READING[kind], READING["classic"] * (kind == "typical"))
            for place, reason in entries:
                if len(chosen) == wanted:
                    break
                chosen.setdefault(place, (place, kind, reason))
        return list(chosen.values())

    def _classics(self, members: np.ndarray) -> Iterator[tuple[int, str]]:
        in_topic, times_cited = self.cited_in_topic[members], self.times_cited[members]
        for place in members[np.lexsort((-times_cited, -in_topic * (in_topic > 1)))]:
            if self.cited_in_topic[place] > 1:
                yield (
                    place,
                    f"Classic: cited by {self.cited_in_topic[place]:,} of the topic's papers.",
                )
            elif self.times_cited[place] > 1 and self.papers.years[place] < self.since:
                yield place, f"Classic: cited {self.times_cited[place]:,.0f} times."

    def _reviews(self, members: np.ndarray) -> Iterator[tuple[int, str]]:
        stated = self.papers.types == "review"
        reviews = members[(stated | self.papers.titled_review)[members]]
        for place in reviews[np.lexsort((-self.papers.years[reviews], -self.impacts[reviews]))]:
            kind = "Review" if stated[place] else "Review, by its title"
            yield place, f"{kind}{self._standing(place)}."

    def _recent(self, members: np.ndarray) -> Iterator[tuple[int, str]]:
        """By the citations above those expected. As a ratio, a new paper's first one would win."""
        recent = members[self.papers.years[members] >= self.since]
        surplus = (self.impact.observed - self.impact.expected)[recent]
        for place in recent[largest(surplus, None)]:
            yield place, f"Recent{self._standing(place)}."
        for place in recent[np.argsort(-self.papers.years[recent], kind="stable")]:
            yield place, "Recent: among the topic's newest papers."

    def _standing(self, place: int) -> str:
        if not (citations := int(self.impact.observed[place])):
            return ""
        if self.impact.measure == "times cited":
            cited = f"cited {count(citations, 'time')}"
        else:
            cited = f"cited by {count(citations, 'paper')} in the corpus"
        return f": {cited}, {self.impacts[place]:.1f} times the mean for {self.papers.years[place]}"
