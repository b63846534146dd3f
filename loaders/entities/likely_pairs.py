"""Names that look like one thing but were not joined, for the user to decide on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from ..storage.keys import words_of
from .entity import Entity
from .person_names import can_be_one, differ_by_a_slip, person_name
from .spellings import SMALL_WORDS, singular

ALIKE = 0.9
"""The share of their letters that two spellings must have in common."""


def likely_terms(terms: Sequence[Entity]) -> set[tuple[int, int]]:
    """The places of terms that differ by a slip, by word order, or as an acronym from its words."""
    words = [[w for w in words_of(term["name"]) if w not in SMALL_WORDS] for term in terms]
    in_order = [" ".join(sorted(map(singular, own))) for own in words]
    alike = cdist(in_order, in_order, scorer=Indel.normalized_similarity, score_cutoff=ALIKE)
    numbers = [[word for word in own if len(word) == 1 or word.isdigit()] for own in words]
    # "Type 1 diabetes" and "Physical Review A" are not slips for their neighbours.
    pairs = {(a, b) for a, b in np.argwhere(np.triu(alike, 1)).tolist() if numbers[a] == numbers[b]}
    acronyms = {t["name"].lower(): place for place, t in enumerate(terms) if t["name"].isupper()}
    for place, own in enumerate(words):
        initials = "".join(word[0] for word in own)
        if len(initials) > 2 and initials in acronyms:
            pairs.add((min(place, acronyms[initials]), max(place, acronyms[initials])))
    return pairs


def likely_people(authors: Sequence[Entity]) -> Iterator[tuple[int, int]]:
    """The places of authors whose names can be one person's, or differ by a slip."""
    names = [person_name(author["name"]) for author in authors]
    blocks: dict[str, list[int]] = defaultdict(list)
    for place, name in enumerate(names):
        blocks[name.block].append(place)
    for a, b in (pair for block in blocks.values() for pair in combinations(block, 2)):
        slip = differ_by_a_slip(names[a], names[b])
        two_orcids = "orcid" in authors[a] and "orcid" in authors[b]
        if not two_orcids and (slip or can_be_one(names[a], names[b])):
            yield a, b
