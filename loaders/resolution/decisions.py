"""A user's decisions on duplicates, and which of today's records each is about.

A decision keeps copies of its records. It names no file and no node, so it holds wherever those
records come from, and again when they return after a removal.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from msgspec import Struct, structs
from rapidfuzz.distance import OSA

from ..records import Record
from ..storage.keys import doi_of, first_author, fold, name_of, number_key, surname
from ..storage.pages import keys_of
from .entries import Entries
from .likeness.agreement import Facts
from .likeness.titles import TitleMatch, compare_titles, mark_different_works
from .same_paper import Verdict, clearly_differ, compare

MOST_CORRECTIONS = 2
"""In how many fields a record with the same title may have changed since a decision."""
MOST_TYPOS = 2


class Decision(Struct):
    """The records of each side are one paper. `joined` says whether the two sides are."""

    joined: bool
    left: list[Record]
    right: list[Record]


def copy_for_decision(record: Record) -> Record:
    """Without the long lists, which play no part in recognising it."""
    return structs.replace(record, references=[], cites=[], words=[])


def with_corrections(decision: Decision, corrected: Callable[[str], Record | None]) -> Decision:
    """The decision with the new version of each record too. `corrected` gives it by the old name.

    The old version stays, in case the user goes back to the earlier file.
    """

    def extended(side: list[Record]) -> list[Record]:
        new = [copy_for_decision(r) for copy in side if (r := corrected(name_of(copy)))]
        return side + [copy for copy in new if copy not in side]

    return Decision(decision.joined, extended(decision.left), extended(decision.right))


def locate(decisions: Sequence[Decision], entries: Entries) -> list[tuple[set[int], set[int]]]:
    """The entries on the two sides of each decision.

    A record that is no longer there is replaced by its corrected version, or by another export's
    record of the same paper.
    """
    copies = [copy for decision in decisions for copy in (*decision.left, *decision.right)]
    keys = keys_of(copies)
    named = [
        entry if entry is not None and _is_still(copy, entries.facts(entry)) else None
        for copy, entry in zip(copies, entries.named(keys["name"]), strict=True)
    ]
    lost = [place for place, entry in enumerate(named) if entry is None]
    similar = dict(zip(lost, _similar_entries(keys[lost], entries), strict=True))
    places = iter(range(len(copies)))

    def side(own: list[Record], other: list[Record]) -> tuple[set[int], set[int]]:
        exact, successors = set(), set()
        for copy, place in zip(own, places, strict=False):
            if (entry := named[place]) is not None:
                exact.add(entry)
            else:
                successors |= _successors(copy, other, similar[place], entries)
        return exact, successors

    located = []
    for decision in decisions:
        left, new_left = side(decision.left, decision.right)
        right, new_right = side(decision.right, decision.left)
        located.append(
            (left | (new_left - right - new_right), right | (new_right - left - new_left))
        )
    return located


def _is_still(copy: Record, namesakes: list[Facts]) -> bool:
    """A table's id, unlike a database's, can pass to another paper when rows are renumbered."""
    return not copy.id or any(
        not clearly_differ(copy, facts.record) or _is_version_of(copy, facts) for facts in namesakes
    )


def _similar_entries(keys: np.ndarray, entries: Entries) -> list[list[int]]:
    """For each row of keys, the entries that would be compared with it."""
    if not len(keys):
        return []
    numbers = entries.count + np.arange(len(keys))
    similar = defaultdict(list)
    for entry, number in entries.candidates(keys):
        if entry < entries.count <= number:
            similar[number].append(entry)
    return [similar[number] for number in numbers.tolist()]


def _successors(
    copy: Record, other_side: list[Record], similar: list[int], entries: Entries
) -> set[int]:
    """The versions that differ least from a record, and less than from the other side."""

    def distance(copies: list[Record], entry: int) -> int:
        pairs = product(copies, entries.facts(entry))
        return min(_changed_fields(record, facts.record) for record, facts in pairs)

    versions = {
        entry: distance([copy], entry)
        for entry in similar
        if any(_is_version_of(copy, facts) for facts in entries.facts(entry))
    }
    versions = {entry: n for entry, n in versions.items() if n < distance(other_side, entry)}
    return {entry for entry, n in versions.items() if n == min(versions.values())}


def _is_version_of(copy: Record, facts: Facts) -> bool:
    earlier = Facts(copy)
    if compare(earlier, facts).verdict > Verdict.UNKNOWN:
        return True
    changed = _changed_fields(copy, facts.record)
    titles = compare_titles(earlier.title, facts.title)
    typos = OSA.distance(earlier.title.key, facts.title.key, score_cutoff=MOST_TYPOS)
    retyped = typos <= MOST_TYPOS and not mark_different_works(earlier.title, facts.title)
    if titles == TitleMatch.SAME or (retyped and titles != TitleMatch.MISSING):
        corrections = changed - (fold(copy.title) != fold(facts.record.title))
        return corrections <= (MOST_CORRECTIONS if earlier.title.is_specific else 1)
    # Without pages or a DOI, another title would be another paper by the same author.
    return changed == 1 and bool(titles == TitleMatch.EXTENDED or copy.pages or earlier.doi)


def _changed_fields(a: Record, b: Record) -> int:
    def fields(record: Record) -> tuple[object, ...]:
        numbers = map(number_key, (record.volume, record.issue, record.pages))
        texts = fold(record.title), fold(record.venue), surname(first_author(record))
        return doi_of(record), record.pmid, record.year, *numbers, *texts

    return sum(x != y for x, y in zip(fields(a), fields(b), strict=True))
