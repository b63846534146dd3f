"""Pins: which topic the user chose for a paper, whether the paper is present or absent."""

from collections.abc import Mapping
from typing import NamedTuple

from ..connection import Graph, Transaction
from .shelf import restacking


class MisplacedPin(NamedTuple):
    paper: str
    topic: int
    cluster: str | None
    """None if the run lacks the topic."""


def read_pins(graph: Graph) -> dict[str, int]:
    return {row["paper"]: row["topic"] for row in graph.read("pins/list")}


def set_pins(tx: Transaction, pins: Mapping[str, int | None]) -> None:
    """None takes a pin away. In every run, the papers go back to where they were without one."""
    if pins:
        with restacking(tx, list(pins)):
            tx.run("pins/set", rows=list(pins.items()))
            absent = tx.run("pins/set_absent", pins=dict(pins))[0]["ids"]
            tx.run("shelf/drop_pins", papers=[*pins, *absent], run=None)


def misplaced_pins(graph: Graph, run: int) -> list[MisplacedPin]:
    """The pins that the run does not show yet, or shows wrongly."""
    return [MisplacedPin(**row) for row in graph.read("pins/misplaced", run=run)]
