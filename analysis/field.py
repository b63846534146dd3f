"""The papers that an analysis is about, and the ways to look up more about them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, Self, TypedDict

import numpy as np
from scipy.sparse import csr_array

from ..core.advice import Step, advice
from ..core.errors import CiteloomError
from .years import part_years

NO_TOPIC = 0
NO_YEAR = 0

Kind = Literal[
    "author", "venue", "institution", "country", "corresponding_country", "keyword", "index_term"
]

_DATABASES = "Web of Science and Scopus exports have them, if saved with"
_HOW_TO_GET = {
    "authors": "Load an export, or a table with an “authors” column.",
    "venues": "Load an export, or a table with a “venue” column.",
    "years": "Load an export, or a table with a “year” column.",
    "document types": "Load an export, or a table with a “type” column.",
    "titles or abstracts": "Load an export, or a table with “title” and “abstract” columns.",
    "keywords": f"{_DATABASES} the full record.",
    "index terms": "PubMed, Web of Science and Scopus exports have them.",
    "addresses": f"{_DATABASES} the full record.",
    "corresponding authors": f"{_DATABASES} the full record.",
    "references": f"{_DATABASES} the cited references.",
    "citations": f"{_DATABASES} the cited references.",
}


class LackingError(CiteloomError):
    """The papers lack what a table or network needs. Pages and reports leave that part out."""


def lacking(what: str) -> LackingError:
    """`what` is a kind of data, such as "keywords"."""
    enrich = f" {advice(Step.ENRICH)}" if what in ("addresses", "references", "citations") else ""
    return LackingError(f"These papers have no {what}. {_HOW_TO_GET[what]}{enrich}")


@dataclass(frozen=True)
class Papers:
    """Papers as parallel columns."""

    ids: np.ndarray
    years: np.ndarray
    types: np.ndarray
    """Empty where unknown."""
    times_cited: np.ndarray
    """The source database's count. NaN where unknown."""
    retracted: np.ndarray
    has_abstract: np.ndarray
    titled_review: np.ndarray
    """Whether the title calls the paper a review."""
    topics: np.ndarray
    positions: np.ndarray
    """The places on the map. NaN for papers without a topic."""

    def __len__(self) -> int:
        return len(self.ids)

    def take(self, rows: np.ndarray) -> "Papers":
        return Papers(**{name: column[rows] for name, column in vars(self).items()})

    def a_year(self) -> Counter[int]:
        return Counter(self.years[self.years != NO_YEAR].tolist())


class Links(NamedTuple):
    """Which papers have which authors, say. The columns are in the order of their names."""

    matrix: csr_array
    keys: list[str]
    names: list[str]


class Work(NamedTuple):
    """A paper of the corpus, or a cited work outside it."""

    id: str | None
    """None outside the corpus."""
    label: str
    """Short enough for a figure: "Choquet 2009"."""
    citation: str
    year: int | None
    doi: str | None


class Topic(TypedDict):
    topic: int
    name: str
    colour: str
    terms: list[str]
    central_papers: list[str]


@dataclass(frozen=True)
class Flow:
    """What became of the records that were loaded."""

    records: Mapping[str, int]
    """By the name of their source."""
    removed: int
    """The records of papers that the user removed."""
    excluded: Mapping[str, int]
    """Papers, by reason."""
    included: int
    enriched: bool = False
    """Whether OpenAlex has added what the records lacked."""

    @property
    def screened(self) -> int:
        return self.included + sum(self.excluded.values())

    @property
    def duplicates(self) -> int:
        return max(sum(self.records.values()) - self.removed - self.screened, 0)


class Literature(Protocol):
    """The whole corpus without its excluded papers. Each matrix has a row for each of `papers`."""

    @property
    def papers(self) -> Papers: ...

    @property
    def topics(self) -> Mapping[int, Topic]: ...

    @property
    def flow(self) -> Flow: ...

    @property
    def topic_terms(self) -> Sequence[str]:
        """The phrases that describe the topics and subtopics."""
        ...

    @property
    def citations(self) -> csr_array:
        """From citing papers to cited papers."""
        ...

    @property
    def references(self) -> csr_array:
        """From papers to cited works: first the columns of `citations`, then outside works."""
        ...

    def links(self, kind: Kind) -> Links: ...

    def works(self, columns: np.ndarray) -> list[Work]:
        """By their columns in `references`. A paper's column is the same as its row."""
        ...

    def texts(self, rows: np.ndarray, abstracts: bool) -> Iterator[list[str]]:
        """The papers' titles, with or without the abstracts, a page at a time."""
        ...


