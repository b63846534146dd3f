"""Many rough partitions of a sample of the papers, each a vote on which belong together.

k-means alone makes clusters of like size. A voter therefore cuts the papers into too many
pieces, and merges the most alike: a broad subject ends up large, and a narrow one small.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from ...core.workers import in_threads
from ..arrays.kmeans import refine
from ..arrays.vectors import close_gaps, members, spread, totals, unit
from ..embedding.subject_vectors import Embedding

SAMPLE = 12_000
FEWEST_VOTERS, MOST_VOTERS = 6, 48
GROUPS = 1500  # Within those limits, there are as many voters as make this many groups in all.
PIECES = (1.25, 5)  # The pieces for each cluster that the first voter cuts, and the last.
MOST_PIECES = 1000
CONTENT_SHARE = 0.4  # Two pieces are compared by their content, and otherwise their surroundings.


@dataclass(frozen=True)
class Merging:
    """How a voter joins its pieces. Sizes are multiples of the mean cluster's."""

    largest: float
    """A group grows past this size only if its parts are very alike."""
    evenness: float
    """How much sooner small pieces join than large ones."""
    alike: float = np.inf
    """Groups with a higher cosine join even when no more than k are left."""
    broad: bool = False
    """Whether to compare pieces by their wide surroundings, which keeps a broad subject whole."""

    def cost(self, sizes: np.ndarray, others: np.ndarray) -> np.ndarray:
        """What is taken off the cosine of two groups of these sizes."""
        joint = sizes + others
        excess = np.maximum(np.log(joint / self.largest), 0)
        return excess + self.evenness * np.log(sizes * others / joint)


NATURAL = Merging(largest=3.5, evenness=0.02, broad=True)
"""For a number that the user chose: the field's own divisions, however unequal."""
READABLE = Merging(largest=2, evenness=0.15)
"""Otherwise, a map with no giant and few crumbs."""


@dataclass(frozen=True)
class Votes:
    k: int
    rows: np.ndarray
    """The papers in the sample."""
    labels: np.ndarray
    """voters × sample."""

    def groups(self) -> csr_array:
        """sample × (voters · k): a one for the group that each voter puts a paper in."""
        return csr_array(hstack([members(labels, self.k) for labels in self.labels]))


def vote(embedding: Embedding, k: int, seed: int, merging: Merging, voters: int = 0) -> Votes:
    rows = spread(len(embedding.vectors), max(SAMPLE, 2 * k))
    around = embedding.surroundings if merging.broad else embedding.vectors
    sample = embedding.vectors[rows], around[rows], embedding.content[rows]
    voters = voters or min(max(GROUPS // k, FEWEST_VOTERS), MOST_VOTERS)
    counts = np.minimum(np.round(k * np.geomspace(*PIECES, voters)), max(MOST_PIECES, k))
    ballots = in_threads(_ballot, enumerate(counts.tolist()), *sample, k, merging, seed)
    return Votes(k, rows, np.array(list(ballots)))


def _ballot(
    voter: tuple[int, float],
    vectors: np.ndarray,
    surroundings: np.ndarray,
    content: np.ndarray,
    k: int,
    merging: Merging,
    seed: int,
) -> np.ndarray:
    """One voter's group for each paper. A voter is its number and how many pieces it cuts."""
    number, count = voter
    starts = np.random.default_rng([seed, number]).permutation(len(vectors))[: int(count)]
    pieces = close_gaps(refine(vectors, vectors[starts], rounds=6))
    views = [(1 - CONTENT_SHARE, surroundings), (CONTENT_SHARE, content)]
    sums = [(share, totals(view, pieces, pieces.max() + 1)) for share, view in views]
    both = np.hstack([s * share**0.5 / (np.linalg.norm(s) + 1e-9) for share, s in sums])
    return merge(both, np.bincount(pieces) * k / len(vectors), k, merging)[pieces]


def merge(sums: np.ndarray, sizes: np.ndarray, k: int, merging: Merging) -> np.ndarray:
    """Each piece's group, after joining the best pair again and again. `sums` adds its vectors."""
    groups = np.arange(len(sums))
    if len(sums) <= k and merging.alike > 1:
        return groups
    sums, sizes = sums.astype(np.float64), sizes.copy()
    centres, gone = unit(sums), np.zeros(len(sums))
    merits = centres @ centres.T - merging.cost(sizes[:, None], sizes)
    np.fill_diagonal(merits, -np.inf)
    for left in range(len(sums), 1, -1):
        kept, joined = divmod(int(merits.argmax()), len(sums))
        if left <= k and centres[kept] @ centres[joined] <= merging.alike:
            break
        groups[groups == joined] = kept
        sums[kept] += sums[joined]
        sizes[kept] += sizes[joined]
        centres[kept] = sums[kept] / (np.linalg.norm(sums[kept]) + 1e-12)
        merits[joined] = merits[:, joined] = gone[joined] = -np.inf
        merit = centres @ centres[kept] - merging.cost(sizes[kept], sizes)
        merits[kept] = merits[:, kept] = merit + gone
        merits[kept, kept] = -np.inf
    return close_gaps(groups)
