"""Venues, keywords, institutions and countries: which spellings are one node, and its name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from .abbreviations import acronym_key, keyword_acronyms, venue_abbreviations, venue_initials
from .countries import country_name, country_of
from .entity import Entity, PaperFacts, commonest, make_entity
from .institutions import institution_of
from .spellings import institution_key, keyword_key, venue_key
from .thesaurus import Thesaurus

LONGEST_TERM = 500
"""Characters. Anything longer is a misread cell, and would not fit in an index."""
DROPPED_KEY = "dropped:"
"""Starts the key of a term that the thesaurus drops. It is kept, out of sight, because it still
bears on what an abbreviation means."""

PaperTerms = tuple[int, list[str], str]
"""A paper's node, its spellings of one kind, and for countries the corresponding author's."""


@dataclass(frozen=True)
class Kind:
    label: str
    written_in: Callable[[PaperFacts], list[str]]
    key: Callable[[str], str]
    abbreviations: Callable[[Mapping[str, str]], dict[str, str]] = lambda _: {}
    short_form: Callable[[str], str] = lambda _: ""
    """The block in which a spelling meets its abbreviations, if it can have any."""

    def terms(self, paper: PaperFacts) -> PaperTerms:
        spellings = [t for t in dict.fromkeys(self.written_in(paper)) if 0 < len(t) <= LONGEST_TERM]
        return paper.node, spellings, _corresponding_country(paper) if self is COUNTRY else ""

    def blocks(self, spellings: Iterable[str]) -> set[str]:
        return {block for s in spellings for block in (self.key(s), self.short_form(s)) if block}

    def thesaurus_blocks(self, thesaurus: Thesaurus) -> dict[str, set[str]]:
        """For each key that the thesaurus names, those that an entry joins it to."""
        joined = defaultdict(set)
        for entry in thesaurus.entries.items() if self is not COUNTRY else ():
            keys = set(map(self.key, entry)) - {""}
            for key in keys:
                joined[key] |= keys
        return dict(joined)


def _institutions(paper: PaperFacts) -> list[str]:
    return paper.institutions or [institution_of(address) for address in paper.addresses]


def _countries(paper: PaperFacts) -> list[str]:
    return paper.countries or [country_of(address) for address in paper.addresses]


def _corresponding_country(paper: PaperFacts) -> str:
    """That of the first corresponding author's first address."""
    addresses = paper.addresses_of(paper.corresponding[0]) if paper.corresponding else []
    return country_of(addresses[0]) if addresses else ""


VENUE = Kind("Venue", lambda paper: [paper.venue], venue_key, venue_abbreviations, venue_initials)
KEYWORD = Kind("Keyword", lambda paper: paper.keywords, keyword_key, keyword_acronyms, acronym_key)
INSTITUTION = Kind("Institution", _institutions, institution_key)
COUNTRY = Kind("Country", _countries, str)
KINDS = (VENUE, KEYWORD, INSTITUTION, COUNTRY)


class Vocabulary:
    """Spellings of one kind, grouped. `uses` counts the papers of each.

    It must hold every spelling of the corpus that shares a block with one of them.
    """

    def __init__(self, kind: Kind, uses: Mapping[str, int], thesaurus: Thesaurus) -> None:
        self._kind, self._uses = kind, uses
        self.key_of = {spelling: key for spelling in uses if (key := kind.key(spelling))}
        """The node of each spelling. One that has no letters is left out."""
        full = kind.abbreviations(self.key_of)
        rules = thesaurus.rules(lambda text: full.get(key := kind.key(text), key))
        rules = {} if kind is COUNTRY else rules
        self._chosen = {rule.key: rule.text for rule in rules.values()}
        self._moved: set[str] = set()
        """The spellings whose node has a key other than their own."""
        for spelling, own in self.key_of.items():
            key = full.get(own, own)
            if key in rules:
                key = rules[key].key or DROPPED_KEY + key
            if key != own:
                self.key_of[spelling] = key
                self._moved.add(spelling)

    def entities(self, *, dropped: bool = False) -> Iterator[Entity]:
        """The nodes that are shown, or else those that are dropped."""
        key_of, kind = self.key_of, self._kind
        chosen = [text for text, key in key_of.items() if key.startswith(DROPPED_KEY) == dropped]
        chosen.sort(key=key_of.__getitem__)
        for key, spellings in groupby(chosen, key_of.__getitem__):
            own = {text: self._uses[text] for text in spellings}
            entity = make_entity(key, own, self._name(key, own))
            blocks = {*map(kind.short_form, own), *map(kind.key, self._moved.intersection(own))}
            if blocks := blocks - {"", key}:
                entity["blocks"] = sorted(blocks)
            if dropped:
                entity["dropped_from"] = kind.label
            if kind is COUNTRY:
                entity["code"] = key
            yield entity

    def links(
        self, papers: Iterable[PaperTerms], nodes: Mapping[str, int]
    ) -> Iterator[tuple[int, int, dict[str, Any]]]:
        """One from each paper to each of these nodes that it names, with its spellings of it."""
        for paper, spellings, home in papers:
            written: dict[str, list[str]] = {}
            for spelling in spellings:
                if (key := self.key_of.get(spelling, "")) in nodes:
                    written.setdefault(key, []).append(spelling)
            for key, texts in written.items():
                facts: dict[str, Any] = {"written": texts}
                if self._kind is COUNTRY:
                    facts["corresponding"] = key == home
                yield paper, nodes[key], facts

    def _name(self, key: str, own: Mapping[str, int]) -> str:
        if self._kind is COUNTRY:
            return country_name(key)
        if key not in self._chosen:
            return commonest(own, own)
        # Thesaurus files are often all in lower case, so the papers' own spelling is better.
        chosen, plain = self._chosen[key], self._kind.key
        as_chosen = [text for text in own if plain(text) == plain(chosen)]
        return commonest(as_chosen, own) if as_chosen else chosen
