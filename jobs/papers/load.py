"""Loads files, folders and archives, or records made in memory."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...core.workers import using_dask
from ...graph.connection import Graph
from ...graph.papers.sources import read_folders, write_folders
from ...graph.status import counts
from ...loaders.reading import pack_records
from ...loaders.records import FileReport, Record
from ...loaders.resolution.id_clashes import check_ids, refuse_ids
from ...loaders.versions.file_reading import FileReader, InputFile
from ...loaders.versions.predecessors import Predecessor, compare
from ...loaders.versions.refusals import blank_table_message, blank_tables, lost_columns
from ...loaders.versions.source import Source
from ..writing import writing
from .load_report import LoadReport, count_outcome
from .stored_records import StoredRecords

__all__ = ["LoadReport", "load", "load_records"]

Versions = Sequence[tuple[Source, Sequence[Predecessor]]]


def load(
    graph: Graph,
    paths: Iterable[str | Path] | str | Path,
    *,
    id_prefix: str | None = None,
    columns: Mapping[str, str] | None = None,
    only_new: bool = False,
    restore_removed: bool = False,
    dask: str | None = None,
) -> LoadReport:
    """Load every file that can be read. The report's `failed` names the others.

    `columns` maps fields to a table's headers. A file keeps its `id_prefix` and `columns` for its
    later versions. With `only_new`, files that are loaded already are not read again. With
    `restore_removed`, the removed papers that these files describe come back. `dask` is the
    address of a Dask scheduler, whose workers then parse the files.
    """
    named = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    report = LoadReport()
    with using_dask(dask), writing(graph, "load"):
        records, folders = StoredRecords(graph), read_folders(graph)
        stored = list(records.sources.values())
        reader = FileReader(stored, records.index_of, folders, id_prefix, columns or {})
        files = reader.read(named, only_new=only_new)
        if any(file.source for file in files):
            reader.check_columns(files)
        _refuse_blank_tables(files, records)
        if not columns:
            _hold_back_lost_columns(files, report)
        _report_files(files, report, only_new)

        versions = [(file.source, file.predecessors) for file in files if file.source]
        restore = restore_removed or (not only_new and _asks_for_removed_papers(files))
        _add(records, versions, report, restore=restore)
        if reader.folders != folders:
            write_folders(graph, reader.folders)
        return _commit(records, versions, report)


def load_records(graph: Graph, records: Iterable[Record], name: str) -> LoadReport:
    """Load records as a source called `name`, which `remove` also knows them by."""
    file = FileReport(name, format="records")
    source = Source(name, "", pack_records(records, file), [file])
    with writing(graph, "load"):
        return store(graph, [source], LoadReport(), restore=True)


def store(
    graph: Graph, sources: Sequence[Source], report: LoadReport, *, restore: bool = False
) -> LoadReport:
    """Add sources that have no file, each to the stored one of its name. Needs the lease."""
    report.files += [file for source in sources for file in source.reports]
    records, versions = StoredRecords(graph), []
    for source in sources:
        earlier = records.sources.get(source.path)
        if source.pages or (earlier and source.replaces_all):
            versions.append(
                (source, [compare(earlier, source, records.index_of)] if earlier else [])
            )
    _add(records, versions, report, restore=restore)
    return _commit(records, versions, report)


def _add(records: StoredRecords, versions: Versions, report: LoadReport, *, restore: bool) -> None:
    """Change the records in memory, or refuse the load."""
    if not versions:
        return
    for source, predecessors in versions:
        for old in predecessors:
            if old.comparison.reuses_ids and not old.comparison.covers_old:
                refuse_ids(source.pages[0].file, "its earlier version", old.comparison.clashes)
            if old.source.path != source.path:
                report.moved.append((old.source.path, source.path))
        records.put(source, predecessors)
    sources = [source for source, _ in versions]
    if restore:
        report.restored = records.restore_papers(np.concatenate(records.rows_of(sources)))
    report.notes += check_ids(records.index, {source.path for source in sources})


def _commit(records: StoredRecords, versions: Versions, report: LoadReport) -> LoadReport:
    before = counts(records.graph)
    if versions:
        count_outcome(report, records, [source for source, _ in versions], records.commit())
    totals = counts(records.graph)
    report.papers, report.citations = totals["papers"], totals["citations"]
    report.references = totals["references"]
    report.citations_gained = totals["citations"] - before["citations"]
    return report


def _refuse_blank_tables(files: list[InputFile], records: StoredRecords) -> None:
    new = [file.source for file in files if file.source]
    for file in files:
        if not (source := file.source):
            continue
        blank = blank_tables(source, lambda: [records.index, *(other.index for other in new)])
        for table in blank:
            file.reading.reports.remove(table)
            file.reading.unknown.append(f"{file.path.parent / table.file}: {blank_table_message()}")
        if blank:
            names = {table.file for table in blank}
            pages = [page for page in source.pages if page.file not in names]
            file.source = replace(source, pages=pages) if pages else None
            file.predecessors = [
                compare(old.source, file.source, records.index_of)
                for old in file.predecessors
                if file.source
            ]


def _hold_back_lost_columns(files: list[InputFile], report: LoadReport) -> None:
    for file in files:
        for old in file.predecessors:
            if file.source and (reason := lost_columns(old)):
                is_edited = old.source.content != file.content
                (report.failed if is_edited else report.notes).append(f"{file.path}: {reason}")
                file.source, file.reading.reports = None, []


def _report_files(files: list[InputFile], report: LoadReport, only_new: bool) -> None:
    """A file of an unknown format fails the load, unless it lay among others."""
    fruitful = {file.named for file in files if file.reading.reports}
    for file in files:
        report.files += file.reading.reports
        report.failed += file.reading.failed
        report.unchanged += [str(file.path)] if file.unchanged else []
        among_others = file.named in fruitful or (only_new and file.named.is_dir())
        (report.ignored if among_others else report.failed).extend(file.reading.unknown)


def _asks_for_removed_papers(files: list[InputFile]) -> bool:
    """Naming a loaded file that holds nothing new can only be meant to bring its papers back."""
    return all(
        file.path == file.named
        and any(
            old.source.path == file.place
            and old.source.options == file.options
            and old.comparison.has_same_records
            and not old.source.is_outdated
            for old in file.predecessors
        )
        for file in files
    )
