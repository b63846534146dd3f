"""The clustering methods. A new one needs an entry here, and nothing else outside clustering/.

The command line imports this file for its help, so each method imports its code when called.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ...core.errors import CiteloomError

if TYPE_CHECKING:
    import numpy as np

    from ...clustering.corpus import Corpus
    from ...clustering.field_map import FieldMap
    from .settings import RunSettings


@dataclass(frozen=True)
class Task:
    """What a method is given."""

    corpus: "Corpus"
    settings: "RunSettings"
    start: "np.ndarray | None"
    """Each paper's cluster in the run before, or -1. None unless the run starts warm."""
    read_labels: Callable[[], list[str]]
    """Each paper's known class. Only the method `labels` may call it."""


@dataclass(frozen=True)
class Result:
    field_map: "FieldMap"
    dendrogram: "np.ndarray | None" = None
    """The merges of single papers, in scipy's format, if the method makes them."""


@dataclass(frozen=True)
class Method:
    title: str
    description: str
    run: Callable[[Task], Result]
    options: tuple[str, ...]
    """The settings that apply to it, besides `seed` and `stop_words`."""
    starts_warm: bool = False
    check_size: Callable[[int, "RunSettings"], None] = lambda _papers, _settings: None
    """Refuses a corpus with too many papers, before they are read."""


def _consensus(task: Task) -> Result:
    from ...clustering.auto import cluster_papers

    settings = task.settings
    options = {"seed": settings.seed, "stop_words": settings.stop_words, "previous": task.start}
    return Result(cluster_papers(task.corpus, settings.clusters, **options))


def _linkage(task: Task) -> Result:
    from ...clustering.consensus.partition import readable_number
    from ...clustering.thesis import cluster_by_similarity

    settings = task.settings
    labels, dendrogram = cluster_by_similarity(
        task.corpus,
        settings.clusters or readable_number(len(task.corpus)),
        similarity=settings.method,
        content_weight=settings.content_weight,
        linkage=settings.linkage,
        stop_words=settings.stop_words,
    )
    return Result(_map(task, labels), dendrogram)


def _check_linkage_size(papers: int, settings: "RunSettings") -> None:
    from ...clustering.thesis import check_size

    check_size(papers, settings.linkage)


def _known_classes(task: Task) -> Result:
    from .evaluate import number_classes

    classes, labels = number_classes(task.read_labels())
    if not classes:
        raise CiteloomError("No paper has a label. Load a table with the columns `id` and `label`.")
    field_map = _map(task, labels)
    names = [replace(n, name=label) for label, n in zip(classes, field_map.names, strict=True)]
    return Result(replace(field_map, names=names))


def _map(task: Task, labels: "np.ndarray") -> "FieldMap":
    from ...clustering.describe.mapping import map_partition

    settings = task.settings
    return map_partition(task.corpus, labels, seed=settings.seed, stop_words=settings.stop_words)


def _thesis(title: str, description: str, *options: str) -> Method:
    options = ("clusters", "linkage", *options)
    return Method(
        title, f"Witsenburg: {description}", _linkage, options, check_size=_check_linkage_size
    )


METHODS = {
    "auto": Method(
        "Default",
        "Text, references and citations together. The best for most fields.",
        _consensus,
        ("clusters",),
        starts_warm=True,
    ),
    "content": _thesis("Content", "papers that use the same words."),
    "contextual": _thesis("Contextual", "papers whose words match each other's neighbours."),
    "combined": _thesis(
        "Combined", "content and contextual similarity together.", "content_weight"
    ),
    "labels": Method(
        "Labels", "One topic for each label that your papers came with.", _known_classes, ()
    ),
}
THESIS_METHODS = tuple(name for name, method in METHODS.items() if method.run is _linkage)
