"""The input of every method: one row a paper. Labels are not part of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from ..core.errors import BadValueError
from ..core.kept_arrays import SparseRows
from .arrays.vectors import blocks
from .meanings import Meanings

NO_MEANINGS = Meanings.none(0)
NO_TEXTS: dict[str, Any] = {"titles": "", "abstracts": ""} | dict.fromkeys(
    ("keywords", "words", "reference_titles", "reference_contexts"), ()
)
"""Each column of text, and what a paper has there if it has nothing."""
PAGE = 2_000  # Papers whose texts are worked on together.

Page = Callable[[], dict[str, list[Any]]]
"""Gives some columns of text for some papers, by name. It can be sent to a worker."""


@dataclass(frozen=True)
class Corpus:
    """n papers in the order of their ids. What a paper lacks is an empty string or list."""

    ids: Sequence[str]
    titles: Sequence[str]
    abstracts: Sequence[str]
    keywords: Sequence[Sequence[str]]
    words: Sequence[Sequence[str]]
    """Unnamed words that the source supplies, as LINQS does: `w17`, `w342`."""
    reference_titles: Sequence[Sequence[str]]
    """The title of each entry in a paper's reference list."""
    reference_contexts: Sequence[Sequence[str]]
    """The sentences that cite each entry: parallel to `reference_titles`, or empty."""
    citations: csr_array
    """n × n ones, from the citing paper's row to the cited paper's column."""
    references: SparseRows
    """n × m ones, from a paper to the works outside the corpus that it cites."""
    meanings: Meanings = NO_MEANINGS
    """The papers' vectors from a sentence model, if there is one."""
    stored_page: Callable[[np.ndarray, Sequence[str]], Page] | None = None
    """If given, makes each `page`, so that a worker can fetch its own."""

    def __post_init__(self) -> None:
        if self.meanings is NO_MEANINGS:
            object.__setattr__(self, "meanings", Meanings.none(len(self)))
        elif len(self.meanings.places) != len(self):
            raise BadValueError(
                f"There are {len(self.meanings.places)} vectors for {len(self)} papers."
            )

    @classmethod
    def of(cls, ids: Sequence[str], **given: Any) -> Self:
        """A corpus with the given fields, and the others empty."""
        n = len(ids)
        empty: dict[str, Any] = {name: [nothing] * n for name, nothing in NO_TEXTS.items()}
        empty["citations"] = csr_array((n, n), dtype=np.float32)
        empty["references"] = csr_array((n, 0), dtype=np.float32)
        return cls(ids, **(empty | given))

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def adjacency(self) -> csr_array:
        """The citations without their direction: n × n, symmetric, ones."""
        return csr_array((self.citations + self.citations.T) > 0).astype(np.float32)

    def page(self, rows: np.ndarray, *columns: str) -> Page:
        if self.stored_page:
            return self.stored_page(rows, columns)
        wanted, whole = rows.tolist(), {name: getattr(self, name) for name in columns}
        return partial(dict, {name: [all_[row] for row in wanted] for name, all_ in whole.items()})

    def page_rows(self) -> list[np.ndarray]:
        """All rows, a page at a time."""
        return [np.arange(rows.start, rows.stop) for rows in blocks(len(self), PAGE)]

    def subset(self, rows: np.ndarray) -> Self:
        """The papers at these positions, with the citations among them."""
        wanted: list[int] = rows.tolist()
        return self.of(
            [self.ids[row] for row in wanted],
            **self.page(rows, *NO_TEXTS)(),
            citations=self.citations[rows][:, rows],
            references=self.references[rows],
            meanings=self.meanings.subset(rows),
        )
