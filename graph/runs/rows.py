"""Runs, clusters and topics as Python gets them. docs/graph.md explains each property."""

from typing import NotRequired, TypedDict


class Run(TypedDict):
    id: int
    method: str
    seed: int
    settings: str
    versions: str
    created: str
    seconds: float
    clusters: int
    papers: int
    clustered: int
    citations: int
    warm: bool
    kept: bool
    ended_topics: list[int]
    map_share: float
    tree: list[float]
    previous: NotRequired[int]
    current: NotRequired[bool]
    """Given only in the list of all runs."""
    f_score: NotRequired[float]
    """Like the other scores, absent unless some papers have labels."""
    hierarchy_f_score: NotRequired[float]
    accuracy: NotRequired[float]
    nmi: NotRequired[float]
    ari: NotRequired[float]


class Cluster(TypedDict):
    id: str
    run: int
    index: int
    topic: int
    name: str
    auto_name: str
    colour: str
    terms: list[str]
    size: int
    cohesion: float
    change: str
    x: float
    y: float
    years: list[int]
    year_counts: list[int]
    central_papers: list[str]
    cited_papers: list[str]
    cited_counts: list[int]
    shared_references: list[str]
    shared_counts: list[int]
    authors: list[str]
    author_counts: list[int]


class Topic(TypedDict):
    topic: int
    name: str
    renamed: bool
    colour: str
    ended: bool
    """Whether the current run lacks it."""
    size: int
    terms: list[str]
    pins: int
