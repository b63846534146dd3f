"""What a load did, as numbers and as lines to show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...core.advice import option
from ...core.plurals import count
from ...loaders.records import FileReport
from ...loaders.versions.source import Source
from .reconcile import Outcome
from .sources import NAMED_FILES
from .stored_records import StoredRecords


@dataclass
class LoadReport:
    files: list[FileReport] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    """A message for each file that could not be read, and so changed nothing."""
    ignored: list[str] = field(default_factory=list)
    """A message for each file of an unknown format among the others in a folder or archive."""
    unchanged: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    moved: list[tuple[str, str]] = field(default_factory=list)
    """The earlier and the new path of each file that continues a source from another place."""
    added: int = 0
    changed: int = 0
    """How many of the papers that were there got other values."""
    dropped: int = 0
    """How many papers went, because they came from a misread or half-copied file."""
    restored: int = 0
    """How many of the added papers had been removed."""
    citations_gained: int = 0
    """Negative if there are fewer than before."""
    papers: int = 0
    """The workspace's total after the load, like `citations` and `references`."""
    citations: int = 0
    references: int = 0

    HEADERS = ("File", "Format", "Read", "Added", "Merged", "Skipped", "Abstracts", "References")

    def rows(self) -> list[tuple[str, ...]]:
        """One row a file, under HEADERS."""
        return [
            (
                file.file,
                file.format,
                *(f"{n:,}" for n in (file.read, file.added, file.merged, file.skipped)),
                *(
                    f"{n / file.kept:.0%}" if file.kept and file.unit == "records" else ""
                    for n in (file.with_abstract, file.with_references)
                ),
            )
            for file in self.files
        ]

    def warnings(self) -> list[str]:
        """What was skipped and why, and how to get a fuller export."""
        by_file = [line for file in self.files for line in file.messages()]
        moves = [f"{new} takes the place of {old}." for old, new in self.moved[:NAMED_FILES]]
        if len(self.moved) > NAMED_FILES:
            moves.append(f"The same goes for {count(len(self.moved) - NAMED_FILES, 'other file')}.")
        return by_file + self.ignored + moves + self.notes

    def summary(self) -> str:
        unchanged = f" Unchanged files: {len(self.unchanged):,}." if self.unchanged else ""
        others = (
            ("Changed", self.changed),
            ("Brought back", self.restored),
            ("Dropped", self.dropped),
        )
        changes = "".join(f" {verb} {count(number, 'paper')}." for verb, number in others if number)
        return (
            f"Added {count(self.added, 'paper')}.{changes} The workspace has "
            f"{count(self.papers, 'paper')}, {count(self.citations, 'citation')} between "
            f"them and {count(self.references, 'other cited work')}.{unchanged}"
        )


def count_outcome(
    report: LoadReport, records: StoredRecords, sources: Sequence[Source], outcome: Outcome
) -> None:
    """Fill in the report, and those of its files, once the sources are in the graph."""
    report.added += int(outcome.is_new.sum())
    report.changed += outcome.changed
    report.dropped += outcome.deleted
    report.notes += [*outcome.papers.notes, *outcome.notes]
    index, unclaimed = records.index, outcome.is_new.copy()
    for source, rows in zip(sources, records.rows_of(sources), strict=True):
        is_repeat = records.is_stored(records.sources[source.path])
        rows_by_file = defaultdict(list)
        for page in np.unique(index.page_of[rows]).tolist():
            rows_by_file[index.pages[page].file].append(
                np.arange(*index.first_row[page : page + 2])
            )
        for file in source.reports:
            if own := rows_by_file[file.file]:
                _count_file(file, np.concatenate(own), outcome, unclaimed, is_repeat=is_repeat)


def _count_file(
    file: FileReport, rows: np.ndarray, outcome: Outcome, unclaimed: np.ndarray, *, is_repeat: bool
) -> None:
    """A record is added if it is the first of a paper that the graph lacked, and else merged.

    `unclaimed` marks the new papers that no earlier file has counted as added.
    """
    keys, paper = outcome.papers.index.keys[rows], outcome.papers.paper_of[rows]
    lists = keys["list_only"]
    waiting = int(outcome.waiting[rows[lists]].sum())
    waiting += int(keys["references"][lists & (paper < 0)].sum())
    if file.unit == "records":
        described = paper[~lists & (paper >= 0)]
        fresh = np.unique(described[unclaimed[described]])
        unclaimed[fresh] = False
        file.added, file.merged = len(fresh), len(described) - len(fresh)
        if left_out := int((~lists & (paper < 0)).sum()):
            file.notes.append(
                f"{count(left_out, 'record')} left out, because the paper was removed earlier. "
                f"To bring it back, load the file with {option('restore_removed')}."
            )
    else:
        file.added = 0 if is_repeat else file.kept - waiting
        file.merged = file.kept - waiting - file.added
    if waiting:
        file.notes.append(
            f"{count(waiting, 'row')} with a paper that is not loaded. "
            "Each is linked when its paper arrives."
        )
