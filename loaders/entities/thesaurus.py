"""The user's own synonyms, in VOSviewer's form: a label, and what to replace it by."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Replacement(NamedTuple):
    """Both are empty for a label that is to be dropped."""

    key: str
    text: str


class Thesaurus:
    """It applies alike to authors, venues, institutions and keywords."""

    def __init__(self, entries: Mapping[str, str] | None = None) -> None:
        self.entries = dict(entries or {})
        """Each label with its replacement, which is empty if the label is dropped."""

    def rules(self, key_of: Callable[[str], str]) -> dict[str, Replacement]:
        """For each label's key, its last replacement: if A becomes B and B becomes C, A is C.

        Labels that replace each other in a circle all become the first of them in the alphabet.
        """
        steps = {
            key_of(label): Replacement(key_of(text) if text else "", text)
            for label, text in self.entries.items()
        }
        steps.pop("", None)

        def last(step: Replacement) -> Replacement:
            path = [step]
            while following := steps.get(path[-1].key):
                if following in path:
                    return min(path[path.index(following) :])
                path.append(following)
            return path[-1]

        return {key: last(step) for key, step in steps.items()}
