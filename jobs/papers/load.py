"""Loads files, folders and archives, or records made in memory."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.lease import writing
from ...graph.papers.sources import read_sources
from ...graph.status import counts
from ...loaders.files.inputs import content_hash, list_inputs
from ...loaders.parsing.values import clean
from ...loaders.reading import pack_records, read_input
from ...loaders.records import FileReport, Record, UnreadableError
from ...loaders.resolution.id_clashes import check_ids
from ...loaders.tables.columns import Columns
from .load_report import LoadReport, count_outcome
from .stored_records import Source, StoredRecords

__all__ = ["LoadReport", "load", "load_records"]


def load(
    graph: Graph,
    paths: Iterable[str | Path] | str | Path,
    *,
    id_prefix: str = "",
    columns: Mapping[str, str] | None = None,
    only_new: bool = False,
) -> LoadReport:
    """Load every file that can be read. The report's `failed` names the others.

    `columns` maps fields to a table's headers. With `only_new`, files that are loaded already
    are not read again, and papers that were removed stay out.
    """
    named = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    chosen = Columns(columns or {})
    report = LoadReport()
    with writing(graph, "load"):
        stored = [s for s in read_sources(graph) if only_new and not s.get("retired")]
        known = {source["content"] for source in stored}
        sources: dict[str, Source] = {}
        for path in named:
            read, unknown = _read(path, id_prefix, chosen, known, report)
            sources |= {source.path: source for source in read}
            among_others = read or (only_new and path.is_dir())
            (report.ignored if among_others else report.failed).extend(unknown)
        if sources:
            chosen.check_used()
        return store(graph, list(sources.values()), report, restore=not only_new)


def load_records(graph: Graph, records: Iterable[Record], name: str) -> LoadReport:
    """Load records as a source called `name`, which `remove` also knows them by."""
    file = FileReport(name, format="records")
    source = Source(name, "", pack_records(records, file), [file])
    with writing(graph, "load"):
        return store(graph, [source], LoadReport(), restore=True)


def store(
    graph: Graph, sources: Sequence[Source], report: LoadReport, *, restore: bool = False
) -> LoadReport:
    """Add sources, and complete any earlier job that was cut short. Needs the lease."""
    report.files += [file for source in sources for file in source.reports]
    sources = [source for source in sources if source.pages]
    stored = StoredRecords(graph, sources, restored=[source.path for source in sources if restore])
    if sources or not all(source["loaded"] for source in stored.sources):
        report.notes += check_ids(stored.index, {source.row["id"] for source in sources})
        count_outcome(report, stored, stored.commit())
    totals = counts(graph)
    report.papers, report.citations = totals["papers"], totals["citations"]
    report.references = totals["references"]
    return report


def _read(
    named: Path, id_prefix: str, columns: Columns, known: set[str], report: LoadReport
) -> tuple[list[Source], list[str]]:
    """The sources under a path, and a message for each file of an unknown format."""
    sources: list[Source] = []
    unknown: list[str] = []
    inputs = list_inputs(named)
    with stage(f"Reading {clean(str(named))}", len(inputs) if len(inputs) > 1 else None) as advance:
        for path in inputs:
            advance(1)
            try:
                if (content := content_hash(path)) in known:
                    report.unchanged.append(str(path))
                    continue
                read = read_input(path, id_prefix, columns)
            except UnreadableError as error:
                report.failed.append(f"{path}: {error}")
                continue
            report.failed += read.failed
            unknown += read.unknown
            if read.reports:
                where = os.fsencode(path.resolve()).decode(errors="replace")
                sources.append(Source(where, content, read.pages, read.reports, id_prefix))
    return sources, unknown
