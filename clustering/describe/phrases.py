"""The phrases that could name a topic: those that some author put in a title or a keyword."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from ..arrays.sparse_rows import row_entries, row_of_entries, scale_rows
from ..arrays.vectors import members
from ..text.counting import split_words, tally
from ..text.word_sequences import Words

LONGEST = 4
HEAD_WEIGHT = 2  # A phrase in the title or keywords, against 1 in the abstract.
COMPLETE = 0.4  # A noun phrase ends a run of words in at least this share of its uses.
# A word that is in this share of the papers of most clusters is taken for one of the search query.
EVERYWHERE = 0.3
VAGUE = 0.03  # Multiplies the score of a phrase made only of such words, and of generic ones.
KEYWORD_BONUS = 1.4  # For a phrase that authors write on its own, as they do a keyword.


class Phrases:
    """Runs of words, counted by their stems and shown as they are most often written."""

    def __init__(
        self,
        heads: Sequence[str],
        bodies: Sequence[str],
        stop_words: Iterable[str],
        labels: np.ndarray,
    ) -> None:
        """A head is a paper's title and keywords, a body its abstract, and a label its cluster."""
        n = len(heads)
        texts = [text.lower() if text.isupper() else text for text in (*heads, *bodies)]
        self._words = words = Words.of(split_words(texts), n, stop_words)
        starts, lengths, keys = _runs(words)
        rows = words.rows[starts]
        in_head = (rows < n) | np.array([not head for head in heads] * 2, dtype=bool)[rows]
        known = np.unique(keys[in_head])
        places = np.searchsorted(known, keys)
        kept = np.flatnonzero(np.append(known, np.uint64(0))[places] == keys)
        self._starts, self._lengths = starts[kept], lengths[kept]
        found = tally(rows[kept], places[kept], (2 * n, len(known))).sign()
        self.counts = csr_array((HEAD_WEIGHT * found[:n] + found[n:]) / (HEAD_WEIGHT + 1))
        """papers × phrases, from 0 to 1."""
        self._uses = tally(places[kept], np.arange(len(kept)), (len(known), len(kept)))
        first = self._uses.indices[self._uses.indptr[:-1]]
        self._first, self.lengths = self._starts[first], self._lengths[first]
        self.substance = self._substance(_everywhere(words, labels), n)
        """How well each phrase would stand alone as a name: about 1 for a good one."""
        self._users = csr_array(self.counts.T)

    def users(self, phrase: int) -> np.ndarray:
        """The papers that use a phrase."""
        return row_entries(self._users, phrase)[0]

    def stems(self, phrase: int) -> frozenset[int]:
        words = slice(self._first[phrase], self._first[phrase] + self.lengths[phrase])
        return frozenset(self._words.stems[words][self._words.is_term[words]].tolist())

    def text(self, phrase: int) -> str:
        uses = self._uses.indices[self._uses.indptr[phrase] : self._uses.indptr[phrase + 1]]
        length = int(self.lengths[phrase])
        starts = self._starts[uses]
        nouns = starts[~self._words.is_adjective[starts + length - 1]]  # Such as "collaboration".
        starts = nouns if len(nouns) else starts
        written = Counter(self._words.text(start, length) for start in starts[:25])
        return written.most_common(1)[0][0]

    def _substance(self, everywhere: np.ndarray, heads: int) -> np.ndarray:
        """Low for words that say little, and for what is seldom whole: "large-scale", "Carlo"."""
        words, uses = self._words, np.diff(self._uses.indptr)
        follows = np.append(np.diff(words.rows) == 0, False)
        runs_on = follows & np.append(words.is_term[1:], False) | words.is_adjective
        ending = self._uses @ ~runs_on[self._starts + self._lengths - 1] / uses
        specific = np.append(0, np.cumsum(words.is_term & ~words.is_generic & ~everywhere))
        is_specific = specific[self._first + self.lengths] > specific[self._first]
        # Whether punctuation, or the edge of a text, comes just before each token.
        breaks = np.append(True, ~follows | words.is_barrier)
        closed = ~follows | np.append(words.is_barrier[1:], False)
        alone = breaks[self._starts] & closed[self._starts + self._lengths - 1]
        is_keyword = self._uses @ (alone & (words.rows[self._starts] < heads)) > 1
        return (
            np.where(is_keyword, KEYWORD_BONUS, 1)
            * np.clip(ending / COMPLETE, 0.1, 1)
            * np.clip(4 * (1 - self._nested_uses() / uses), 0.05, 1)
            * np.where(is_specific, 1, VAGUE)
        )

    def _nested_uses(self) -> np.ndarray:
        """The uses of the commonest longer phrase that holds each phrase."""
        uses, places = np.diff(self._uses.indptr), self._uses.indices
        phrase_at = np.full((LONGEST, len(self._words.stems)), -1, dtype=np.int32)
        phrase_at[self._lengths[places] - 1, self._starts[places]] = row_of_entries(self._uses)
        nested = np.zeros(len(uses), dtype=uses.dtype)
        for part, length in combinations(range(1, LONGEST + 1), 2):
            longer = np.flatnonzero((self.lengths == length) & (uses > 1))
            for offset in range(length - part + 1):
                parts = phrase_at[part - 1, self._first[longer] + offset]
                np.maximum.at(nested, parts[parts >= 0], uses[longer][parts >= 0])
        return nested


def _everywhere(words: Words, labels: np.ndarray) -> np.ndarray:
    """For each token, whether its stem is common in most clusters, as the field's own name is."""
    k, stems = int(labels.max(initial=-1)) + 1, words.stems.astype(np.int64)
    if k < 3 or not len(stems):
        return np.zeros(len(stems), bool)
    papers = tally(words.rows % len(labels), stems, (len(labels), stems.max() + 1)).sign()
    sizes = np.bincount(labels, minlength=k)
    shares = scale_rows(csr_array(members(labels, k).T @ papers), sizes)
    return ((shares >= EVERYWHERE).sum(axis=0) > k / 2)[stems]


def _runs(words: Words) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The start, length and hash of each run of words that could be a phrase.

    A hyphenated compound is kept whole, and may hold stop words: "peer-to-peer", "k-means".
    """
    follows_hyphen = np.append(False, words.hyphenated)[:-1]
    usable = (words.is_term | words.hyphenated | follows_hyphen) & ~words.is_barrier
    starts = np.flatnonzero(usable & ~follows_hyphen)
    keys, has_term = words.stems[starts], words.is_term[starts]
    continues = np.append((np.diff(words.rows) == 0) & (usable | words.is_of)[1:], False)
    runs = []
    for length in range(1, LONGEST + 1):
        ends = starts + length - 1
        whole = usable[ends] & ~words.hyphenated[ends] & has_term
        runs.append((starts[whole], np.full(whole.sum(), length, dtype=np.int8), keys[whole]))
        longer = continues[ends]
        starts, added = starts[longer], ends[longer] + 1
        keys = keys[longer] * np.uint64(0x9E3779B97F4A7C15) + words.stems[added]
        has_term = has_term[longer] | words.is_term[added]
    starts, lengths, keys = map(np.concatenate, zip(*runs, strict=True))
    return starts, lengths, keys
