"""Seeded corpora of any size, with planted topics.

    python -m benchmarks.support.synthetic DIR PAPERS

Words follow Zipf's law. A paper draws a minority of its words from its topic, from a subtopic
and from a second topic, and related topics share words. It cites about ten earlier papers,
mostly of its own topic, and favours the well-known ones.
"""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy.sparse import csr_array

from citeloom.clustering.corpus import Corpus

TOPICS = 20
SUBTOPICS = 5
VOCABULARY = 200_000
THEME_WORDS = 200
BLOCK = 20_000
STOP_WORDS = ["the", "of", "and", "a", "in", "to", "is", "for", "we", "that", "with", "on"]
SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprtvz", "aiou")]


def generate(n: int, seed: int = 0) -> tuple[Corpus, list[str]]:
    """A corpus of n papers, and each one's planted topic."""
    field = Field(n, seed)
    columns: dict[str, list[str]] = {"id": [], "title": [], "abstract": [], "label": []}
    for block in field.papers():
        for name, values in columns.items():
            values += block[name].to_pylist()
    ones = np.ones(len(field.citing), np.float32)
    corpus = Corpus.of(
        columns["id"],
        titles=columns["title"],
        abstracts=columns["abstract"],
        citations=csr_array((ones, (field.citing, field.cited)), shape=(n, n)),
    )
    return corpus, columns["label"]


def write_tables(folder: Path, n: int, seed: int = 0) -> None:
    """Write the same corpus, with years and authors, as papers.parquet and citations.parquet."""
    folder.mkdir(parents=True, exist_ok=True)
    field = Field(n, seed)
    pq.write_table(pa.concat_tables(field.papers()), folder / "papers.parquet")
    citations = {"citing": field.ids.take(field.citing), "cited": field.ids.take(field.cited)}
    pq.write_table(pa.table(citations), folder / "citations.parquet")


