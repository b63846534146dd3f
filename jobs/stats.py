"""The tables that describe a field: who, where, when and what is cited."""

from typing import Unpack

from ..analysis.all_tables import TABLES
from ..analysis.table import Table
from ..core.advice import option
from ..core.errors import CiteloomError
from ..core.filters import Filters
from ..graph.connection import Graph
from ..graph.papers.literature import StoredLiterature


def stats(
    graph: Graph, name: str = "summary", *, limit: int | None = None, **filters: Unpack[Filters]
) -> Table:
    """One table, for the papers that pass the filters. Its `rows` are dicts."""
    entry = TABLES.get(name.lower().replace("-", "_"))
    if entry is None:
        raise CiteloomError(f"There is no table {name!r}; choose from {', '.join(TABLES)}.")
    if limit is not None and limit < 1:
        raise CiteloomError(f"{option('limit')} is {limit}; give 1 or more.")
    return entry.make(StoredLiterature(graph).field(filters), limit)
