"""Recognises a record that was corrected, when it has no id to know it by.

A wrong pair would lose a paper, and a missed one only leaves a duplicate. So every doubt
counts against a pair.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from rapidfuzz.distance import OSA

from ..records import Record
from ..storage.keys import first_author, fold, hash_of, number_key, surname, words_of

CROWD = 30
"""A clue that more records than this share tells nothing about any of them."""
SPECIFIC_ABSTRACT = 100
"""Characters from which an abstract tells papers apart."""
TITLE_ENDS = (2, 12)
"""A typo spares the first or the last letters of a title: so many of a short and a long one."""
SHORT_TITLE = 10
"""Below this many letters, a title may have one typo and not two."""

# "Part II", "2019" and "hepatitis B": one letter's difference here is another paper.
_NUMBERING = re.compile(r"\d+|.|[ivx]+")


@dataclass(frozen=True)
class Traits:
    """What is compared of a record. A value that it lacks is empty or 0."""

    ids: tuple[str, str, str]
    title: str
    numbering: tuple[str, ...]
    specific_abstract: bool
    facts: dict[str, str | int]

    @classmethod
    def of(cls, record: Record, *, with_ids: bool = True) -> "Traits":
        words = words_of(record.title)
        return cls(
            (record.id, record.vendor_id, record.pmid) if with_ids else ("", "", ""),
            "".join(words),
            tuple(word for word in words if _NUMBERING.fullmatch(word) and word != "a"),
            len(record.abstract) >= SPECIFIC_ABSTRACT,
            {
                "doi": record.doi,
                "year": record.year,
                "author": surname(first_author(record)),
                "venue": fold(record.venue),
                "volume": number_key(record.volume),
                "page": number_key(record.pages),
                "abstract": hash_of(record.abstract),
            },
        )

    def clues(self) -> Iterator[tuple[object, ...]]:
        """A record and its correction share at least one of these."""
        facts = self.facts
        yield "whole", self.title, facts["author"], facts["year"]
        yield "title", self.title
        for letters in TITLE_ENDS:
            yield "start", self.title[:letters]
            yield "end", self.title[-letters:]
        yield "author", facts["author"], facts["year"]
        yield "doi", facts["doi"]
        yield "abstract", facts["abstract"]


def pair_corrections(gone: Mapping[int, Traits], came: Mapping[int, Traits]) -> dict[int, int]:
    """For a record that left a file, the new record that is plainly its correction."""
    groups: dict[tuple[object, ...], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, records in enumerate((gone, came)):
        for row, traits in records.items():
            for clue in traits.clues():
                groups[clue][side].append(row)
    candidates = {
        pair
        for old_rows, new_rows in groups.values()
        if max(len(old_rows), len(new_rows)) <= CROWD
        for pair in product(old_rows, new_rows)
    }
    fits = [
        (changes, old, new)
        for old, new in candidates
        if (changes := _count_changes(gone[old], came[new])) is not None
    ]
    best_new = _only_best(fits)
    best_old = _only_best([(changes, new, old) for changes, old, new in fits])
    return {old: new for old, new in best_new.items() if best_old.get(new) == old}


def _only_best(fits: list[tuple[int, int, int]]) -> dict[int, int]:
    """For each record the partner with the fewest changes, unless two are level."""
    partners = defaultdict(list)
    for changes, row, partner in sorted(fits):
        partners[row].append((changes, partner))
    return {
        row: ranked[0][1]
        for row, ranked in partners.items()
        if len(ranked) == 1 or ranked[0][0] < ranked[1][0]
    }


def _count_changes(old: Traits, new: Traits) -> int | None:
    """How many values were corrected, or None if these may be two papers."""
    if any(before and before != after for before, after in zip(old.ids, new.ids, strict=True)):
        return None  # A record may gain an id, but does not change or lose one.
    known = [name for name, value in old.facts.items() if value and new.facts[name]]
    same = {name for name in known if old.facts[name] == new.facts[name]}
    changed = set(known) - same
    if old.title and old.title == new.title:
        same.add("title")
    elif _explains_title(old, new, same, changed):
        changed |= {"title"} if old.title else set()
    else:
        return None
    well_supported = len(changed) == 2 and len(same) >= 3 and not changed & {"doi", "venue"}
    return len(changed) if len(changed) <= 1 or well_supported else None


def _explains_title(old: Traits, new: Traits, same: set[str], changed: set[str]) -> bool:
    """Whether two different titles are a typo apart, or something else shows the same paper."""
    if old.title and not new.title:
        return False
    if "doi" in same or ("abstract" in same and (old.specific_abstract or not old.title)):
        return "author" not in changed
    if not old.title or old.numbering != new.numbering:
        return False
    # "Ascending" is two letters from "descending", so more than one needs some other agreement.
    typos = 2 if same and len(old.title) >= SHORT_TITLE else 1
    if {"author", "page"} <= same:
        typos = max(typos, len(old.title) // 15)
    return OSA.distance(old.title, new.title, score_cutoff=typos) <= typos
