"""What to do next, in the words of the interface that the user has.

A job knows which step would help, but not whether its user types commands, clicks buttons or
writes Python. So a message names a `Step` or an option, and the interface supplies the words.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum


class Step(Enum):
    """Each value is the sentence for an interface that has no better one."""

    LOAD = "Load some papers first."
    CLUSTER = "Cluster the papers to make one."
    ASSIGN = "Assign the new papers to place them."
    LIST_RUNS = "Choose one from the list of runs."
    LIST_TOPICS = "Choose one from the list of topics."
    LIST_QUERIES = "Choose one from the library."
    FIND_PAPER = "Search for it on the dashboard's Paper page."
    REMOVE_FILE = "Remove the earlier file first."
    FETCH = "Fetching from OpenAlex is another way to get them."
    FETCH_AGAIN = "Fetch the same search again to continue."
    ENRICH = "Enriching the papers from OpenAlex can add them."
    REVIEW_DUPLICATES = "Review them in the list of duplicates."
    RESTART = "Try again, which starts it."
    CONNECT = "The manual's page on the graph shows how to connect."


@dataclass(frozen=True)
class Wording:
    steps: Mapping[Step, str]
    option: Callable[[str, str], str]
    """Spells an option, from its Python name and a value that may be empty."""


PYTHON = Wording({}, lambda name, value: f"`{name}={value}`" if value else f"`{name}`")

_wording = PYTHON


def use_wording(wording: Wording) -> None:
    """An interface calls this once, for its whole process."""
    global _wording
    _wording = wording


def current_wording() -> Wording:
    return _wording


def advice(step: Step) -> str:
    """A sentence on how to take this step."""
    return _wording.steps.get(step, step.value)


def option(name: str, value: object = "") -> str:
    """An option as the user would write it, such as `--content-weight 0.3`."""
    return _wording.option(name, str(value))
