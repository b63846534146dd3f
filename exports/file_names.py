"""Tells from a file's name what it is to hold. A name that says one thing never gets another."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from ..core.advice import option
from ..core.errors import CiteloomError

Endings = Mapping[str, Collection[str]]
"""For each content, its endings. A name that says nothing means the first that has its ending."""

# Other words for a content, without spaces and hyphens. A word may stand for several.
SYNONYMS = {
    "memberships": "membership",
    "bibliography": "references reading",
    "methods": "method",
    "wos": "webofscience savedrecs corpus records",
    "authors": "author",
    "coauthors": "coauthor coauthorship authors author collaboration",
    "keywords": "keyword cooccurrence coword",
    "countries": "country",
    "venues": "venue journals sources",
    "institutions": "institution affiliations organisations organizations",
    "cocitation": "cocitations references",
    "papers": "mostcited",
    "topics": "growth impact",
    "bursts": "burst",
    "flow": "prisma",
}
# These words name a content only if no other word does: "keywords-network.json" is of keywords.
GENERAL = {
    "network": ["network"],
    "citations": ["network"],
    "map": ["map", "network", "memberships", "report"],
    "clusters": ["clusters", "map", "network", "bibliography", "report"],
    "topics": ["clusters", "map", "network", "bibliography", "report"],
    "papers": ["memberships", "map", "network", "bibliography", "wos", "report"],
}


def ending_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def content_of(path: Path, what: str | None, endings: Endings) -> str:
    """`what` is the user's own choice, which the name does not overrule."""
    if what is not None and what not in endings:
        raise CiteloomError(f"{option('what')} is {what!r}; choose from {', '.join(endings)}.")
    meanings = [[what]] if what else _meanings(path.stem, endings)
    chosen = dict.fromkeys(_first_fitting(path, names, endings) for names in meanings)
    if len(chosen) > 1:
        raise CiteloomError(
            f"{path.name!r} could mean {' or '.join(chosen)}. Say which with {option('what')}."
        )
    return next(iter(chosen))


def _meanings(stem: str, endings: Endings) -> list[list[str]]:
    """For each word of the name that says something, the contents that it may stand for."""
    contents_of: dict[str, list[str]] = {}
    for content in endings:
        for word in (content.replace("_", ""), *SYNONYMS.get(content, "").split()):
            contents_of.setdefault(word, []).append(content)
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", stem).lower())
    meanings = []
    while words:
        # Longest first, so that "co-authors" is not "authors".
        for length in (3, 2, 1):
            if (word := "".join(words[:length])) in contents_of and word not in GENERAL:
                meanings.append(contents_of[word])
                break
        del words[:length]
    general = [contents for word, contents in GENERAL.items() if word in stem.lower()]
    return meanings or general[:1] or [list(endings)]


def _first_fitting(path: Path, contents: list[str], endings: Endings) -> str:
    for content in contents:
        if ending_of(path) in endings[content]:
            return content
    subject = "" if len(contents) == len(endings) else f"{contents[0]} "
    offered = endings[contents[0]] if subject else [e for each in endings.values() for e in each]
    listed = ", ".join(f".{ending}" for ending in dict.fromkeys(offered))
    other = f" For something else, change the name or give {option('what')}." if subject else ""
    raise CiteloomError(
        f"Cannot export {subject}to {path.name!r}. End the name with one of {listed}.{other}"
    )
