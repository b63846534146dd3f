"""The works that `expand` suggested, and those among them that the user refused."""

from collections.abc import Iterable, Sequence
from typing import TypedDict, cast

from msgspec import msgpack

from ...loaders.records import Record
from ..connection import Graph, Transaction


class Suggestion(TypedDict):
    id: str
    """OpenAlex's id, such as `W123`."""
    title: str
    year: int | None
    doi: str | None
    topic: int | None
    """The topic that it fits best, if the papers that it is linked with have topics."""
    reason: str
    score: float


def replace_suggestions(
    graph: Graph, suggestions: Sequence[tuple[Suggestion, Record]], topic: int | None
) -> None:
    """The new ones take the place of the undecided ones of this topic, or of all topics."""
    rows = [suggestion | {"record": msgpack.encode(record)} for suggestion, record in suggestions]

    def work(tx: Transaction) -> None:
        tx.run("openalex/delete_undecided", topic=topic)
        tx.run("openalex/write_suggestions", rows=rows)

    graph.transaction(work)


def read_suggestions(graph: Graph, topic: int | None = None) -> list[Suggestion]:
    """The undecided ones, best first."""
    rows = graph.read("openalex/suggestions", topic=topic)
    return [cast(Suggestion, row["suggestion"]) for row in rows]


def read_records(graph: Graph, ids: Sequence[str]) -> dict[str, Record]:
    """What OpenAlex said about these works, by id, if they are suggested or were refused."""
    rows = graph.read("openalex/suggested_records", ids=list(ids))
    return {row["id"]: msgpack.decode(row["record"], type=Record) for row in rows}


def refused_ids(graph: Graph) -> set[str]:
    return set(graph.read("openalex/refused")[0]["ids"])


def mark_refused(graph: Graph, ids: Iterable[str]) -> None:
    graph.write_batches("openalex/refuse", ids)


def delete_suggestions(graph: Graph, ids: Iterable[str]) -> None:
    graph.write_batches("openalex/delete_suggestions", ids)
