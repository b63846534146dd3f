"""Finds which texts contain which phrases, whatever their case, hyphens and plural s."""

from collections.abc import Sequence
from itertools import chain, repeat
from string import punctuation

import numpy as np
from scipy.sparse import csr_array

_STOPS = b".,;:()?!"  # No phrase runs across these.
_SPACES = bytes(set(punctuation.encode()) - set(_STOPS))
_SIGNS = bytes.maketrans(_STOPS + _SPACES, b"." * len(_STOPS) + b" " * len(_SPACES))
_OTHER_WORD = 0


def _words(text: str) -> list[bytes]:
    """As bytes, which split several times faster than a regular expression matches."""
    plain = text.lower().replace("–", " ").replace("‐", " ").encode(errors="replace")
    return plain.translate(_SIGNS).replace(b".", b" . ").split()


def stems(phrase: str) -> tuple[bytes, ...]:
    """Equal for phrases that count as the same."""
    return tuple(word.removesuffix(b"s") if len(word) > 3 else word for word in _words(phrase))


class PhraseFinder:
    """A trie of words, which all places in the texts walk at once."""

    def __init__(self, phrases: Sequence[str]) -> None:
        """Of phrases that count as the same, only the first is ever found."""
        self.size = len(phrases)
        stemmed = list(map(stems, phrases))
        code_of = {stem: code for code, stem in enumerate(dict.fromkeys(chain(*stemmed)), 1)}
        self.codes = {
            stem + b"s": code for stem, code in code_of.items() if len(stem) > 2
        } | code_of
        self.width = len(code_of) + 1
        children: dict[int, int] = {}  # From a node's number × width + a word's code.
        endings: dict[int, int] = {}
        for column, phrase in enumerate(stemmed):
            node = 0
            for stem in phrase:
                node = children.setdefault(node * self.width + code_of[stem], len(children) + 1)
            endings.setdefault(node, column)
        self.steps = np.array([*sorted(children), np.iinfo(np.int64).max])
        self.targets = np.array([children[step] for step in sorted(children)], int)
        self.phrase_at = np.array([endings.get(node, -1) for node in range(len(children) + 1)])

    def find(self, texts: Sequence[str]) -> csr_array:
        """Texts × phrases, of ones."""
        coded = [
            [*map(self.codes.get, _words(text), repeat(_OTHER_WORD)), _OTHER_WORD] for text in texts
        ]
        codes = np.fromiter(chain.from_iterable(coded), np.int64)
        owners = np.repeat(np.arange(len(texts)), list(map(len, coded)))
        places = np.flatnonzero(codes != _OTHER_WORD)
        nodes = np.zeros(len(places), np.int64)
        found = [np.empty((2, 0), np.int64)]
        while len(places):
            wanted = nodes * self.width + codes[places]
            at = np.searchsorted(self.steps, wanted)
            goes_on = self.steps[at] == wanted
            places, nodes = places[goes_on], self.targets[at[goes_on]]
            columns = self.phrase_at[nodes]
            found.append(np.array([owners[places], columns])[:, columns >= 0])
            places = places + 1
        rows, columns = np.concatenate(found, axis=1)
        hits = csr_array((np.ones(len(rows), bool), (rows, columns)), (len(texts), self.size))
        return hits.astype(np.int32)
