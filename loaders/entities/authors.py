"""From papers' author lists to Author nodes: the mentions that go in, the nodes that come out."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

from .entity import Entity, PaperFacts, commonest, make_entity
from .institutions import institution_of
from .people import (
    COAUTHOR,
    COMMON_COAUTHOR,
    INSTITUTION,
    SUBJECT,
    Clue,
    Mention,
    Person,
    find_people,
    make_clue,
)
from .person_names import PersonName, person_name
from .spellings import institution_key, keyword_key, venue_key
from .terms import LONGEST_TERM
from .thesaurus import Replacement, Thesaurus

# A longer author list says little about who knows whom, and its pairs would fill the memory.
MOST_COAUTHORS = 30
NOBODY = ("anonymous", "anon", "noauthornameavailable", "unknown", "etal")

Authorship = tuple[int, int, bool]
"""A paper's node, an author's position in its list from 1, and whether they correspond for it."""


class Authors:
    """Reads mentions under the user's thesaurus, and groups them into nodes."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._entries = thesaurus.entries
        self._rules = thesaurus.rules(lambda text: _label_key(_read_label(text)))
        # A replacement's own mentions must meet those that become it.
        self._targets = {rule.key: rule for rule in self._rules.values() if rule.key}

    def mentions(self, paper: PaperFacts, blocks: Container[str] | None = None) -> list[Mention]:
        """One for each author who gets a node, or only for those in these name blocks."""
        named = [(at, *found) for at, text in enumerate(paper.authors) if (found := _read(text))]
        # A co-author whom the thesaurus drops still counts, so that it changes nobody else.
        shared = {as_coauthor for _, _, _, as_coauthor in named[:MOST_COAUTHORS]}
        shared.update(map(_keyword_clue, paper.keywords + paper.index_terms))
        if paper.venue:
            shared.add(make_clue(SUBJECT, f"venue:{venue_key(paper.venue)}"))
        only_address = paper.addresses if len(paper.addresses) == 1 else []
        mentions = []
        for place, name, block, as_coauthor in named:
            if blocks is not None and block not in blocks:
                continue
            if (rule := self._rule(name)) and not rule.key:
                continue
            places = set(map(_institution_clue, paper.addresses_of(place) or only_address))
            mentions.append(
                Mention(
                    paper=paper.id,
                    node=paper.node,
                    position=place,
                    is_corresponding=place in paper.corresponding,
                    written=paper.authors[place],
                    name=name,
                    block=block,
                    ids=_ids(paper, place, rule),
                    clues=[*shared - {as_coauthor}, *filter(None, places)],
                )
            )
        return mentions

    def thesaurus_blocks(self) -> set[str]:
        """The blocks of every author whom the thesaurus may concern."""
        texts = [text for entry in self._entries.items() for text in entry if text]
        return {_read_label(text).block for text in texts} | {
            f"thesaurus:{k}" for k in self._targets
        }

    def may_bring_back(self, former: "Authors") -> bool:
        """Whether someone whom the former thesaurus dropped may now get a node."""
        labels = [_read_label(text) for text in (*former._entries, *self._entries)]
        rules = [(name.block, _label_key(name)) for name in labels]
        dropped = {block for block, key in rules if (r := former._rules.get(key)) and not r.key}
        return any(
            block in dropped and former._rules.get(key) != self._rules.get(key)
            for block, key in rules
        )

    def resolve(self, mentions: Iterable[Mention]) -> Iterator[tuple[Entity, list[Mention]]]:
        """Each person, with their mentions. All that share a block or an id must come together."""
        people = find_people(mentions)
        people.sort(key=_prominence)
        namesakes: dict[str, int] = {}
        for person in people:
            uses = Counter([mention.written for mention in person.mentions])
            names = {mention.written: mention.name for mention in person.mentions}
            # The commonest, of those with a given name in full if there are any.
            usual = commonest([text for text in uses if names[text].is_full] or uses, uses)
            key = names[usual].key
            namesakes[key] = number = namesakes.get(key, 0) + 1
            entity = make_entity(key if number == 1 else f"{key} #{number}", uses, usual)
            ids = [id_ for mention in person.mentions for id_ in mention.ids]
            entity["blocks"] = sorted({*(mention.block for mention in person.mentions), *ids})
            if chosen := [id_ for id_ in ids if id_.startswith("thesaurus:")]:
                target = self._targets[min(chosen).removeprefix("thesaurus:")]
                shown = [text for text in uses if _label_key(names[text]) == target.key]
                entity["name"] = commonest(shown, uses) if shown else target.text
            if person.orcids:
                entity["orcid"] = commonest(person.orcids, Counter(ids)).removeprefix("orcid:")
            yield entity, person.mentions

    def _rule(self, name: PersonName) -> Replacement | None:
        """A label with initials, such as "gimenez, o", also covers the name written in full."""
        if not self._rules:
            return None
        short = PersonName(name.surname, tuple(given[0] for given in name.given))
        key = _label_key(name)
        return self._rules.get(key) or self._rules.get(_label_key(short)) or self._targets.get(key)


def authorships(mentions: Iterable[Mention]) -> list[Authorship]:
    """One person's links. A paper that lists them twice gets one."""
    links: dict[int, Authorship] = {}
    for m in mentions:
        _, first, corresponds = links.get(m.node, (0, m.position + 1, False))
        links[m.node] = m.node, min(first, m.position + 1), corresponds or m.is_corresponding
    return list(links.values())


def _prominence(person: Person) -> tuple[int, tuple[str, int]]:
    """Of namesakes, the one with the most papers gets the plain key."""
    return -len(person.papers), min([(m.paper, m.position) for m in person.mentions])


def _ids(paper: PaperFacts, place: int, rule: Replacement | None) -> tuple[str, ...]:
    ids = [f"thesaurus:{rule.key}"] if rule else []
    if paper.author_orcids and (orcid := paper.author_orcids[place]):
        ids.append(f"orcid:{orcid}")
    if paper.author_ids and 0 < len(paper.author_ids[place]) <= LONGEST_TERM:
        ids.append(paper.author_ids[place])
    return tuple(ids)


def _read_label(text: str) -> PersonName:
    """VOSviewer writes names in lower case, where "royle ja" would not show its initials."""
    return person_name(text.upper() if text.islower() else text)


def _label_key(name: PersonName) -> str:
    """Without capitals, "wang, yu" may be a name or two initials, so both have one key."""
    return f"{''.join(name.surname)} {''.join(name.given)}".strip()


@lru_cache(maxsize=2**15)
def _read(written: str) -> tuple[PersonName, str, Clue] | None:
    """The name, its block, and the clue that it is to a co-author. None if it names nobody."""
    if len(written) > LONGEST_TERM:
        return None
    name = person_name(written)
    if not name.surname or "".join(name.given + name.surname) in NOBODY:
        return None
    short = PersonName(name.surname, (name.given[0][0],) if name.given else ())
    kind = COAUTHOR if short.is_distinctive else COMMON_COAUTHOR
    return name, name.block, make_clue(kind, short.key)


@lru_cache(maxsize=2**15)
def _keyword_clue(keyword: str) -> Clue:
    return make_clue(SUBJECT, keyword_key(keyword))


@lru_cache(maxsize=2**14)
def _institution_clue(address: str) -> Clue | None:
    key = institution_key(institution_of(address))
    return make_clue(INSTITUTION, key) if key else None
