"""The filtered papers, and their tables and networks, kept until the workspace changes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from ...analysis.field import Field
from ...core.filters import Filters
from ...graph.papers.literature import StoredLiterature
from ...graph.runs.selection import Selection
from ..data.view import WorkspaceView

T = TypeVar("T")


@lru_cache(maxsize=1)
def read_literature(workspace: WorkspaceView) -> StoredLiterature:
    return StoredLiterature(workspace.graph)


def select(workspace: WorkspaceView, filters: Filters) -> Selection:
    return _select(workspace, tuple(filters.items()))


@lru_cache(maxsize=4)
def _select(workspace: WorkspaceView, filters: tuple[tuple[str, Any], ...]) -> Selection:
    return Selection(read_literature(workspace), Filters(**dict(filters)))


_results: WeakKeyDictionary[Field, dict[object, Any]] = WeakKeyDictionary()


def computed(make: Callable[[Field, Any], T], field: Field, limit: int | None) -> T:
    """A table or a network, made once for each field."""
    results = _results.setdefault(field, {})
    if (make, limit) not in results:
        results[make, limit] = make(field, limit)
    return results[make, limit]
