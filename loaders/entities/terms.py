"""Venues, keywords, institutions and countries: which spellings are one node, and its name."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from .abbreviations import keyword_acronyms, venue_abbreviations
from .countries import country_name, country_of
from .entity import Entity, Link, PaperFacts, commonest, make_entity
from .institutions import institution_of
from .spellings import institution_key, keyword_key, venue_key
from .thesaurus import Thesaurus

LONGEST_TERM = 500
"""Characters. Anything longer is a misread cell, and would not fit in an index."""


@dataclass(frozen=True)
class Kind:
    label: str
    written_in: Callable[[PaperFacts], list[str]]
    key: Callable[[str], str]
    abbreviations: Callable[[Mapping[str, str]], dict[str, str]] = lambda _: {}

    def spellings(self, paper: PaperFacts) -> list[str]:
        return [t for t in dict.fromkeys(self.written_in(paper)) if 0 < len(t) <= LONGEST_TERM]


def _institutions(paper: PaperFacts) -> list[str]:
    return paper.institutions or [institution_of(address) for address in paper.addresses]


def _countries(paper: PaperFacts) -> list[str]:
    return paper.countries or [country_of(address) for address in paper.addresses]


def _corresponding_country(paper: PaperFacts) -> str:
    """That of the first corresponding author's first address."""
    addresses = paper.addresses_of(paper.corresponding[0]) if paper.corresponding else []
    return country_of(addresses[0]) if addresses else ""


VENUE = Kind("Venue", lambda paper: [paper.venue], venue_key, venue_abbreviations)
KEYWORD = Kind("Keyword", lambda paper: paper.keywords, keyword_key, keyword_acronyms)
INSTITUTION = Kind("Institution", _institutions, institution_key)
COUNTRY = Kind("Country", _countries, str)
KINDS = (VENUE, KEYWORD, INSTITUTION, COUNTRY)


class Vocabulary:
    """All the spellings of one kind in a corpus, grouped. `uses` counts the papers of each."""

    def __init__(self, kind: Kind, uses: Mapping[str, int], thesaurus: Thesaurus) -> None:
        self.kind = kind
        plain = {spelling: kind.key(spelling) for spelling in uses}
        full = kind.abbreviations(plain)
        rules = thesaurus.rules(lambda text: full.get(key := kind.key(text), key))
        rules = {} if kind is COUNTRY else rules
        self.key_of: dict[str, str] = {}
        """The node of each spelling. One that is dropped, or has no letters, is left out."""
        members: dict[str, dict[str, int]] = defaultdict(dict)
        for spelling, key in plain.items():
            key = full.get(key, key)
            if key := rules[key].key if key in rules else key:
                self.key_of[spelling] = key
                members[key][spelling] = uses[spelling]
        chosen = {rule.key: rule.text for rule in rules.values()}

        def name(key: str, own: dict[str, int]) -> str:
            if key not in chosen:
                return commonest(own, own)
            # Thesaurus files are often all in lower case, so the papers' own spelling is better.
            as_chosen = [text for text in own if plain[text] == kind.key(chosen[key])]
            return commonest(as_chosen, own) if as_chosen else chosen[key]

        self.entities: dict[str, Entity] = {
            key: make_entity(key, own, name(key, own)) for key, own in members.items()
        }
        if kind is COUNTRY:
            for code, country in self.entities.items():
                country["code"], country["name"] = code, country_name(code)

    def links(self, paper: PaperFacts) -> list[Link]:
        """One link to each node, with the spellings that the paper has for it."""
        written: dict[str, list[str]] = defaultdict(list)
        for spelling in self.kind.spellings(paper):
            if key := self.key_of.get(spelling):
                written[key].append(spelling)
        links: list[Link] = [(key, {"written": texts}) for key, texts in written.items()]
        if self.kind is COUNTRY:
            home = _corresponding_country(paper)
            return [(code, facts | {"corresponding": code == home}) for code, facts in links]
        return links
