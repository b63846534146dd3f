"""From papers' author lists to Author nodes: the mentions that go in, the nodes that come out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from .entity import Entity, Link, PaperFacts, commonest, make_entity
from .institutions import institution_of
from .people import Clue, Mention, Person, find_people
from .person_names import PersonName, person_name
from .spellings import institution_key, keyword_key, venue_key
from .terms import LONGEST_TERM
from .thesaurus import Replacement, Thesaurus

# A longer author list says little about who knows whom, and its pairs would fill the memory.
MOST_COAUTHORS = 30
NOBODY = ("anonymous", "anon", "noauthornameavailable", "unknown", "etal")


class Authors:
    """Reads mentions under the user's thesaurus, and groups them into nodes."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._entries = thesaurus.entries
        self._rules = thesaurus.rules(lambda text: _label_key(_read_label(text)))
        # A replacement's own mentions must meet those that become it.
        self._targets = {rule.key: rule for rule in self._rules.values() if rule.key}

    def blocks(self, paper: PaperFacts) -> Iterator[str]:
        for _, name, ids in self._named(paper):
            yield from (name.block, *ids)

    def shards(
        self, papers: Iterable[PaperFacts], blocks: Collection[str], size: int
    ) -> dict[str, int]:
        """Deals these name blocks into shards of about `size` mentions, and gives each one's shard.

        Blocks that share an id stay together, so each shard can be resolved on its own.
        """
        mentions, joined_to = Counter[str](), dict[str, str]()

        def leader(block: str) -> str:
            while block in joined_to:
                block = joined_to[block]
            return block

        for paper in papers:
            for _, name, ids in self._named(paper):
                if name.block in blocks:
                    mentions[name.block] += 1
                    for id_ in ids:
                        if (other := leader(id_)) != (own := leader(name.block)):
                            joined_to[other] = own
        totals = Counter[str]()
        for block, number in mentions.items():
            totals[leader(block)] += number
        shard_of = dict(zip(totals, (n // size for n in accumulate(totals.values())), strict=True))
        return {block: shard_of[leader(block)] for block in mentions}

    def thesaurus_blocks(self) -> set[str]:
        """The blocks of every author whom the thesaurus may concern."""
        texts = [text for entry in self._entries.items() for text in entry if text]
        return {_read_label(text).block for text in texts} | {
            f"thesaurus:{k}" for k in self._targets
        }

    def resolve(
        self, papers: Iterable[PaperFacts], blocks: Collection[str]
    ) -> tuple[dict[str, Entity], dict[tuple[str, int], str]]:
        """The people in these blocks by key, and the key for each paper's id and author's place.

        `papers` must hold every mention in the blocks.
        """
        people = find_people(m for paper in papers for m in self._mentions(paper, blocks))
        people.sort(key=lambda person: (-len(person.papers), min(m[:2] for m in person.mentions)))
        entities: dict[str, Entity] = {}
        key_of: dict[tuple[str, int], str] = {}
        namesakes = Counter[str]()
        for person in people:
            key = person_name(_usual_spelling(person)).key
            namesakes[key] += 1
            key += f" #{namesakes[key]}" if namesakes[key] > 1 else ""
            entities[key] = self._entity(key, person)
            key_of |= {(m.paper, m.position): key for m in person.mentions}
        return entities, key_of

    def _rule(self, name: PersonName) -> Replacement | None:
        """A label with initials, such as "gimenez, o", also covers the name written in full."""
        if not self._rules:
            return None
        short = PersonName(name.surname, tuple(given[0] for given in name.given))
        key = _label_key(name)
        return self._rules.get(key) or self._rules.get(_label_key(short)) or self._targets.get(key)

    def _named(self, paper: PaperFacts) -> Iterator[tuple[int, PersonName, tuple[str, ...]]]:
        """The place, name and ids of each author who gets a node."""
        for place, written in enumerate(paper.authors):
            name = person_name(written)
            rule = self._rule(name)
            if not name.surname or "".join(name.given + name.surname) in NOBODY:
                continue
            if len(written) > LONGEST_TERM or (rule and not rule.key):
                continue
            ids = (
                rule and f"thesaurus:{rule.key}",
                paper.author_orcids and (orcid := paper.author_orcids[place]) and f"orcid:{orcid}",
                paper.author_ids and paper.author_ids[place],
            )
            yield place, name, tuple(id_ for id_ in ids if id_ and isinstance(id_, str))

    def _mentions(self, paper: PaperFacts, blocks: Collection[str]) -> Iterator[Mention]:
        named = list(self._named(paper))
        subject = {("keyword", keyword_key(term)) for term in paper.keywords + paper.index_terms}
        subject |= {("venue", venue_key(paper.venue))} if paper.venue else set()
        coauthors = [_coauthor(name) for _, name, _ in named[:MOST_COAUTHORS]]
        shared = frozenset([*subject, *coauthors])
        only_address = paper.addresses if len(paper.addresses) == 1 else []
        for place, name, ids in named:
            if name.block in blocks:
                addresses = paper.addresses_of(place) or only_address
                places = (institution_key(institution_of(address)) for address in addresses)
                clues = shared - {_coauthor(name)} | {("institution", p) for p in places if p}
                yield Mention(paper.id, place, paper.authors[place], name, ids, clues)

    def _entity(self, key: str, person: Person) -> Entity:
        uses = Counter(mention.written for mention in person.mentions)
        ids = Counter(id_ for mention in person.mentions for id_ in mention.ids)
        if chosen := min((id_ for id_ in ids if id_.startswith("thesaurus:")), default=""):
            target = self._targets[chosen.removeprefix("thesaurus:")]
            shown = [text for text in uses if _label_key(person_name(text)) == target.key]
            name = commonest(shown, uses) if shown else target.text
        else:
            name = _usual_spelling(person)
        entity = make_entity(key, uses, name)
        entity["blocks"] = sorted({*(name.block for name in person.names), *ids})
        if person.orcids:
            entity["orcid"] = commonest(person.orcids, ids).removeprefix("orcid:")
        return entity


def resolve_shard(
    shard: tuple[list[PaperFacts], set[str]], thesaurus: Thesaurus
) -> tuple[dict[str, Entity], dict[tuple[str, int], str]]:
    """`Authors.resolve` of some papers and blocks, in a form that another process can run."""
    return Authors(thesaurus).resolve(*shard)


def author_links(paper: PaperFacts, keys: dict[int, str]) -> list[Link]:
    """`keys` has the node of each place in the author list. A node is linked once a paper."""
    places: dict[str, list[int]] = defaultdict(list)
    for place in sorted(keys):
        places[keys[place]].append(place)
    return [
        (key, {"position": own[0] + 1, "corresponding": any(p in paper.corresponding for p in own)})
        for key, own in places.items()
    ]


def _usual_spelling(person: Person) -> str:
    """The commonest, of those with a given name in full if there are any."""
    uses = Counter(mention.written for mention in person.mentions)
    return commonest([text for text in uses if person_name(text).is_full] or uses, uses)


def _read_label(text: str) -> PersonName:
    """VOSviewer writes names in lower case, where "royle ja" would not show its initials."""
    return person_name(text.upper() if text.islower() else text)


def _label_key(name: PersonName) -> str:
    """Without capitals, "wang, yu" may be a name or two initials, so both have one key."""
    return f"{''.join(name.surname)} {''.join(name.given)}".strip()


@lru_cache(maxsize=2**17)
def _coauthor(name: PersonName) -> Clue:
    short = PersonName(name.surname, tuple(given[0] for given in name.given[:1]))
    return "coauthor" if short.is_distinctive else "common coauthor", short.key
