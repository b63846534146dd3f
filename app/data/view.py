"""The workspace as the pages see it: one object for each revision of the database.

The other modules here cache their results by that object, so a writing job renews them all.
"""

import re
import threading
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from ...analysis.growth import Growth, growth
from ...analysis.years import drawn_years, part_years
from ...core.errors import DatabaseUnavailableError
from ...graph import status
from ...graph.connection import Graph
from ...graph.edits.exclusions import read_offers
from ...graph.lease import running_job
from ...graph.runs.reading import current_run, read_clusters, require_run
from ...graph.runs.rows import Cluster, Run, Topic
from ...graph.runs.topics import list_topics
from ...jobs import opening
from ...jobs.runs.unplaced import count_unplaced
from ...jobs.writing import is_unfinished

UPLOADS = "uploads"

_graphs: dict[Path, Graph] = {}
_connecting = threading.Lock()


@dataclass(frozen=True)
class WorkspaceView:
    folder: Path
    graph: Graph
    revision: str

    @cached_property
    def counts(self) -> status.Counts:
        return status.counts(self.graph)

    @cached_property
    def has_unfinished_load(self) -> bool:
        return is_unfinished(self.graph)

    @cached_property
    def poor_fits(self) -> int:
        return status.poor_fits(self.graph)

    @cached_property
    def unplaced(self) -> int:
        """How many papers assignment has tried and could not place."""
        return count_unplaced(self.graph)

    @cached_property
    def exclusion_offers(self) -> int:
        """How many new papers resemble those that the user excluded."""
        return len(read_offers(self.graph))

    @property
    def waiting(self) -> int:
        """How many papers have no topic, and have not been tried."""
        return self.counts["unassigned"] - self.unplaced

    @property
    def has_run(self) -> bool:
        """Whether there are topics to show. A run whose papers were all removed has none."""
        return bool(self.topics)

    @cached_property
    def _current_run(self) -> Run | None:
        return current_run(self.graph)

    @property
    def run(self) -> Run:
        """The current run, for pages that need one."""
        return self._current_run or require_run(self.graph)

    @property
    def run_id(self) -> int | None:
        return self._current_run["id"] if self._current_run else None

    @cached_property
    def clusters(self) -> list[Cluster]:
        """The current clusters by `index`, with those that have lost all their papers."""
        return read_clusters(self.graph, self.run_id) if self.run_id else []

    @cached_property
    def topics(self) -> dict[int, Cluster]:
        """The current clusters that have papers, by topic, largest first."""
        by_size = sorted(self.clusters, key=lambda cluster: (-cluster["size"], cluster["topic"]))
        return {cluster["topic"]: cluster for cluster in by_size if cluster["size"]}

    def any_topic(self, topic: int) -> Cluster | Topic | None:
        """For the `name` and `colour` of a topic, even one that has ended."""
        return self.topics.get(topic) or self._every_topic.get(topic)

    @cached_property
    def _every_topic(self) -> dict[int, Topic]:
        return {row["topic"]: row for row in list_topics(self.graph)}

    @property
    def has_text(self) -> bool:
        return any(cluster["terms"] for cluster in self.clusters)

    @property
    def has_model(self) -> bool:
        """Whether the current run read the papers with a sentence model."""
        return self.has_run and bool(self.run.get("model"))

    @cached_property
    def has_labels(self) -> bool:
        return self.graph.one("app/any_label") is not None

    @cached_property
    def papers_a_year(self) -> Counter[int]:
        return papers_a_year(self.clusters)

    @cached_property
    def years(self) -> range:
        """The span of the timelines, empty when there are fewer than two years to compare."""
        return drawn_years(self.papers_a_year)

    @cached_property
    def part_years(self) -> list[int]:
        """The last years, if the papers seem to cover only part of them."""
        return part_years(self.papers_a_year)

    @cached_property
    def growth(self) -> Growth:
        """Only for a workspace that has `years`."""
        return growth({topic: papers_a_year([c]) for topic, c in self.topics.items()})

    def without_upload_paths(self, message: str) -> str:
        """Users know an upload by its name, not by the folder that it is kept in."""
        return re.sub(re.escape(str(self.folder / UPLOADS)) + r"[\\/]\w+[\\/]", "", message)


def papers_a_year(clusters: Iterable[Cluster]) -> Counter[int]:
    papers: Counter[int] = Counter()
    for cluster in clusters:
        papers.update(dict(zip(cluster["years"], cluster["year_counts"], strict=True)))
    return +papers  # Without the years that have none.


def open_workspace(folder: Path) -> WorkspaceView:
    """The first call starts the database if need be. Later ones leave a stopped one stopped."""
    with _connecting:
        if folder not in _graphs:
            _graphs[folder] = opening.open_workspace(folder, finish_load=False)
        graph = _graphs[folder]
    return _at_revision(folder, graph, _revision(graph))


def current_revision(folder: Path) -> str | None:
    """None while the database does not answer."""
    try:
        return _revision(_graphs[folder]) if folder in _graphs else None
    except DatabaseUnavailableError:
        return None


def disconnect(folder: Path) -> None:
    with _connecting:
        if graph := _graphs.pop(folder, None):
            graph.close()


def _revision(graph: Graph) -> str:
    """A job that is killed cannot raise the stored revision, so its end must count too."""
    state = "writing" if running_job(graph) else "idle"
    return f"{status.revision(graph)} {state}"


@lru_cache(maxsize=2)
def _at_revision(folder: Path, graph: Graph, revision: str) -> WorkspaceView:
    return WorkspaceView(folder, graph, revision)
