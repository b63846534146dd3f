"""Reads the papers that the map draws, and the links between topics."""

import html
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np

from ...jobs.runs.cluster import MAP_PAPERS
from .rows import EntityPapers
from .view import WorkspaceView

CAPTION_LETTERS = 90


@dataclass(frozen=True)
class Points:
    """Papers on the map, as columns."""

    ids: np.ndarray
    captions: np.ndarray
    """The title and year, escaped for Plotly."""
    clusters: np.ndarray
    subclusters: np.ndarray
    """-1 for none."""
    years: np.ndarray
    """0 for unknown."""
    cited: np.ndarray
    times_cited: np.ndarray
    """0 for unknown."""
    positions: np.ndarray

    @property
    def citations(self) -> np.ndarray:
        """The exports' own counts if they have any, and else the citations in this workspace."""
        return self.times_cited if self.times_cited.any() else self.cited

    def __len__(self) -> int:
        return len(self.ids)

    def where(self, kept: np.ndarray) -> "Points":
        return Points(**{name: column[kept] for name, column in vars(self).items()})

    def among(self, ids: Iterable[str]) -> np.ndarray:
        """Which of the points are these papers."""
        wanted = set(ids)
        return np.array([paper in wanted for paper in self.ids], bool)

    def inside(self, corners: np.ndarray) -> "Points":
        from matplotlib.path import Path

        return self.where(Path(corners).contains_points(self.positions))


@lru_cache(maxsize=3)
def read_points(workspace: WorkspaceView, run: int | None = None) -> Points:
    """The sample of a run, by default the current one."""
    limit = 2 * MAP_PAPERS  # It only matters when far more papers were assigned than clustered.
    page = workspace.graph.read(
        "app/map", run=run or workspace.run_id, limit=limit, letters=CAPTION_LETTERS + 1
    )[0]
    captions = map(_caption, page["titles"], page["years"], page["retracted"])
    return Points(
        ids=np.array(page["ids"], object),
        captions=np.array(list(captions), object),
        clusters=np.array(page["clusters"], int),
        subclusters=np.array(page["subclusters"], int),
        years=np.array(page["years"], int),
        cited=np.array(page["cited"], int),
        times_cited=np.array(page["times_cited"], int),
        positions=np.array([page["x"], page["y"]], np.float32).T,
    )


@lru_cache(maxsize=2)
def read_flows(workspace: WorkspaceView) -> Counter[tuple[int, int]]:
    """The citations from one topic to another."""
    rows = workspace.graph.read("app/flows", run=workspace.run["id"])
    return Counter({(row["citing"], row["cited"]): row["citations"] for row in rows})


@lru_cache(maxsize=8)
def read_entity_papers(workspace: WorkspaceView, kind: str, key: str) -> EntityPapers | None:
    found = workspace.graph.one("app/entity_papers", kind=kind, key=key, run=workspace.run_id)
    return cast(EntityPapers | None, found)


def _caption(title: str, year: int, retracted: bool) -> str:
    if len(title) > CAPTION_LETTERS:
        title = title[:CAPTION_LETTERS].rstrip() + "…"
    warning = "<b>Retracted:</b> " if retracted else ""
    return warning + html.escape(title, quote=False) + (f" ({year})" if year else "")