@dataclass(frozen=True, eq=False)
class Field:
    """The papers that pass a set of filters. Its matrices have a row for each of them."""

    literature: Literature
    peer_rows: np.ndarray
    """The papers that pass every filter but the topic. A topic is compared with these."""
    topic: int | None = None

    @cached_property
    def rows(self) -> np.ndarray:
        """Where the papers are in the literature."""
        if self.topic is None:
            return self.peer_rows
        return self.peer_rows[self.literature.papers.topics[self.peer_rows] == self.topic]

    @cached_property
    def papers(self) -> Papers:
        return self.literature.papers if self._is_whole else self.literature.papers.take(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def _is_whole(self) -> bool:
        return len(self) == len(self.literature.papers)

    def _own_rows(self, matrix: csr_array) -> csr_array:
        return matrix if self._is_whole else matrix[self.rows]

    @cached_property
    def peers(self) -> Self:
        return self if self.topic is None else replace(self, topic=None)

    @cached_property
    def topics(self) -> list[Topic]:
        """Those that have any of the papers, by number."""
        present = set(np.unique(self.papers.topics).tolist())
        return [
            topic for number, topic in sorted(self.literature.topics.items()) if number in present
        ]

    def require_topics(self) -> list[Topic]:
        if self.topics:
            return self.topics
        if self.literature.topics:
            raise LackingError(f"These papers have no topic yet. {advice(Step.ASSIGN)}")
        raise LackingError(f"Topics need a run. {advice(Step.CLUSTER)}")

    @cached_property
    def part_years(self) -> list[int]:
        present = self.papers.a_year()
        return [year for year in part_years(self.literature.papers.a_year()) if year in present]

    @cached_property
    def cited_in_corpus(self) -> np.ndarray:
        """By any paper of the corpus, whatever the filters."""
        return papers_per_column(self.literature.citations)[self.rows]

    @property
    def has_times_cited(self) -> bool:
        return not np.isnan(self.papers.times_cited).all()

    @property
    def citation_counts(self) -> tuple[str, np.ndarray]:
        """The better of the two counts for sizing and ordering papers, and its name."""
        if self.has_times_cited:
            return "times cited", np.nan_to_num(self.papers.times_cited)
        return "citations in the corpus", self.cited_in_corpus

    @cached_property
    def references(self) -> csr_array:
        return self._own_rows(self.literature.references)

    def links(self, kind: Kind) -> Links:
        links = self.literature.links(kind)
        return links._replace(matrix=self._own_rows(links.matrix))

    def by_topic(self, matrix: csr_array) -> csr_array:
        """Adds up the rows of each topic's papers. It has a row for each of `topics`."""
        numbers = [topic["topic"] for topic in self.topics]
        # With wider indexes than the matrix has, scipy would copy it.
        placed = np.flatnonzero(np.isin(self.papers.topics, numbers)).astype(np.int32)
        places = np.searchsorted(numbers, self.papers.topics[placed]).astype(np.int32)
        ones = np.ones(len(placed), np.int32)
        return csr_array((ones, (places, placed)), (len(numbers), len(self))) @ matrix

    def main_topics(self, matrix: csr_array) -> list[int | None]:
        """For each column, the topic that has most of its papers."""
        if not self.topics or not matrix.shape[1]:
            return [None] * matrix.shape[1]
        counts = self.by_topic(matrix).tocsc()
        best, found = counts.argmax(axis=0).tolist(), np.diff(counts.indptr).tolist()
        return [self.topics[at]["topic"] if n else None for at, n in zip(best, found, strict=True)]


def papers_per_column(matrix: csr_array) -> np.ndarray:
    counts = np.zeros(matrix.shape[1], int)
    np.add.at(counts, matrix.indices, 1)  # `bincount` would first widen a copy of the indices.
    return counts


def links_per_paper(matrix: csr_array) -> np.ndarray:
    return np.diff(matrix.indptr)


def largest(values: np.ndarray, limit: int | None) -> np.ndarray:
    """The places of the largest values above 0, largest first. Ties keep their order."""
    wanted = values > 0
    if limit and limit < np.count_nonzero(wanted):
        positive = values[wanted]
        positive.partition(-limit)
        wanted = values >= positive[-limit]
    places = np.flatnonzero(wanted)
    return places[np.argsort(-values[places], kind="stable")][:limit]
