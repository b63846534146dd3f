"""Loads Cora, holds some papers out to assign them, and compares the methods."""

import random
from dataclasses import dataclass

import numpy as np

from ..core.advice import option
from ..core.errors import CiteloomError
from ..core.progress import log
from ..graph.connection import Graph
from ..graph.demo import find_other_paper
from ..graph.papers.corpus import PaperReader
from ..graph.runs.reading import list_runs, read_members, values_for
from ..graph.runs.rows import Run
from ..loaders.corpora.bundled_cora import read_bundled_cora
from ..loaders.corpora.demo_files import demo_files
from .papers.load import LoadReport, load, load_records
from .runs.assign import assign
from .runs.cluster import make_run
from .runs.evaluate import number_classes
from .runs.history import restore_run
from .runs.methods import THESIS_METHODS
from .runs.settings import RunSettings
from .writing import writing

CLASSES = 7
HELD_OUT_SHARE = 0.1


@dataclass(frozen=True)
class DemoReport:
    papers: int
    citations: int
    runs: list[Run]
    """A run of each method on all the papers, with its scores. The last is the default's."""
    held_out: int
    landed: int
    """How many held-out papers joined a cluster whose commonest class is their own."""


def demo(graph: Graph) -> DemoReport:
    """A second call finds the runs of the first, and changes nothing."""
    with writing(graph, "demo"):
        loaded, changed = _load_cora(graph)
        reader = PaperReader(graph)
        stored = [] if changed else list_runs(graph)
        default = RunSettings(clusters=CLASSES)

        kept = random.Random(0).sample(reader.ids, round(len(reader.ids) * (1 - HELD_OUT_SHARE)))
        partial = _find(stored, default, len(kept))
        if not partial or partial["papers"] < len(reader.ids):
            log.info("Clustering %s papers, then assigning the others...", f"{len(kept):,}")
            partial = make_run(graph, default, fresh=True, papers=kept).run
            assign(graph)
        landed = _count_landed(graph, partial["id"], reader)

        runs = []
        for method in (*THESIS_METHODS, "auto"):
            settings = RunSettings(method, CLASSES)
            if not (run := _find(stored, settings, len(reader.ids))):
                log.info("Clustering all the papers with the %s method...", method)
                run = make_run(graph, settings, fresh=True).run
            runs.append(run)
        if runs[-1].get("current") is False and list_runs(graph) != stored:
            restore_run(graph, runs[-1]["id"])
        held_out = len(reader.ids) - len(kept)
        return DemoReport(loaded.papers, loaded.citations, runs, held_out, landed)


def _load_cora(graph: Graph) -> tuple[LoadReport, bool]:
    """The report, and whether the load brought anything new."""
    records = read_bundled_cora()
    if other := find_other_paper(graph, [record.id for record in records]):
        raise CiteloomError(
            f"The database at {graph.address.uri} holds other papers, such as {other!r}, and the "
            f"demo would mix Cora with them. Give it an empty {option('workspace')}, with "
            "CITELOOM_NEO4J_URI unset."
        )
    files = demo_files()
    report = load(graph, files, only_new=True) if files else load_records(graph, records, "Cora")
    if report.failed:
        raise CiteloomError(f"The demo's files cannot be read. {' '.join(report.failed)}")
    return report, bool(report.files if files else report.added)


def _find(runs: list[Run], settings: RunSettings, papers: int) -> Run | None:
    wanted = (settings.to_json(), papers)
    return next((run for run in runs if (run["settings"], run["clustered"]) == wanted), None)


def _count_landed(graph: Graph, run: int, reader: PaperReader) -> int:
    members = read_members(graph, run)
    names, classes = number_classes(reader.labels())
    classes = values_for(members.ids, reader.ids, classes)
    new = members.via == "assignment"
    table = np.zeros((CLASSES, len(names)))
    np.add.at(table, (members.clusters[~new], classes[~new]), 1)
    return int((table.argmax(axis=1)[members.clusters[new]] == classes[new]).sum())
