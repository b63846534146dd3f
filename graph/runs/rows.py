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
    model: NotRequired[str]
    """The sentence model, if the run used one."""
    model_digest: NotRequired[str]
    model_option: NotRequired[str]
    corrected_to: NotRequired[int]
    """The last edit to topics that has been applied to this run."""
    correcting: NotRequired[int]
    """The edit that is being applied, or was when its job was interrupted."""
    broken_edits: NotRequired[list[int]]
    """The edits that cannot hold in this run."""
    set_aside: NotRequired[list[str]]
    """One paper of each cluster that was excluded whole, and that this run does not replace."""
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
    author_keys: list[str]
    author_counts: list[int]
    steadiness: NotRequired[float]
    blurs_into: NotRequired[int]
    edit: NotRequired[int]
    """The last edit that changed its papers."""
    stale: NotRequired[bool]
    """True if the lists are out of date. `summaries.with_true_lists` counts them again."""


class Subcluster(TypedDict):
    id: str
    index: int
    name: str
    terms: list[str]
    size: int
    x: float
    y: float
    auto_name: NotRequired[str]
    """Given only where `name` is the user's."""


class StoredCluster(TypedDict):
    """What an edit needs to know of a cluster, which may be empty."""

    id: str
    topic: int
    name: str
    auto_name: str
    terms: list[str]
    size: int
    origin: int | None
    """For a cluster that an edit made, the leaf of the run's first tree that it came from."""
    edit: int | None
    """The last edit that shaped it."""
    subclusters: list[Subcluster]


class TopicEvent(TypedDict):
    run: int
    time: str
    topic: int
    name: str
    change: str
    sources: list[int]
    size: int


class Topic(TypedDict):
    topic: int
    name: str
    renamed: bool
    made_by_user: bool
    colour: str
    ended: bool
    """Whether the current run lacks it."""
    size: int
    terms: list[str]
    pins: int
    steadiness: float | None
    blurs_into: int | None
