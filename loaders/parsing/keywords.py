"""Tells the authors' keywords from a database's index terms, where a file has one list for both."""

from itertools import pairwise

from .values import as_list

MOST_OWN_KEYWORDS = 10

# Indexers of MEDLINE and Embase add these to most papers. No author would choose one of the
# first set, or two of the second.
_SURE_SIGNS = frozenset(
    ("humans", "nonhuman", "middle aged", "priority journal", "controlled study")
)
_WEAK_SIGNS = frozenset(
    ("human", "animals", "male", "female", "adult", "aged", "article", "review")
)


def keyword_cells(words: list[str], database: str = "") -> dict[str, str]:
    """The cells `keywords` and `index_terms`. A mixture that cannot be parted is index terms."""
    own = len(words)
    if database == "Web of Science":  # Keywords Plus come last, in capitals.
        while own and words[own - 1].isupper():
            own -= 1
    elif database == "Scopus":  # The authors' keywords come first. Each list is alphabetical.
        steps = enumerate(pairwise(map(str.casefold, words)), 1)
        own = next((place for place, (before, word) in steps if word <= before), own)
        own = 0 if own > MOST_OWN_KEYWORDS else own
    if _from_indexers(words[:own]):
        own = 0
    added = words[own:] if database else map(subject_heading, words[own:])
    return {"keywords": as_list(words[:own]), "index_terms": as_list(added)}


def subject_heading(text: str) -> str:
    """A MeSH or Emtree heading without its qualifiers and marks: "*Bees/physiology" is "Bees"."""
    return text.partition("/")[0].partition(" [")[0].strip("* ")


def _from_indexers(words: list[str]) -> bool:
    """A star marks a major heading."""
    lower = set(map(str.lower, words))
    starred = any(word.startswith("*") or "/*" in word for word in words)
    return starred or bool(lower & _SURE_SIGNS) or len(lower & _WEAK_SIGNS) > 1
