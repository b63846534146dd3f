"""A paper's authors, each with an ORCID, a database id and addresses.

A `Record` stores these as parallel lists, which suit Neo4j. Readers and merges work on `Author`s.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ..records import Record
from ..storage.keys import fold, words_of
from .names import PARTICLES, split_name

_MOST_NAMESAKES = 100
"""Among more authors of one surname, only the exact spelling is looked for, to bound the work."""


@dataclass(slots=True)
class Author:
    name: str
    orcid: str = ""
    id: str = ""
    addresses: list[str] = field(default_factory=list)
    corresponding: int = 0
    """1 for the first corresponding author that the source names, 2 for the next; else 0."""


def set_authors(record: Record, authors: Iterable[Author], addresses: Iterable[str] = ()) -> None:
    """Fill in a record's lists. `addresses` come first, and may belong to no author."""
    authors = list(authors)
    named = [author for author in authors if author.name]
    every = [*addresses, *(address for author in authors for address in author.addresses)]
    places = {
        address: str(place) for place, address in enumerate(dict.fromkeys(filter(None, every)))
    }

    def places_of(author: Author) -> str:
        return " ".join(places[address] for address in dict.fromkeys(author.addresses) if address)

    record.authors = [author.name for author in named]
    record.addresses = list(places)
    record.author_orcids = _unless_empty([author.orcid for author in named])
    record.author_ids = _unless_empty([author.id for author in named])
    record.author_addresses = _unless_empty([places_of(author) for author in named])
    ranked = sorted((a.corresponding, place) for place, a in enumerate(named) if a.corresponding)
    record.corresponding = [place for _, place in ranked]


def authors_of(record: Record) -> list[Author]:
    authors = [Author(name) for name in record.authors]
    for author, orcid in zip(authors, record.author_orcids, strict=False):
        author.orcid = orcid
    for author, id_ in zip(authors, record.author_ids, strict=False):
        author.id = id_
    for author, places in zip(authors, record.author_addresses, strict=False):
        author.addresses = [record.addresses[int(place)] for place in places.split()]
    for rank, place in enumerate(record.corresponding, 1):
        authors[place].corresponding = rank
    return authors


class Byline:
    """Finds which of a paper's authors is meant by another spelling of the name."""

    def __init__(self, authors: Sequence[Author]) -> None:
        self.authors = authors
        self._by_spelling: dict[str, list[Author]] = defaultdict(list)
        self._by_surname: dict[str, list[Author]] = defaultdict(list)
        for author in authors:
            self._by_spelling[author.name].append(author)

    def add_spelling(self, name: str, author: Author) -> None:
        if name != author.name:
            self._by_spelling[name].append(author)

    def find(self, name: str) -> Author | None:
        """None if no author fits, or if two fit equally well."""
        if exact := self._by_spelling.get(name):
            return exact[0] if len(exact) == 1 else None
        if not self._by_surname:
            for author in self.authors:
                for key in _compared(author.name)[0]:
                    self._by_surname[key].append(author)
        namesakes = [self._by_surname.get(key, []) for key in _compared(name)[0]]
        if sum(map(len, namesakes)) > _MOST_NAMESAKES:
            return None
        near = {id(author): author for authors in namesakes for author in authors}
        scored = [(score, a) for a in near.values() if (score := likeness(name, a.name))]
        best = max((score for score, _ in scored), default=0)
        found = [author for score, author in scored if score == best]
        return found[0] if len(found) == 1 else None


def likeness(first: str, second: str) -> int:
    """0 if two names cannot be one person's. Otherwise, the more they share, the higher."""
    (surnames, given), (other_surnames, other_given) = _compared(first), _compared(second)
    if not surnames & other_surnames:
        return 0
    score = 1 + (surnames == other_surnames)
    if not (given and other_given) or "".join(given) == "".join(other_given):
        return score + 20 * bool(given and other_given)
    agreeing = [
        a.startswith(b) or b.startswith(a) for a, b in zip(given, other_given, strict=False)
    ]
    if agreeing[0]:
        return score + 4 + 2 * sum(agreeing) + 2 * (len(given) == len(other_given))
    # "Royle, J. Andrew" also signs as "Royle, Andrew", and "Li, Xiao-Ming" as "Li, Xiaoming".
    shared_name = any(len(word) > 1 and word in other_given for word in given)
    initial_fits = any(
        len(one[0]) == 1 and one[0] in [word[0] for word in other]
        for one, other in ((given, other_given), (other_given, given))
    )
    return score if shared_name or initial_fits else 0


@lru_cache(maxsize=2**16)
def _compared(name: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """The forms of the surname, whole and word by word, and the words of the given names.

    "ö", "oe" and "o" are all written for one letter, so they compare as equal.
    """
    parts = split_name(name)
    words = [] if parts.is_group else words_of(parts.surname)
    forms = {fold(parts.surname), *(word for word in words if len(word) > 1)}
    forms -= PARTICLES - {fold(parts.surname)}
    plain = (form.replace("oe", "o").replace("ue", "u").replace("ae", "a") for form in forms)
    return frozenset(plain), tuple(words_of(parts.given))


def _unless_empty(values: list[str]) -> list[str]:
    return values if any(values) else []
