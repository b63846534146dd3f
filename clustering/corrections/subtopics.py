"""What becomes of subtopics when papers move between topics."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from .moving import UNDECIDED, commonest, fill_nearest, groups

NONE = UNDECIDED  # So `fill_nearest` finds a subtopic for a paper that has none.


@dataclass(frozen=True)
class Copy:
    """A subtopic, or a whole topic that had none, that becomes a subtopic of another topic."""

    index: int
    topic: int
    from_topic: int
    from_subtopic: int


def follow_topics(
    before: np.ndarray,
    after: np.ndarray,
    subtopics: np.ndarray,
    settled: Collection[int],
    next_index: int,
    vectors: np.ndarray,
) -> tuple[np.ndarray, list[Copy]]:
    """Each paper's subtopic once it has gone from its topic `before` to that `after`.

    A subtopic goes where most of its papers go, if that topic is `settled` by the correction.
    Every other paper that moves joins the nearest subtopic of its new topic.
    """
    result = np.where(before == after, subtopics, NONE)
    arriving: dict[int, list[tuple[int, int, np.ndarray]]] = {topic: [] for topic in settled}
    for topic, rows in groups(before):
        is_divided = (subtopics[rows] != NONE).any()
        for subtopic, part in groups(subtopics[rows]):
            goal = commonest(after[rows[part]])
            stays = goal == topic and subtopic != NONE
            if goal in settled and not stays and (subtopic != NONE or not is_divided):
                arriving[goal].append((topic, subtopic, rows[part][after[rows[part]] == goal]))

    copies = []
    for topic, rows in groups(after):
        parts = arriving.get(topic, [])
        if len(parts) > 1 or (result[rows] != NONE).any():
            for from_topic, from_subtopic, papers in parts:
                copies.append(Copy(next_index + len(copies), topic, from_topic, from_subtopic))
                result[papers] = copies[-1].index
        loose = (before[rows] != topic) | (topic in settled)
        guides = rows[loose | (result[rows] != NONE)]
        result[guides] = fill_nearest(result[guides], vectors[guides])
    return result, copies


def find_again(topics: np.ndarray, subtopics: np.ndarray, then: np.ndarray) -> np.ndarray:
    """Which papers of this run make up a subtopic that another run had.

    `then` is 1 for the papers that were in it, 0 for the others, and -1 for new papers. The answer
    is the subtopic with largely the same papers or, failing that, those of the old papers that
    are still in one topic.
    """
    inside = then == 1
    if not inside.any():
        return inside
    best = subtopics == commonest(subtopics[inside])
    overlap = 2 * (best & inside).sum() / (inside.sum() + (best & (then >= 0)).sum())
    if subtopics[best][0] != NONE and overlap > 0.5:
        return best
    return inside & (topics == commonest(topics[inside]))
