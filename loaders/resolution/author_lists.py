"""One author list for a paper, from those of its records, with each author's details in place."""

from collections.abc import Iterator, Sequence

from ..parsing.authorship import Author, Byline, authors_of, likeness, set_authors
from ..parsing.names import split_name
from ..records import Record, leading

_ID_ORDER = ("scopus", "openalex", "wos")
"""Whose id an author keeps. Scopus has one for everyone; Web of Science, for few."""


def merge_authors(ranked: Sequence[Record], merged: Record) -> None:
    """Give `merged` the longest list, completed from the other records. The best comes first.

    Two databases spell one address differently, so the addresses all come from one record.
    """
    named = leading([record for record in ranked if record.authors]) or ranked
    longest = max(named, key=lambda record: (len(record.authors), len(str(record.authors))))
    addressed = leading([record for record in ranked if record.addresses]) or ranked
    located = max(addressed, key=lambda r: (bool(r.author_addresses), len(r.addresses)))
    corresponded = next((r for r in (located, *ranked) if r.corresponding), None)
    authors = [Author(name) for name in longest.authors]
    for record in ranked:
        for author, other in _same_people(authors, longest.authors, authors_of(record)):
            if record.list_only == longest.list_only:
                author.name = max(author.name, other.name, key=_fullness)
            author.orcid = author.orcid or other.orcid
            author.id = min(author.id, other.id, key=_id_rank)
            if record is located:
                author.addresses = other.addresses
            if record is corresponded:
                author.corresponding = other.corresponding
    set_authors(merged, authors, located.addresses)


def _same_people(
    authors: list[Author], names: list[str], others: list[Author]
) -> Iterator[tuple[Author, Author]]:
    """Pairs each of `others` with one of `authors`, whose first spellings are `names`.

    Lists of one length pair by position, which also keeps apart two authors called "Wang, Y".
    """
    byline = Byline(authors)
    for place, other in enumerate(others):
        if len(others) == len(authors) and (
            other.name == names[place] or likeness(other.name, names[place])
        ):
            yield authors[place], other
        elif author := byline.find(other.name):
            yield author, other


def _fullness(name: str) -> tuple[int, ...]:
    """Prefers full given names, then small letters, then a comma after the surname."""
    given = split_name(name).given
    spelled_out = sum(len(word) for word in given.split() if not word.endswith("."))
    return spelled_out > 0, not name.isupper(), "," in name, spelled_out, not name.isascii()


def _id_rank(id_: str) -> int:
    database = id_.partition(":")[0]
    return _ID_ORDER.index(database) if database in _ID_ORDER else len(_ID_ORDER)
