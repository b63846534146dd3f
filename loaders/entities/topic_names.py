"""Applies the user's thesaurus to the automatic names of topics."""

from collections.abc import Sequence

from .spellings import keyword_key
from .thesaurus import Thesaurus

SEPARATOR = ", "


class TopicNames:
    """A name is a few phrases with commas between them. Labels match as they do keywords."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._rules = thesaurus.rules(keyword_key)

    def reword(self, name: str, terms: Sequence[str]) -> str:
        """The topic's next `terms` take the place of phrases that are dropped or become alike."""
        own = name.split(SEPARATOR)
        if not self._rules or all(self._phrase(phrase) == phrase for phrase in own):
            return name
        distinct: dict[str, str] = {}
        for phrase in filter(None, map(self._phrase, [*own, *terms])):
            distinct.setdefault(keyword_key(phrase), phrase)
        return SEPARATOR.join(list(distinct.values())[: len(own)]) or name

    def _phrase(self, phrase: str) -> str:
        """A label is replaced within a longer phrase too, but is dropped only where it is all."""
        if whole := self._rules.get(keyword_key(phrase)):
            return whole.text
        words = phrase.split()
        for length in range(len(words) - 1, 0, -1):
            for start in range(len(words) - length + 1):
                rule = self._rules.get(keyword_key(" ".join(words[start : start + length])))
                if rule and rule.text and rule.key not in keyword_key(phrase):
                    return " ".join([*words[:start], rule.text, *words[start + length :]])
        return phrase
