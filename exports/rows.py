"""What the writers need to know about papers, clusters and runs. docs/graph.md explains each."""

from typing import TypedDict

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


class Paper(TypedDict):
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
    label: str | None
    type: str | None
    language: str | None
    retracted: bool | None
    times_cited: int | None
    citations: int
    """By papers in the corpus."""
    memberships: list[Membership]
    """Best first."""


class Cluster(Topic):
    size: int
    years: list[int]
    year_counts: list[int]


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
    authors: list[str] | None
    """At least the first three."""
