"""Finds the full name that an abbreviation stands for, among the names in one corpus.

Each function maps the key of a short form to the key of its full form. A short form that fits
two full forms is left out.
"""

from collections import defaultdict
from collections.abc import Mapping

from ..storage.keys import words_of
from .spellings import SMALL_WORDS, keyword_key, split_acronym, venue_words

# Past this many venues with the same initials, comparing all pairs would be slow.
MOST_WITH_SAME_INITIALS = 500


def acronym_key(keyword: str) -> str:
    """The key of "CMR" for "capture-mark-recapture (CMR)". Empty if it has no acronym."""
    acronym = split_acronym(keyword)[1]
    return acronym and keyword_key(acronym)


def venue_initials(venue: str) -> str:
    """What a title shares with its abbreviations, such as "j.w.m". Empty for one word."""
    words = _main_words(venue)
    return ".".join(word[0] for word in words) if len(words) > 1 else ""


def keyword_acronyms(keys: Mapping[str, str]) -> dict[str, str]:
    """A keyword such as "capture-mark-recapture (CMR)" says what "CMR" means.

    `keys` has the key of each spelling.
    """
    meanings: dict[str, set[str]] = defaultdict(set)
    for spelling, key in keys.items():
        if short := acronym_key(spelling):
            meanings[short].add(key)
    # "cat" is a word, whatever "CAT" stands for.
    shorts = {spelling: key for spelling, key in keys.items() if key in meanings}
    words = {key for spelling, key in shorts.items() if spelling.islower()}
    capitals = {key for spelling, key in shorts.items() if spelling[:2].isupper()}
    return {
        short: min(full)
        for short, full in meanings.items()
        if len(full) == 1 and short in capitals and short not in words
    }


def venue_abbreviations(keys: Mapping[str, str]) -> dict[str, str]:
    """Each word of an abbreviation, as in "J Wildl Manage", starts the word of the full title."""
    by_initials: dict[str, dict[str, list[str]]] = defaultdict(dict)
    spelled_out = set()
    for spelling in sorted(keys):
        if initials := venue_initials(spelling):
            by_initials[initials][keys[spelling]] = _main_words(spelling)
        if _is_spelled_out(spelling):
            spelled_out.add(keys[spelling])
    found = {}
    for venues in by_initials.values():
        if len(venues) <= MOST_WITH_SAME_INITIALS:
            for key in venues.keys() - spelled_out:
                if len(fullest := _fullest(venues[key], venues)) == 1:
                    found[key] = fullest[0]
    return found


def _main_words(venue: str) -> list[str]:
    return [word for word in venue_words(venue) if word != "and"]


def _is_spelled_out(venue: str) -> bool:
    """Abbreviated titles drop their small words, and shorten "Journal"."""
    words = set(words_of(venue))
    return "." not in venue and "j" not in words and bool(words & {"journal", *SMALL_WORDS})


def _fullest(short: list[str], venues: Mapping[str, list[str]]) -> list[str]:
    """The keys of the titles that this one abbreviates, less those that are abbreviations too."""
    longer = {key: words for key, words in venues.items() if _abbreviates(short, words)}
    return [key for key in longer if not any(_abbreviates(longer[key], w) for w in longer.values())]


def _abbreviates(short: list[str], full: list[str]) -> bool:
    # A last single letter names a series: Physical Review A is not Physical Review Applied.
    series = len(short[-1]) == 1 and short[-1] not in ("j", full[-1])
    return short != full and not series and all(map(str.startswith, full, short))
