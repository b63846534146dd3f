"""The array work behind corrections, on planted groups of vectors."""

import numpy as np
import pytest
from planted import accuracy

from citeloom.clustering.arrays.vectors import unit
from citeloom.clustering.corrections.examples import follow_examples
from citeloom.clustering.corrections.moving import carry_over, divide, make_room
from citeloom.clustering.corrections.subtopics import Copy, find_again, follow_topics
from citeloom.clustering.lineage import tree_over


def subjects(seed, count=6, size=50):
    """Vectors, and their subjects from 1 on."""
    rng, classes = np.random.default_rng(seed), np.repeat(np.arange(count), size)
    vectors = np.eye(32)[classes] + rng.normal(0, 0.08, (len(classes), 32))
    return unit(vectors - vectors.mean(axis=0)), classes + 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("given", [1, 3, 6])
def test_examples_draw_their_own_subjects_and_no_other(seed, given):
    vectors, classes = subjects(seed)
    rows = np.flatnonzero((np.arange(len(classes)) % 50 < 3) & (classes <= given))
    followed = follow_examples(vectors, vectors[rows], classes[rows] - 1)
    assert np.mean(followed == np.where(classes <= given, classes - 1, -1)) > 0.98


@pytest.mark.parametrize("seed", range(3))
def test_a_topic_divides_along_its_subjects_and_always_into_as_many_parts(seed):
    vectors, classes = subjects(seed, count=3)
    assert accuracy(classes - 1, divide(vectors, 3, seed)) == 1
    assert set(divide(np.ones((4, 2)), 4, seed)) == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("now", "then", "settled", "ended", "expected"),
    [
        ([1, 2, 3, 4, 5, 6], [1, 1, 3, 4, 5, 6], [1], [2], [1, 1, 3, 4, 5, 6]),  # A merge,
        ([7, 8, 3, 9, 9, 6], [1, 1, 3, 4, 5, 6], [1], [2], [1, 1, 3, 9, 9, 6]),  # renumbered.
        ([1, 1, 3, 4, 5, 6], [1, 7, 3, 4, 5, 6], [1, 7], [], [1, 7, 3, 4, 5, 6]),  # A split.
        ([1, 1, 1, 4, 5, 6], [7, 7, 1, 4, 5, 6], [7], [], [7, 7, 1, 4, 5, 6]),  # Most of a topic.
        ([1, 2, 3, 4, 5, 9], [1, 1, 3, 4, 5, -1], [1], [2], [1, 1, 3, 4, 5, 9]),  # A new theme.
    ],
)
def test_a_correction_carries_over_and_new_papers_follow(now, then, settled, ended, expected):
    vectors, classes = subjects(0)
    now, then, expected = (np.array(topics)[classes - 1] for topics in (now, then, expected))
    then[::10] = -1
    assert np.array_equal(carry_over(now, then, settled, ended, vectors), expected)


def test_the_topic_that_lost_most_makes_room_unless_all_are_protected():
    vectors, before = subjects(0, count=3)
    after = np.where(np.arange(150) < 40, 9, before)
    assert np.array_equal(
        make_room(before, after, [9], 3, vectors), np.where(before == 1, 9, before)
    )
    assert make_room(before, after, [9, 1, 2, 3], 3, vectors) is None


def test_subtopics_follow_their_papers_and_an_undivided_topic_becomes_one():
    vectors, classes = subjects(0, count=4)
    before, subtopics = np.array([1, 1, 2, 3])[classes - 1], np.array([0, 1, -1, -1])[classes - 1]
    found, copies = follow_topics(
        before, np.array([1, 2, 2, 3])[classes - 1], subtopics, [2], 2, vectors
    )
    assert found[::50].tolist() == [0, 2, 3, -1]
    assert copies == [Copy(2, 2, 1, 1), Copy(3, 2, 2, -1)]


def test_a_named_subtopic_is_found_again_or_made_again():
    topics, then = np.array([1, 1, 1, 1, 1, 1, 2]), np.array([1, 1, 1, -1, 0, 0, 1])
    assert find_again(topics, np.array([0, 0, 0, 0, 1, 1, 2]), then).tolist() == [
        1,
        1,
        1,
        1,
        0,
        0,
        0,
    ]
    assert find_again(topics, np.array([0, 1, 2, 0, 0, 1, 3]), then).tolist() == [
        1,
        1,
        1,
        0,
        0,
        0,
        0,
    ]


def test_a_tree_over_some_leaves_keeps_their_heights():
    tree = np.array([[0, 1, 0.2, 2], [2, 3, 0.9, 3]])
    assert tree_over(tree, [0, 2, 2]).tolist() == [[1, 2, 0, 2], [0, 3, 0.9, 3]]
