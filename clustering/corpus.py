"""The input of every method: one row a paper. Labels are not part of it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from ..core.errors import BadValueError
from .meanings import Meanings

NO_MEANINGS = Meanings.none(0)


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
    references: csr_array
    """n × m ones, from a paper to the works outside the corpus that it cites."""
    meanings: Meanings = NO_MEANINGS
    """The papers' vectors from a sentence model, if there is one."""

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
        empty: dict[str, Any] = {field.name: [()] * n for field in fields(cls)}
        empty |= {
            "ids": ids,
            "titles": [""] * n,
            "abstracts": [""] * n,
            "citations": csr_array((n, n), dtype=np.float32),
            "references": csr_array((n, 0), dtype=np.float32),
            "meanings": NO_MEANINGS,
        }
        return cls(**(empty | given))

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def adjacency(self) -> csr_array:
        """The citations without their direction: n × n, symmetric, ones."""
        return csr_array((self.citations + self.citations.T) > 0).astype(np.float32)

    def subset(self, rows: np.ndarray) -> Self:
        """The papers at these positions, with the citations among them."""
        arrays: dict[str, Any] = {
            "citations": self.citations[rows][:, rows],
            "references": self.references[rows],
            "meanings": self.meanings.subset(rows),
        }
        lists = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in arrays}
        return type(self)(
            **{name: [all_[i] for i in rows] for name, all_ in lists.items()}, **arrays
        )
