"""Papers and their parts as the pages read them. docs/graph.md explains the properties."""

from typing import NotRequired, TypedDict


class ListedPaper(TypedDict):
    """What a list shows of a paper."""

    id: str
    title: str | None
    authors: list[str] | None
    year: int | None
    retracted: bool | None
    excluded: bool
    cited: int
    """By papers in this workspace."""
    times_cited: int | None
    """By anyone, as the database that it was exported from counts."""
    topic: int | None


class Member(ListedPaper):
    """A paper in its topic's table."""

    score: float
    via: str
    subcluster: int | None


class PoorFit(ListedPaper):
    score: float
    runner_up: int | None


class UnplacedPaper(ListedPaper):
    lacks: str


class SimilarPaper(ListedPaper):
    content: float
    contextual: float
    combined: float
    meaning: float | None


class NearPaper(ListedPaper):
    """A hit of a search by meaning."""

    meaning: float


class Subcluster(TypedDict):
    index: int
    name: str
    terms: list[str]
    size: int


class Membership(TypedDict):
    topic: int
    subcluster: Subcluster | None
    rank: int
    score: float
    via: str
    poor_fit: NotRequired[bool]
    terms: NotRequired[list[str]]
    """Like the fields below, evidence that only an assignment stores."""
    neighbours: NotRequired[list[str]]
    runner_up: NotRequired[int]
    runner_up_score: NotRequired[float]


class Paper(ListedPaper):
    """A paper on its own page."""

    author_keys: list[tuple[int, str]]
    """A position in `authors`, from 1, with the `match_key` of that `Author`."""
    abstract: str | None
    venue: str | None
    doi: str | None
    type: str | None
    keywords: list[str] | None
    label: str | None
    excluded_because: str | None
    cites: int
    pinned: int | None
    """The topic that it is pinned to."""
    memberships: list[Membership]
    """In the current run, the best first."""


class Author(TypedDict):
    name: str
    orcid: str | None
    spellings: list[str]
    papers: list[str]
    """Their ids, the newest first."""


class EntityPapers(TypedDict):
    """The papers of an author, venue, keyword, institution or country."""

    name: str
    ids: list[str]
    topics: list[int]
    """One for each paper that has a topic."""


class OutsideReference(TypedDict):
    """A cited work that is not in the workspace."""

    text: str
    citers: int


class RunFlow(TypedDict):
    """Papers that went from a topic of the previous run to a topic of the next."""

    before: int
    after: int
    papers: int


class TopicEvent(TypedDict):
    run: int
    topic: int
    change: str
    sources: list[int]
    size: int
