"""Random sequences of what users do, checked against plain references after every step.

For a longer run: MODEL_SEEDS=10 MODEL_STEPS=100 pytest tests/model
"""

import os
import random
from itertools import islice

import pytest
from invariants import faults

from .paper_steps import PaperModel
from .topic_steps import TopicModel

SEEDS = int(os.environ.get("MODEL_SEEDS", "1"))
STEPS = int(os.environ.get("MODEL_STEPS", "25"))


def play(models, rng):
    """Yields a line for each step. They are dealt like cards, so a short run has each kind."""
    yield "load the folder"
    steps = [step for model in models for step in model.steps]
    while True:
        yield from filter(None, (step() for step in rng.sample(steps, len(steps))))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_any_sequence_gives_what_the_reference_gives(graph, tmp_path, seed):
    rng = random.Random(seed)
    models = [PaperModel(graph, rng, tmp_path), TopicModel(graph, rng)]
    for number, line in enumerate(islice(play(models, rng), STEPS + 1)):
        print(number, line)  # A failure shows the steps that led to it.
        assert not faults(graph)
        for model in models:
            model.check()
