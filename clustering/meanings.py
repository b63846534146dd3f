"""The papers' vectors from a sentence model. The caller runs the model; this only holds them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..core.errors import BadValueError

Encode = Callable[[Sequence[str]], np.ndarray]
"""Gives each text's vector as a row. The rows have no columns if the model is not at hand."""


@dataclass(frozen=True, eq=False)
class Meanings:
    """The vectors of those of n papers that have one. In a large corpus that is a sample."""

    places: np.ndarray
    """(n,) each paper's row in `vectors`, or -1."""
    vectors: np.ndarray
    """(m, d) rows of length 1."""
    encode: Encode | None = None
    """The model itself, with which naming compares phrases with papers."""

    @classmethod
    def of(cls, vectors: Any, encode: Encode | None = None) -> Self:
        """From one row a paper. A row of zeros stands for a paper with no vector."""
        vectors = np.asarray(vectors, np.float32)
        if vectors.ndim != 2 or not np.isfinite(vectors).all():
            raise BadValueError(
                "The vectors must be a papers × dimensions array of finite numbers."
            )
        lengths = np.linalg.norm(vectors, axis=1)
        known = lengths > 0
        places = np.where(known, np.cumsum(known) - 1, -1)
        return cls(places, vectors[known] / lengths[known, None], encode)

    @classmethod
    def none(cls, papers: int) -> Self:
        return cls(np.full(papers, -1), np.empty((0, 0), np.float32))

    @property
    def known(self) -> np.ndarray:
        """(n,) whether each paper has a vector."""
        return self.places >= 0

    def __getitem__(self, rows: Any) -> np.ndarray:
        """These papers' vectors as float32, with zeros for a paper that has none."""
        places = self.places[rows]
        found = np.zeros((len(places), self.vectors.shape[1]), np.float32)
        found[places >= 0] = self.vectors[places[places >= 0]]
        return found

    def subset(self, rows: np.ndarray) -> Self:
        return replace(self, places=self.places[rows])
