"""Finds the papers that pass a set of filters."""

from ...core.advice import Step, advice, option
from ...core.errors import CiteloomError
from ...core.filters import Filters, given, year_span
from ...loaders.parsing.document_types import TYPES, document_type
from ..connection import BATCH_ROWS, Graph
from ..runs.reading import member_columns, read_clusters, require_run
from ..runs.rows import Cluster


def filtered_ids(
    graph: Graph, filters: Filters, *, excluded: bool = False, run: int | None = None
) -> list[str]:
    """In order. With `excluded`, looks among the excluded papers instead of the others.

    A topic is looked up in `run`, or else in the current run.
    """
    filters = given(filters)
    topic, country = filters.get("topic"), filters.get("country")
    if list(filters) == ["topic"] and topic is not None and not excluded:
        return sorted(member_columns(graph, [_cluster_of(graph, topic, run)])[0]["ids"])
    first_year, last_year = year_span(filters.get("years"))
    parameters = {
        "excluded": excluded,
        "topic": topic,
        "run": None if topic is None else _cluster_of(graph, topic, run)["run"],
        "first_year": first_year,
        "last_year": last_year,
        "type": _type(filters.get("type")),
        "venues": _venue_keys(graph, filters.get("venue")),
        "country": country and _country(country),
    }
    ids: list[str] = []
    after = ""
    while after is not None:
        page = graph.read("filters/papers", after=after, limit=BATCH_ROWS, **parameters)[0]
        ids += page["ids"]
        after = page["last"]
    return sorted(ids)


def _cluster_of(graph: Graph, topic: int, run: int | None) -> Cluster:
    run = require_run(graph, run)["id"]
    for cluster in read_clusters(graph, run):
        if cluster["topic"] == topic:
            return cluster
    raise CiteloomError(f"Run {run} has no topic {topic}. {advice(Step.LIST_TOPICS)}")


def _type(text: str | None) -> str | None:
    """Any database's name for a type will do, such as "Proceedings Paper"."""
    if text is None:
        return None
    found = document_type(text)
    if not found or (found == "other" and text.lower() != "other"):
        raise CiteloomError(f"{option('type')} is {text!r}; choose from {', '.join(TYPES)}.")
    return found


def _venue_keys(graph: Graph, text: str | None) -> list[str] | None:
    if text is None:
        return None
    venues = graph.read("filters/venues", text=text.strip().lower())[0]
    return venues["exact"] or venues["containing"]


def _country(text: str) -> str:
    """People write UK for the United Kingdom, whose ISO code is GB."""
    country = text.strip().lower()
    return {"uk": "gb", "usa": "us"}.get(country, country)
