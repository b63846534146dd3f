"""What the resolvers read about a paper, and the nodes and links that they give."""

from collections.abc import Iterable, Mapping
from typing import NotRequired, TypedDict

from msgspec import Struct, field


class PaperFacts(Struct, gc=False):
    """The properties of a paper that name people, places and subjects."""

    id: str = ""
    node: int = 0
    """Its number in the graph."""
    venue: str = ""
    keywords: list[str] = field(default_factory=list)
    index_terms: list[str] = field(default_factory=list)
    addresses: list[str] = field(default_factory=list)
    institutions: list[str] = field(default_factory=list)
    countries: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    author_orcids: list[str] = field(default_factory=list)
    author_ids: list[str] = field(default_factory=list)
    author_addresses: list[str] = field(default_factory=list)
    corresponding: list[int] = field(default_factory=list)

    def addresses_of(self, author: int) -> list[str]:
        """The addresses that the source gives for the author at this place in `authors`."""
        places = self.author_addresses[author].split() if self.author_addresses else []
        return [self.addresses[int(place)] for place in places]


class Entity(TypedDict):
    """The properties of an Author, Venue, Keyword, Institution or Country node."""

    match_key: str
    name: str
    spellings: list[str]
    counts: list[int]
    """How often each spelling is used."""
    code: NotRequired[str]
    orcid: NotRequired[str]
    blocks: NotRequired[list[str]]
    """Only entities that share a block bear on each other, so a small load looks them up by it.

    An author's are name blocks and ids. A term's own key is one too, and is not listed.
    """
    dropped_from: NotRequired[str]
    """For a term that the thesaurus drops, the label that it would have."""


def make_entity(key: str, uses: Mapping[str, int], name: str) -> Entity:
    spellings = sorted(uses)
    counts = [uses[spelling] for spelling in spellings]
    return {"match_key": key, "name": name, "spellings": spellings, "counts": counts}


def commonest(spellings: Iterable[str], uses: Mapping[str, int]) -> str:
    """Of equally common spellings, the fuller one, and one that is not all in capitals."""
    return max(spellings, key=lambda text: (uses[text], not text.isupper(), len(text), text))