class Field:
    """Papers in order of publication. The seed alone fixes the topics, whatever the size."""

    def __init__(self, n: int, seed: int) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.words = pa.array(STOP_WORDS + _made_up_words(rng, VOCABULARY - len(STOP_WORDS)))
        self.zipf = _zipf_table(VOCABULARY)
        self.theme_zipf = _zipf_table(THEME_WORDS, offset=6)
        self.themes = _themes(rng)
        trends = rng.normal(0, 0.7, TOPICS)

        self.ids = pa.array([f"p{row:07d}" for row in range(n)], pa.string())
        time = np.sqrt((np.arange(n) + 0.5) / max(n, 1))  # The field grows steadily.
        self.years = 1995 + (30 * time).astype(np.int32)
        self.topics = np.empty(n, np.int64)
        for year in np.unique(self.years):
            rows = np.flatnonzero(self.years == year)
            shares = np.exp(trends * (year - 2015) / 15) / (np.arange(TOPICS) + 3)
            self.topics[rows] = rng.choice(TOPICS, len(rows), p=shares / shares.sum())
        self.subtopics = self.topics * SUBTOPICS + rng.integers(SUBTOPICS, size=n)
        self.second_topics = (self.topics + rng.geometric(0.3, n) * rng.choice([-1, 1], n)) % TOPICS
        self.citing, self.cited = self._citations()

    def papers(self) -> Iterator[pa.Table]:
        for start in range(0, len(self.ids), BLOCK):
            rows = np.arange(start, min(start + BLOCK, len(self.ids)))
            focus = self.rng.beta(2.5, 12, len(rows))
            titles = self.texts(rows, 4 + self.rng.poisson(4, len(rows)), 2 * focus)
            abstracts = self.texts(rows, 20 + self.rng.gamma(6, 17, len(rows)).astype(int), focus)
            yield pa.table(
                {
                    "id": self.ids.take(rows),
                    "title": pc.utf8_capitalize(titles),
                    "abstract": pc.utf8_capitalize(abstracts),
                    "year": self.years[rows],
                    "authors": self._authors(rows),
                    "label": [f"topic {topic + 1:02d}" for topic in self.topics[rows].tolist()],
                }
            )

    def texts(self, rows: np.ndarray, lengths: np.ndarray, focus: np.ndarray) -> pa.Array:
        """A text for each paper, in which a `focus` share of the words comes from its themes."""
        tokens = self.rng.choice(self.zipf, lengths.sum())
        themed = np.flatnonzero(self.rng.random(len(tokens)) < np.repeat(focus, lengths))
        papers = np.repeat(rows, lengths)[themed]
        options = [self.topics[papers], TOPICS + self.subtopics[papers], self.second_topics[papers]]
        themes = np.choose(self.rng.choice(3, len(papers), p=[0.5, 0.2, 0.3]), options)
        tokens[themed] = self.themes[themes, self.rng.choice(self.theme_zipf, len(papers))]
        return _joined(self.words.take(tokens), lengths, " ")

    def _authors(self, rows: np.ndarray) -> pa.Array:
        counts = 1 + self.rng.poisson(2, len(rows))
        per_topic = min(len(self.ids) // TOPICS + 5, VOCABULARY // TOPICS - 100)
        ranks = (per_topic * self.rng.random(counts.sum()) ** 2).astype(int)
        people = 100 + ranks * TOPICS + np.repeat(self.topics[rows], counts)
        family, given = (pc.utf8_capitalize(self.words.take(i)) for i in (people, people + 1))
        return _joined(pc.binary_join_element_wise(family, given, ", "), counts, "; ")

    def _citations(self) -> tuple[np.ndarray, np.ndarray]:
        n = len(self.ids)
        citing = np.repeat(np.arange(n), self.rng.negative_binomial(2, 2 / 12.2, n))
        fame = self.rng.lognormal(0, 1.2, n)
        anywhere = np.zeros(n, np.int64)
        pools = [
            (self.subtopics, self.subtopics),
            (self.topics, self.topics),
            (self.topics, self.second_topics),
            (anywhere, anywhere),
        ]
        pool_of = self.rng.choice(len(pools), len(citing), p=[0.25, 0.4, 0.2, 0.15])
        cited = np.empty_like(citing)
        for pool, (groups, wanted) in enumerate(pools):
            here = pool_of == pool
            cited[here] = self._earlier(citing[here], wanted[citing[here]], groups, fame)
        pairs = np.unique((citing * n + cited)[cited < citing])
        return (pairs // n).astype(np.int32), (pairs % n).astype(np.int32)

    def _earlier(
        self, citing: np.ndarray, wanted: np.ndarray, groups: np.ndarray, fame: np.ndarray
    ) -> np.ndarray:
        """For each citing paper, an earlier one in the wanted group, in proportion to fame."""
        n = len(groups)
        order = np.argsort(groups, kind="stable")
        keys = groups[order] * n + order
        totals = np.concatenate([[0], np.cumsum(fame[order])])
        low, high = (totals[np.searchsorted(keys, wanted * n + end)] for end in (0, citing))
        draws = low + (high - low) * np.sqrt(self.rng.random(len(citing)))  # Recent ones first.
        picked = order[np.minimum(np.searchsorted(totals, draws, side="right") - 1, n - 1)]
        return np.where(high > low, picked, citing)


def _made_up_words(rng: np.random.Generator, count: int) -> list[str]:
    """Different words of three or four syllables, the shorter ones first."""
    base = len(SYLLABLES)
    short = count // 10
    codes = [(3, rng.choice(base**3, short, replace=False))]
    codes.append((4, rng.choice(base**4, count - short, replace=False)))
    return [
        "".join(SYLLABLES[code // base**place % base] for place in range(length))
        for length, numbers in codes
        for code in numbers.tolist()
    ]


def _zipf_table(size: int, offset: float = 2.7) -> np.ndarray:
    """Ranks, each repeated in proportion to its frequency, so that a draw is one look-up."""
    totals = np.cumsum((np.arange(size) + offset) ** -1.1)
    return np.searchsorted(totals, np.linspace(0, totals[-1], 20 * size, endpoint=False))


def _themes(rng: np.random.Generator) -> np.ndarray:
    """The words of each topic, then of each subtopic. Neighbouring topics share a third."""
    pool = rng.permutation(np.arange(100, 6000))
    step = 2 * THEME_WORDS // 3
    topics = [rng.permutation(pool[t * step :][:THEME_WORDS]) for t in range(TOPICS)]
    return np.vstack([*topics, rng.integers(500, 30_000, (TOPICS * SUBTOPICS, THEME_WORDS))])


def _joined(parts: pa.Array, lengths: np.ndarray, separator: str) -> pa.Array:
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(offsets, parts), separator)


if __name__ == "__main__":
    write_tables(Path(sys.argv[1]), int(sys.argv[2]))
