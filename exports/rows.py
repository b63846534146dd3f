"""What the writers need to know about papers, clusters and runs. docs/graph.md explains each."""

from typing import NamedTuple, NotRequired, TypedDict

from ..analysis.field import Topic


class Membership(TypedDict):
    rank: int
    score: float
    via: str
    poor_fit: bool
    topic: int
    topic_name: str
    subtopic: str | None
    x: float | None
    y: float | None


class _Described(TypedDict):
    id: str
    title: str | None
    abstract: str | None
    year: int | None
    doi: str | None
    authors: list[str] | None
    venue: str | None
    volume: str | None
    issue: str | None
    pages: str | None
    keywords: list[str] | None
    type: str | None
    language: str | None
    retracted: bool | None
    times_cited: int | None


class Paper(_Described):
    label: str | None
    citations: int
    """By papers in the corpus."""
    memberships: list[Membership]
    """Best first."""


class CitedPaper(TypedDict):
    id: str
    author: str | None
    """The first."""
    title: str | None
    year: int | None
    venue: str | None
    volume: str | None
    pages: str | None
    doi: str | None


class CitedWork(TypedDict):
    text: str | None
    title: str | None
    doi: str | None


class FullPaper(_Described):
    """`loaders.records.Record` explains the lists."""

    pmid: str | None
    index_terms: list[str] | None
    categories: list[str] | None
    institutions: list[str] | None
    countries: list[str] | None
    addresses: list[str] | None
    author_addresses: list[str] | None
    author_orcids: list[str] | None
    corresponding: list[int] | None
    cites: list[CitedPaper]
    refers_to: list[CitedWork]


class Counts(TypedDict):
    size: int
    years: list[int]
    year_counts: list[int]


class Cluster(Topic, Counts):
    pass


class DescribedCluster(Cluster):
    cited_papers: list[str]


class Run(TypedDict):
    id: int
    method: str
    seed: int
    settings: str
    versions: str
    created: str
    clustered: int
    citations: int
    warm: bool
    previous: NotRequired[int]
    model: NotRequired[str]
    f_score: NotRequired[float]
    accuracy: NotRequired[float]
    nmi: NotRequired[float]
    ari: NotRequired[float]


class Edit(NamedTuple):
    kind: str
    description: str


class Subtopic(TypedDict):
    topic: int
    name: str
    terms: list[str]
    size: int
    x: float
    y: float


class Citable(TypedDict):
    """A paper, which has an `id`, or a work outside the corpus, which has a `text`."""

    id: str | None
    text: str | None
    title: str | None
    year: int | None
    doi: str | None
    venue: str | None
    retracted: bool | None
    authors: list[str] | None
    """At least the first three."""
